package realm

import "github.com/dop251/goja"

// addPoolExports adds the part of "engine/runtime" that exists only in a loose run without Node's pool of Buffers.
func (r *Realm) addPoolExports(exports *goja.Object) {
	r.js.Method(exports, "leavePool", 1, func(c goja.FunctionCall) goja.Value {
		r.Touches.LeavePool(c.Argument(0).(*goja.Object))
		return c.Argument(0)
	})
	// viewOffPool(Class, view, offset, length) makes another view of those bytes, which shows no more of the pool than
	// the first. It returns undefined unless that has left the pool.
	r.js.Method(exports, "viewOffPool", 4, func(c goja.FunctionCall) goja.Value {
		made := goja.Undefined()
		if view, _ := c.Argument(1).(*goja.Object); r.Touches.HasLeftPool(c.Argument(1)) {
			r.Touches.Unnoted(func() {
				offset := r.js.ToValue(view.Get("byteOffset").ToInteger() + c.Argument(2).ToInteger())
				made = r.js.Construct(c.Argument(0), view.Get("buffer"), offset, c.Argument(3))
			})
		}
		return made
	})
}
