package touches

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/gojax"
)

// Node cuts small Buffers from a shared pool, so any two callbacks that make one would conflict. A loose run gives each its
// own memory instead, until some code asks where one lies. The proof then starts again with the pool.

// poolIsUnseen is the trust that no code does.
const poolIsUnseen footprint.Site = 2

// MayLeavePool reports whether this run can do without the pool.
func (t *Tracker) MayLeavePool() bool { return t != nil && t.heap.Trusts(poolIsUnseen) }

// LeavePool says that a new view's buffer stands for a piece of the pool.
func (t *Tracker) LeavePool(view *goja.Object) { t.heap.of(t.heap.of(view).inner).standsForPool = true }

// HasLeftPool reports whether a value is a view of such a buffer.
func (t *Tracker) HasLeftPool(value goja.Value) bool { return t.heap.hasLeftPool(value) }

func (h *heap) hasLeftPool(value goja.Value) bool {
	view, ok := value.(*goja.Object)
	return ok && h.of(view).nature == gojax.View && h.of(h.of(view).inner).standsForPool
}

// locates is for the getters of a view's buffer and offset.
func locates(c call) goja.Value {
	if c.Paused == 0 && c.hasLeftPool(c.This) {
		c.Distrust(poolIsUnseen)
	}
	return c.run(unread)
}
