// Package bundler stands in for the build step of a front-end project: it finds packages in node_modules, and turns CommonJS,
// JSON, style sheets and images into modules. Each file stays a file of its own, so lines are those that the user sees.
package bundler

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/packages"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/lazy"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/network"
)

// Bundler serves one agent.
type Bundler struct {
	// RequireModule runs an ES module at once, and returns its namespace.
	RequireModule func(file string) goja.Value

	agent *engine.Agent
	loop  *loop.Loop
	site  *network.Site
	files packages.Reader
	// mode is "development" or "production".
	mode string
	// manifests holds each package.json that was asked for, by folder; nil if there is none.
	manifests map[string]*packages.Manifest
	// started holds the module object of each file that is no ES module, from before it runs.
	started map[string]*goja.Object
}

// New reads nothing yet.
func New(agent *engine.Agent, l *loop.Loop, site *network.Site, isDevelopment bool) *Bundler {
	b := &Bundler{agent: agent, loop: l, site: site, mode: "production", manifests: map[string]*packages.Manifest{}, started: map[string]*goja.Object{}}
	b.files = packages.Reader{Agent: agent, Refuse: l.Refuse, NameOf: b.nameOf}
	if isDevelopment {
		b.mode = "development"
	}
	return b
}

// NeedsBuilding reports whether no browser could run a file of that name.
func NeedsBuilding(file string) bool {
	return slices.Contains([]string{".jsx", ".tsx", ".ts", ".mts"}, path.Ext(file))
}

var bareImport = lazy.Regexp(`\bfrom\s*['"][@\w][^:'"]*['"]`)

// IsComponent reports whether an entry is written for a framework: it has JSX, or imports from a package.
func IsComponent(entry engine.Source) bool {
	return engine.IsJSX(entry) || bareImport().MatchString(entry.Text)
}

// IsInstalled reports whether a bare specifier names a package that a file can import.
func (b *Bundler) IsInstalled(specifier, from string) bool {
	name, _ := packages.Split(specifier)
	return slices.ContainsFunc(packages.Folders(path.Dir(from)), func(installed string) bool {
		_, err := b.agent.Modules().Stat(path.Join(installed, name))
		return err == nil
	})
}

// Resolve returns the file that an import means. What is missing would fail the build, and so ends the run.
func (b *Bundler) Resolve(specifier, from string) string {
	return b.mustFind(specifier, from, imported)
}

func isBare(specifier string) bool {
	return !packages.IsPath(specifier) && !strings.ContainsAny(specifier, ":#~") && !strings.HasPrefix(specifier, "@/")
}

// RequireInstalled ends the run with one command for all the packages that a file imports and lacks.
func (b *Bundler) RequireInstalled(specifiers []string, from string) {
	var missing []string
	for _, specifier := range specifiers {
		if name, _ := packages.Split(specifier); isBare(specifier) && !b.IsInstalled(specifier, from) && (resolver{b, imported}).find(specifier, from) == "" {
			missing = append(missing, name)
		}
	}
	if slices.Sort(missing); len(missing) > 0 {
		b.agent.Decline(fmt.Sprintf("%s imports what is not installed; run: npm install %s", b.nameOf(from), strings.Join(slices.Compact(missing), " ")))
	}
}

func (b *Bundler) mustFind(specifier, from string, how manner) string {
	fail := func(reason string) {
		b.agent.Decline(fmt.Sprintf("%s imports %q, %s", b.nameOf(from), specifier, reason))
	}
	switch {
	case strings.HasPrefix(specifier, "node:"):
		fail("which a browser does not have; try --host=node")
	case strings.ContainsAny(specifier, ":?"):
		fail("which needs a bundler's plug-in")
	}
	found := resolver{b, how}.find(specifier, from)
	switch {
	case found != "":
		if isBare(specifier) {
			b.agent.Assume("packages are built for " + b.mode)
		}
	case packages.IsPath(specifier):
		fail("and there is no such file")
	case !isBare(specifier):
		fail("which is an alias in a bundler's settings; write a relative path")
	default:
		b.RequireInstalled([]string{specifier}, from)
		fail("and the installed package has no such module for a browser")
	}
	return found
}

func (b *Bundler) nameOf(file string) string { return b.site.NameOf(network.AddressOfPath(file)) }

func (b *Bundler) read(file string) string {
	if file == omitted {
		return ""
	}
	return b.files.Read(file)
}

// Built marks a source as one that goes through the build.
func (b *Bundler) Built(source engine.Source) engine.Source {
	if source.NodeEnv = b.mode; b.mode == "production" && engine.IsJSX(source) && strings.Contains(source.Text, "StrictMode>") {
		b.agent.Note("StrictMode does nothing in a production build; with --development, it runs components and effects twice")
	}
	return source
}

// Load returns the source of a file that Resolve has found, and whether it is an ES module. Any other is for Wrap.
func (b *Bundler) Load(file string) (source engine.Source, isModule bool) {
	source.Path = file
	switch kindOf(file) {
	case code:
		source.Text = b.read(file)
		return b.Built(source), path.Ext(file) == ".mjs" || engine.HasModuleSyntax(source)
	case unsupported:
		b.agent.Decline(b.nameOf(file) + " needs a bundler's plug-in; evloop builds JavaScript, TypeScript, JSX, JSON and plain CSS")
	case data, styleSheet:
		source.Text = b.read(file)
	case asset:
	}
	return source, false
}

// Env is import.meta.env, as Vite has it.
func (b *Bundler) Env() goja.Value {
	b.agent.Assume("no environment variable is set")
	return b.call("env", b.mode)
}

func (b *Bundler) call(name string, argument any) goja.Value {
	return web.CallExport(b.agent, "internal/bundled", name, b.agent.Runtime().ToValue(argument))
}
