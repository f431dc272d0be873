package hostbrowser

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/dop251/goja"
)

// importMap is https://html.spec.whatwg.org/multipage/webappapis.html#import-maps, without scopes.
// A key is a bare name or a whole URL. A nil address blocks its key.
type importMap map[string]*url.URL

func (l *loop) addImportMap(text string) {
	var given struct {
		Imports   map[string]string          `json:"imports"`
		Scopes    map[string]json.RawMessage `json:"scopes"`
		Integrity map[string]string          `json:"integrity"`
	}
	if json.Unmarshal([]byte(text), &given) != nil || len(given.Scopes)+len(given.Integrity) > 0 || l.page.modules.importMap != nil {
		l.refuseInPage("an import map that has scopes or integrity, is not valid or follows another")
	}
	l.page.modules.importMap = importMap{}
	for key, target := range given.Imports {
		if address := l.resolveURLLike(key, l.pageAddress()); address != nil {
			key = address.String()
		}
		l.page.modules.importMap[key] = l.resolveURLLike(target, l.pageAddress())
	}
}

// resolveURLLike returns nil for a bare name.
func (l *loop) resolveURLLike(specifier string, base *url.URL) *url.URL {
	isRelative := strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
	if scheme, _, ok := strings.Cut(specifier, ":"); !isRelative && (!ok || strings.ContainsAny(scheme, "/@")) {
		return nil
	}
	return l.resolve(specifier, base)
}

// resolveSpecifier is https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
func (l *loop) resolveSpecifier(specifier string, base *url.URL) *url.URL {
	address, imports := l.resolveURLLike(specifier, base), l.page.modules.importMap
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
			return l.resolve(specifier[end:], target)
		}
	}
	return address
}

func (l *loop) unresolved(specifier string) *goja.Object {
	return l.NewError("TypeError", fmt.Sprintf(l.profile.loading.unresolvedWording, specifier))
}

func (l *loop) baseOf(file string) *url.URL {
	if address := l.page.modules.addresses[file]; address != nil {
		return address
	}
	return l.pageAddress()
}

// importDynamically is the engine's Hooks.Import. Even a module that has run is given in a later task.
func (l *loop) importDynamically(referrer string, specifier, options goja.Value) goja.Value {
	promise, resolve, reject := l.Values.NewPromise()
	if thrown := l.Try(func() {
		name := specifier.ToString().String()
		kind := l.callLibrary("internal/json-module", "typeIn", options).String()
		address := l.resolveSpecifier(name, l.baseOf(referrer))
		if address == nil {
			panic(l.unresolved(name))
		}
		m := l.fetchModule(address, kind, l.Now())
		t := l.newTask(scriptSource, "import() of "+l.nameOf(address), l.Here(), func() { l.finishImport(m, resolve, reject) })
		if m.isDelivered {
			l.post(t, "import")
		} else {
			l.onArrival(t.trace, l.fetchDescendants(m, l.Now()), t.body)
		}
	}); thrown != nil {
		reject(thrown)
	}
	return promise
}

func (l *loop) finishImport(m *moduleFile, resolve, reject func(goja.Value)) {
	const label = "import() settles"
	var end *goja.Object
	settle := func(result goja.Value, isRejected bool) {
		if isRejected {
			reject(result)
		} else {
			resolve(m.record.Namespace())
		}
	}
	isLate := l.profile.loading.importWaitsForCheckpoint
	l.step(func() {
		if m.missing() != nil {
			reject(l.NewError("TypeError", l.profile.loading.unfetchedWording+l.shownAddress(m.address)))
			return
		}
		if thrown := l.Try(m.link); thrown != nil {
			reject(thrown)
			return
		}
		if end = m.record.Evaluate(); !isLate {
			l.Values.WhenSettled(end, label, settle)
		}
	})
	if end != nil && isLate {
		l.Values.WhenSettled(end, label, settle)
	}
}

// importMeta is the engine's Hooks.ImportMeta.
func (l *loop) importMeta(file string) goja.Value {
	base, meta := l.baseOf(file), l.Runtime().CreateObject(nil)
	must(meta.Set("url", l.shownAddress(base)))
	must(meta.Set("resolve", l.Function("resolve", 1, func(c call) goja.Value {
		specifier := c.Argument(0).ToString().String()
		address := l.resolveSpecifier(specifier, base)
		if address == nil {
			panic(l.unresolved(specifier))
		}
		return l.value(l.shownAddress(address))
	})))
	return meta
}
