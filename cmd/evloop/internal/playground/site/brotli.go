package site

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// withoutBrotliServer returns a go.mod that leads to a copy of brotli without its helper for servers. Nothing calls that,
// but the initialisers of net/http would keep TLS in the engine.
func (b *builder) withoutBrotliServer(ctx context.Context, scratch string) (modFile string, err error) {
	const module = "github.com/andybalholm/brotli"
	mod, modErr := os.ReadFile(filepath.Join(b.top, "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(b.top, "go.sum"))
	original, listErr := output(ctx, nil, "go", "list", "-f", "{{.Dir}}", module)
	if err := errors.Join(modErr, sumErr, listErr); err != nil {
		return "", err
	}
	copied, modFile := filepath.Join(scratch, "brotli"), filepath.Join(scratch, "go.mod")
	if err := os.CopyFS(copied, os.DirFS(original)); err != nil {
		return "", err
	}
	return modFile, errors.Join(
		os.Remove(filepath.Join(copied, "http.go")),
		os.WriteFile(modFile, fmt.Appendf(mod, "\nreplace %s => %q\n", module, filepath.ToSlash(copied)), 0o600),
		os.WriteFile(filepath.Join(scratch, "go.sum"), sum, 0o600),
	)
}
