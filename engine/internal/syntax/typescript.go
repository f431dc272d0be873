package syntax

import (
	"path"
	"slices"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"evloop/engine/internal/syntax/skim"
)

func isTypeScript(name string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts"}, path.Ext(name))
}

// stripTypes blanks the types, as Node does. Only a file that needs more is rewritten, by esbuild.
func (f *File) stripTypes() error {
	if faults := api.Transform(f.code, api.TransformOptions{Loader: api.LoaderTS, Target: api.ESNext}).Errors; len(faults) > 0 {
		return f.fromEsbuild(faults[0])
	}
	stripped, stoppedAt, ok := skim.TypeScript(f.code)
	if f.Transform = stripped.Transform; !ok {
		e := f.ErrorAt(stoppedAt, "Unsupported syntax")
		e.Unsupported = true
		return e
	}
	if f.code = stripped.Code; f.Transform == "" {
		return nil
	}
	return f.rewrite(api.TransformOptions{
		Loader: api.LoaderTS,
		// esbuild renames a function or class whose name shadows another.
		KeepNames: true,
		// As in Node, an import runs its module even if nothing from it is used.
		TsconfigRaw: `{"compilerOptions": {"verbatimModuleSyntax": true}}`,
	})
}

// rewrite has esbuild make the code anew, and keeps the way back to the user's lines.
func (f *File) rewrite(options api.TransformOptions) error {
	options.Target, options.Charset = api.ESNext, api.CharsetUTF8
	options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
	result := api.Transform(f.code, options)
	if len(result.Errors) > 0 {
		return f.fromEsbuild(result.Errors[0])
	}
	var err error
	f.code = string(result.Code)
	f.lineStarts = lineStarts(f.code)
	f.sourceMap, err = sourcemap.Parse("", result.Map)
	return err
}
