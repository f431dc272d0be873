package modules

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/web"
	"evloop/hostbrowser/internal/loop"
)

// importMap is https://html.spec.whatwg.org/multipage/webappapis.html#import-maps, without scopes.
// A key is a bare name or a whole URL. A nil address blocks its key.
type importMap map[string]*url.URL

// AddImportMap takes the text of a <script type="importmap">.
func (mm *Map) AddImportMap(text string) {
	var given struct {
		Imports   map[string]string          `json:"imports"`
		Scopes    map[string]json.RawMessage `json:"scopes"`
		Integrity map[string]string          `json:"integrity"`
	}
	if json.Unmarshal([]byte(text), &given) != nil || len(given.Scopes)+len(given.Integrity) > 0 || mm.importMap != nil {
		mm.loop.Refuse("an import map that has scopes or integrity, is not valid or follows another")
	}
	mm.importMap = importMap{}
	for key, target := range given.Imports {
		if address := mm.resolveURLLike(key, mm.site.PageAddress()); address != nil {
			key = address.String()
		}
		mm.importMap[key] = mm.resolveURLLike(target, mm.site.PageAddress())
	}
}

// resolveURLLike returns nil for a bare name.
func (mm *Map) resolveURLLike(specifier string, base *url.URL) *url.URL {
	isRelative := strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
	if scheme, _, ok := strings.Cut(specifier, ":"); !isRelative && (!ok || strings.ContainsAny(scheme, "/@")) {
		return nil
	}
	return mm.site.Resolve(specifier, base)
}

// resolveSpecifier is https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
func (mm *Map) resolveSpecifier(specifier string, base *url.URL) *url.URL {
	address, imports := mm.resolveURLLike(specifier, base), mm.importMap
	if address != nil {
		specifier = address.String()
	}
	if target, ok := imports[specifier]; ok {
		return target
	}
	for end := len(specifier); end > 0; end-- {
		if target, ok := imports[specifier[:end]]; ok && specifier[end-1] == '/' {
			if target == nil || !strings.HasSuffix(target.Path, "/") {
				return nil
			}
			return mm.site.Resolve(specifier[end:], target)
		}
	}
	return address
}

func (mm *Map) unresolved(specifier string) *goja.Object {
	return mm.agent.NewError("TypeError", fmt.Sprintf(mm.profile.UnresolvedWording, specifier))
}

// importDynamically is the engine's Hooks.Import. Even a module that has run is given in a later task.
func (mm *Map) importDynamically(referrer string, specifier, options goja.Value) goja.Value {
	promise, resolve, reject := mm.agent.Values.NewPromise()
	if thrown := mm.agent.Try(func() {
		name := specifier.ToString().String()
		kind := web.CallExport(mm.agent, "internal/json-module", "typeIn", options).String()
		address := mm.resolveSpecifier(name, mm.client.BaseOf(referrer))
		if address == nil {
			panic(mm.unresolved(name))
		}
		m := mm.Fetch(address, kind, mm.agent.Now())
		t := mm.loop.NewTask(loop.ScriptSource, "import() of "+mm.site.NameOf(address), mm.agent.Here(), func() { mm.finishImport(m, resolve, reject) })
		if m.isDelivered {
			mm.loop.Post(t, "import")
		} else {
			mm.client.OnArrival(t.Trace, mm.FetchDescendants(m, mm.agent.Now()), t.Body)
		}
	}); thrown != nil {
		reject(thrown)
	}
	return promise
}

func (mm *Map) finishImport(m *Module, resolve, reject func(goja.Value)) {
	const label = "import() settles"
	var end *goja.Object
	settle := func(result goja.Value, isRejected bool) {
		if isRejected {
			reject(result)
		} else {
			resolve(m.record.Namespace())
		}
	}
	isLate := mm.profile.ImportWaitsForCheckpoint
	mm.loop.Step(func() {
		if !m.IsWhole() {
			reject(mm.agent.NewError("TypeError", mm.profile.UnfetchedWording+mm.site.Shown(m.Address)))
			return
		}
		if thrown := mm.agent.Try(m.Link); thrown != nil {
			reject(thrown)
			return
		}
		if end = m.record.Evaluate(); !isLate {
			mm.agent.Values.WhenSettled(end, label, settle)
		}
	})
	if end != nil && isLate {
		mm.agent.Values.WhenSettled(end, label, settle)
	}
}

// importMeta is the engine's Hooks.ImportMeta.
func (mm *Map) importMeta(file string) goja.Value {
	base, meta := mm.client.BaseOf(file), mm.agent.Runtime().CreateObject(nil)
	web.Must(meta.Set("url", mm.site.Shown(base)))
	web.Must(meta.Set("resolve", mm.agent.Function("resolve", 1, func(c goja.FunctionCall) goja.Value {
		specifier := c.Argument(0).ToString().String()
		address := mm.resolveSpecifier(specifier, base)
		if address == nil {
			panic(mm.unresolved(specifier))
		}
		return mm.agent.Runtime().ToValue(mm.site.Shown(address))
	})))
	return meta
}
