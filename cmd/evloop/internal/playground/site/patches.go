package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// patch replaces a text in a file of a dependency. The build fails if the text is no longer there.
type patch struct{ file, old, replacement string }

var patches = map[string][]patch{
	// Nothing calls this file's helper for servers, but the initialisers of net/http would keep TLS in the engine.
	"github.com/andybalholm/brotli": {{"http.go", "package brotli", "//go:build ignore\n\npackage brotli"}},

	// Go leaves it to the processor what becomes of a float that is too large for an int64. goja counts on amd64's answer.
	"github.com/dop251/goja": {
		{"runtime.go", "int8(int64(f))", "int8(floatToUint32(f))"},
		{"runtime.go", "int16(int64(f))", "int16(floatToUint32(f))"},
		{"ftoa/ftobasestr.go", "dfloor == float64(ldfloor)", "dfloor < 0x1p63"},
	},
}

// patchDependencies copies the modules into a scratch folder, and returns a go.mod that leads to the patched copies.
func (b *builder) patchDependencies(ctx context.Context, scratch string) (modFile string, err error) {
	mod, modErr := os.ReadFile(filepath.Join(b.top, "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(b.top, "go.sum"))
	if err := errors.Join(modErr, sumErr); err != nil {
		return "", err
	}
	for module, list := range patches {
		original, err := output(ctx, nil, "go", "list", "-f", "{{.Dir}}", module)
		if err != nil {
			return "", err
		}
		copied := filepath.Join(scratch, filepath.Base(module))
		if err := os.CopyFS(copied, os.DirFS(original)); err != nil {
			return "", err
		}
		for _, p := range list {
			if err := p.apply(copied); err != nil {
				return "", fmt.Errorf("patching %s: %w", module, err)
			}
		}
		mod = fmt.Appendf(mod, "\nreplace %s => %q\n", module, filepath.ToSlash(copied))
	}
	modFile = filepath.Join(scratch, "go.mod")
	return modFile, errors.Join(os.WriteFile(modFile, mod, 0o600), os.WriteFile(filepath.Join(scratch, "go.sum"), sum, 0o600))
}

func (p patch) apply(folder string) error {
	file := filepath.Join(folder, p.file)
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if !bytes.Contains(text, []byte(p.old)) {
		return fmt.Errorf("%s has no %q", p.file, p.old)
	}
	return os.WriteFile(file, bytes.ReplaceAll(text, []byte(p.old), []byte(p.replacement)), 0o600)
}
