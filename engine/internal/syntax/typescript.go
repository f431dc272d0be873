package syntax

import (
	"path"
	"slices"

	"github.com/go-sourcemap/sourcemap"

	"evloop/engine/internal/syntax/skim"
	"evloop/engine/internal/syntax/transpile"
)

func isTypeScript(name string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts"}, path.Ext(name))
}

// stripTypes blanks the types, as Node does. Only a file that needs more is rewritten, by esbuild.
func (f *File) stripTypes() error {
	if fault := transpile.Do(transpile.Job{Code: []byte(f.code), Language: transpile.TS}).Fault; fault != nil {
		return f.fromEsbuild(fault)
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
	return f.rewrite(transpile.Job{Language: transpile.TS, AsNode: true})
}

// rewrite has esbuild make the code anew, and keeps the way back to the user's lines.
func (f *File) rewrite(job transpile.Job) error {
	job.Code, job.Mapped = []byte(f.code), true
	result := transpile.Do(job)
	if result.Fault != nil {
		return f.fromEsbuild(result.Fault)
	}
	var err error
	f.code = string(result.Code)
	f.lineStarts = lineStarts(f.code)
	f.sourceMap, err = sourcemap.Parse("", result.SourceMap)
	return err
}
