package syntax

import (
	"path"
	"slices"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
)

func isTypeScript(name string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts"}, path.Ext(name))
}

func (f *File) stripTypes() error {
	result := api.Transform(f.code, api.TransformOptions{
		Loader:         api.LoaderTS,
		Target:         api.ESNext,
		Charset:        api.CharsetUTF8,
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
		// As in Node, an import runs its module even if nothing from it is used.
		TsconfigRaw: `{"compilerOptions": {"verbatimModuleSyntax": true}}`,
	})
	if len(result.Errors) > 0 {
		return f.fromEsbuild(result.Errors[0])
	}
	f.code = string(result.Code)
	// A file of nothing but types has no mappings, and needs none.
	f.sourceMap, _ = sourcemap.Parse("", result.Map)
	return nil
}
