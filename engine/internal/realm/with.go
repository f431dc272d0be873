package realm

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// withScope keeps the names of lowered code from a proxy that is the object of a with statement. One that claims every
// name, as that of a Vue template does, would hide the intrinsics.
func (r *Realm) withScope(c goja.FunctionCall) goja.Value {
	object, ok := c.Argument(0).(*goja.Object)
	if !ok || !js.IsProxy(object) {
		return c.Argument(0)
	}
	reflects := func(method string, args ...goja.Value) bool {
		return r.js.Call(r.js.Intrinsic(method), nil, append([]goja.Value{object}, args...)...).ToBoolean()
	}
	// A function that is called by its name has the scope as its this.
	refuse := func() bool {
		r.thread.Reporter.Refuse("this use of a proxy that a with statement has passed as this")
		return false
	}
	return r.js.ToValue(r.js.NewProxy(r.js.CreateObject(nil), &goja.ProxyTrapConfig{
		Has: func(_ *goja.Object, name string) bool {
			return !strings.HasPrefix(name, "%") && reflects("has", r.js.ToValue(name))
		},
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value { return js.OrUndefined(object.Get(name)) },
		GetSym: func(_ *goja.Object, key *goja.Symbol, _ goja.Value) goja.Value {
			return js.OrUndefined(object.GetSymbol(key))
		},
		Set: func(_ *goja.Object, name string, value, _ goja.Value) bool {
			return reflects("set", r.js.ToValue(name), value)
		},

		DeleteProperty:           func(_ *goja.Object, name string) bool { return reflects("deleteProperty", r.js.ToValue(name)) },
		DefineProperty:           func(*goja.Object, string, goja.PropertyDescriptor) bool { return refuse() },
		GetOwnPropertyDescriptor: func(*goja.Object, string) goja.PropertyDescriptor { refuse(); return goja.PropertyDescriptor{} },
		GetPrototypeOf:           func(*goja.Object) *goja.Object { refuse(); return nil },
		OwnKeys:                  func(*goja.Object) *goja.Object { refuse(); return nil },
	}))
}
