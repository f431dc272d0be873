package site

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// The programs that the site holds as WebAssembly.
const (
	enginePackage  = "evloop/cmd/evloop/internal/playground/wasm"
	esbuildPackage = "evloop/engine/internal/syntax/transpile/wasm"
)

var forBrowsers = []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off"}

func (b *builder) addModules(ctx context.Context) error {
	scratch, err := os.MkdirTemp("", "evloop-playground")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	modFile, err := b.withoutBrotliServer(ctx, scratch)
	if err != nil {
		return err
	}
	// One is packed while the next is compiled. Compiling both at once would compile what they share twice.
	var packers errgroup.Group
	var packed [2][]byte
	for i, program := range []struct{ path, tags string }{{enginePackage, "playground"}, {esbuildPackage, ""}} {
		file := filepath.Join(scratch, fmt.Sprint(i))
		// Without inlining a module is a sixth smaller. The runtime keeps it, since it gains the most.
		_, err := output(ctx, forBrowsers, "go", "build", "-modfile="+modFile, "-tags="+program.tags, "-trimpath", "-buildvcs=false",
			"-ldflags=-s -w", "-gcflags=all=-l", "-gcflags=runtime=", "-gcflags=internal/runtime/...=", "-o", file, program.path)
		if err != nil {
			return errors.Join(err, packers.Wait())
		}
		packers.Go(func() error {
			module, err := os.ReadFile(file)
			if err == nil {
				module, err = joinSegments(module)
			}
			if err == nil {
				packed[i], err = pack(module)
			}
			return err
		})
	}
	err = packers.Wait()
	b.files["engine.bin"], b.files["esbuild.bin"] = packed[0], packed[1]
	return err
}
