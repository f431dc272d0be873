// Package site builds the playground: a folder of static files. It needs Go, npm and evloop's source.
package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"evloop/cmd/evloop/internal/hosts"
)

// builder holds the site's files until all are made, so that a failure leaves an earlier site whole.
type builder struct {
	// top is the module's folder, and web that of the page's source.
	top, web, goRoot string
	files            map[string][]byte
	// bundled lists the files that esbuild has read, relative to web.
	bundled []string
}

// Build writes the site into a folder, and leaves other files there alone. The working folder must be within the module.
func Build(ctx context.Context, folder string) error {
	top, err := output(ctx, nil, "go", "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return err
	}
	b := &builder{top: top, web: filepath.Join(top, "cmd", "evloop", "internal", "playground", "web"), files: map[string][]byte{}}
	if b.goRoot, err = output(ctx, nil, "go", "env", "GOROOT"); err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{b.installPackages, b.addModules, b.addPage, b.addLicences} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	err = os.MkdirAll(folder, 0o777)
	for name, content := range b.files {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), content, 0o666))
	}
	return err
}

func output(ctx context.Context, environment []string, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), &stderr
	stdout, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}

// installPackages asks npm only when the lock file has changed.
func (b *builder) installPackages(ctx context.Context) error {
	lock, err := os.ReadFile(filepath.Join(b.web, "package-lock.json"))
	if err != nil {
		return err
	}
	record := filepath.Join(b.web, "node_modules", ".installed-lock.json")
	if installed, err := os.ReadFile(record); err == nil && bytes.Equal(installed, lock) {
		return nil
	}
	if _, err := output(ctx, nil, "npm", "ci", "--prefix", b.web, "--ignore-scripts", "--no-audit", "--no-fund"); err != nil {
		return err
	}
	return os.WriteFile(record, lock, 0o666)
}

// asset is a file that the page loads later.
type asset struct {
	URL   string `json:"url"`
	Bytes int    `json:"bytes"`
}

// assetOf puts a digest in the address, so that no cache mixes the files of two builds.
func (b *builder) assetOf(name string) asset {
	sum := sha256.Sum256(b.files[name])
	return asset{fmt.Sprintf("%s?v=%x", name, sum[:6]), len(b.files[name])}
}

// facts are what the page's script knows as the constant BUILD.
type facts struct {
	Assets map[string]asset `json:"assets"`
	Hosts  []string         `json:"hosts"`
}

func (b *builder) addPage(context.Context) error {
	err := b.bundle(nil, "js/worker.js", "js/loader.js", "css/editor.css", "css/main.css")
	if err != nil {
		return err
	}
	known := facts{Assets: map[string]asset{}, Hosts: hosts.Specs()}
	for name := range b.files {
		known.Assets[name] = b.assetOf(name)
	}
	constant, err := json.Marshal(known)
	if err == nil {
		err = b.bundle(map[string]string{"BUILD": string(constant)}, "js/main.js")
	}
	page, pageErr := os.ReadFile(filepath.Join(b.web, "index.html"))
	panels, panelsErr := os.ReadFile(filepath.Join(b.web, "..", "..", "viewer", "panels.html"))
	b.files["index.html"] = []byte(strings.NewReplacer(
		"<!-- panels -->", string(panels), `"main.js"`, `"`+b.assetOf("main.js").URL+`"`, `"main.css"`, `"`+b.assetOf("main.css").URL+`"`,
	).Replace(string(page)))
	return errors.Join(err, pageErr, panelsErr)
}

func (b *builder) bundle(constants map[string]string, entries ...string) error {
	built := api.Build(api.BuildOptions{
		AbsWorkingDir: b.web, EntryPoints: entries, EntryNames: "[name]", Outdir: "site", Bundle: true, Format: api.FormatESModule,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Metafile: true, Define: constants,
		Alias: map[string]string{"go-wasm-exec": filepath.Join(b.goRoot, "lib", "wasm", "wasm_exec.js")},
	})
	if len(built.Errors) > 0 {
		return errors.New(strings.Join(api.FormatMessages(built.Errors, api.FormatMessagesOptions{}), ""))
	}
	for _, file := range built.OutputFiles {
		b.files[filepath.Base(file.Path)] = file.Contents
	}
	var meta struct{ Inputs map[string]struct{} }
	err := json.Unmarshal([]byte(built.Metafile), &meta)
	for name := range meta.Inputs {
		b.bundled = append(b.bundled, name)
	}
	return err
}
