//go:build !playground

package transpile

import "github.com/evanw/esbuild/pkg/api"

var loaders = map[Language]api.Loader{JS: api.LoaderJS, TS: api.LoaderTS, JSX: api.LoaderJSX, TSX: api.LoaderTSX}

// Do runs a job.
func Do(job Job) Result {
	options := api.TransformOptions{Loader: loaders[job.Language], Target: api.ESNext}
	if job.Mapped {
		options.Charset, options.Sourcemap, options.SourcesContent = api.CharsetUTF8, api.SourceMapExternal, api.SourcesContentExclude
	}
	if job.AsNode {
		// esbuild renames a function or class whose name shadows another.
		options.KeepNames, options.TsconfigRaw = true, `{"compilerOptions": {"verbatimModuleSyntax": true}}`
	}
	if job.JSXRuntime != "" {
		options.JSX, options.JSXImportSource = api.JSXAutomatic, job.JSXRuntime
	}
	result := api.Transform(string(job.Code), options)
	if len(result.Errors) == 0 {
		return Result{Code: result.Code, SourceMap: result.Map}
	}
	fault := &Fault{Line: 1, Message: result.Errors[0].Text}
	if at := result.Errors[0].Location; at != nil {
		fault.Line, fault.Column = at.Line, at.Column
	}
	return Result{Fault: fault}
}
