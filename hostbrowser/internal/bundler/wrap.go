package bundler

import (
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
)

type kind int

const (
	code kind = iota
	data
	styleSheet
	// An asset is imported as its URL.
	asset
	unsupported
)

var assetExtensions = strings.Fields(".svg .png .jpg .jpeg .gif .webp .avif .ico .mp3 .mp4 .webm .woff .woff2")

func kindOf(file string) kind {
	switch extension := path.Ext(file); {
	case NeedsBuilding(file) || slices.Contains([]string{".js", ".mjs", ".cjs", ".cts"}, extension):
		return code
	case extension == ".json":
		return data
	// Each bundler names the classes of a CSS module in its own way.
	case extension == ".css" && !strings.HasSuffix(file, ".module.css"):
		return styleSheet
	case slices.Contains(assetExtensions, extension):
		return asset
	}
	return unsupported
}

// Wrap makes a module of a file that is none. Any name can be imported from it.
func (b *Bundler) Wrap(source engine.Source) *engine.Module {
	return b.agent.Compiler.OpenModule(func() *goja.Object { return b.call("asNamespace", b.exportsOf(source)).(*goja.Object) })
}

// exportsOf runs the file unless that has begun.
func (b *Bundler) exportsOf(source engine.Source) goja.Value {
	b.agent.Loose.TouchAgent()
	module := b.started[source.Path]
	if module == nil {
		module = b.call("newModule", nil).(*goja.Object)
		b.started[source.Path] = module
		if thrown := b.agent.Try(func() { b.run(source, module) }); thrown != nil {
			delete(b.started, source.Path)
			panic(thrown)
		}
	}
	return module.Get("exports")
}

func (b *Bundler) run(source engine.Source, module *goja.Object) {
	switch kindOf(source.Path) {
	case data:
		web.Must(module.Set("exports", web.CallExport(b.agent, "internal/json-module", "parse", b.agent.Runtime().ToValue(source.Text))))
	case styleSheet:
		b.call("addStyleSheet", source.Text)
	case asset:
		web.Must(module.Set("exports", b.site.PathOf(source.Path)))
	default:
		body, err := b.agent.Compiler.CompileFunction(source, "exports", "require", "module")
		if err != nil {
			b.agent.Decline("the build fails: " + err.Error())
		}
		exports := module.Get("exports")
		b.agent.Call(body, exports, exports, b.requireFrom(source.Path), module)
	}
}

func (b *Bundler) requireFrom(from string) goja.Value {
	return b.agent.Function("require", 1, func(c goja.FunctionCall) goja.Value {
		file := b.mustFind(c.Argument(0).String(), from, required)
		if module := b.started[file]; module != nil {
			return module.Get("exports")
		}
		source, isModule := b.Load(file)
		if isModule {
			return b.call("asExports", b.RequireModule(file))
		}
		return b.exportsOf(source)
	})
}
