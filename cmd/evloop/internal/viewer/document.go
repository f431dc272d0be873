//go:build !playground

// The playground draws a Page itself, and must not link esbuild.

package viewer

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// Renderer returns the renderer of a file with one run.
func Renderer(options render.Options) render.Renderer { return renderer{NewRecorder(options)} }

type renderer struct{ *Recorder }

func (r renderer) Conclude(v engine.Verdict) error {
	page := r.Page(v)
	if v.Other != nil {
		page.Runs[0].Verdict.Meaning += "; evloop explore shows the others"
	}
	return page.write(r.options.Stdout)
}

// WriteOutcomes writes the page of OfOutcomes as a file.
func WriteOutcomes(ctx context.Context, o render.Options, ask oracle.Oracle, request runner.Request, found oracle.Findings) error {
	page, err := OfOutcomes(ctx, o, ask, request, found)
	if err != nil {
		return err
	}
	return page.write(o.Stdout)
}

// WriteHosts writes the page of OfHosts as a file.
func WriteHosts(ctx context.Context, o render.Options, ask oracle.Oracle, request runner.Request, trials []explain.Trial) error {
	page, err := OfHosts(ctx, o, ask, request, trials)
	if err != nil {
		return err
	}
	return page.write(o.Stdout)
}

//go:embed page.html panels.html js css
var assets embed.FS

// policy lets the page's own script and styles apply, and nothing else load, run or be parsed as markup.
const policy = "default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

func (p *Page) write(out io.Writer) error {
	script, err := bundle("js/main.js")
	if err != nil {
		return err
	}
	style, err := bundle("css/main.css")
	if err != nil {
		return err
	}
	data, err := json.Marshal(p) // It escapes every "<", so no text can end the element that holds it.
	if err != nil {
		return err
	}
	markup, err := assets.ReadFile("page.html")
	if err != nil {
		return err
	}
	panels, err := assets.ReadFile("panels.html")
	if err != nil {
		return err
	}
	// A replacer does not look at what it has put in, so a snippet may hold these marks too.
	_, err = io.WriteString(out, strings.NewReplacer(
		"{{policy}}", fmt.Sprintf(policy, digest(script), digest(style)),
		"{{title}}", html.EscapeString(render.Message(p.Title)),
		"<!-- style -->", "<style>"+style+"</style>",
		"<!-- panels -->", string(panels),
		"<!-- data -->", `<script id="data" type="application/json">`+string(render.InertJSON(data))+"</script>",
		"<!-- script -->", "<script>"+script+"</script>",
	).Replace(string(markup)))
	return err
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// bundle joins an embedded file and all that it imports.
func bundle(entry string) (string, error) {
	embedded := api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "viewer"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			bytes, err := assets.ReadFile(args.Path)
			text, loader := string(bytes), api.LoaderJS
			if path.Ext(args.Path) == ".css" {
				loader = api.LoaderCSS
			}
			return api.OnLoadResult{Contents: &text, Loader: loader}, err
		})
	}}
	built := api.Build(api.BuildOptions{EntryPoints: []string{entry}, Bundle: true, Format: api.FormatIIFE, Plugins: []api.Plugin{embedded}})
	if len(built.Errors) > 0 {
		return "", fmt.Errorf("the page's %s is faulty: %s", entry, built.Errors[0].Text)
	}
	return string(built.OutputFiles[0].Contents), nil
}
