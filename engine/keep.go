package engine

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// Keep returns what a host should hold of a callback that waits in a queue. That is the function itself unless thousands
// of tasks are waiting. Then it may be a smaller value that is no object, which serves only for Call.
func (a *Agent) Keep(function goja.Value) goja.Value {
	if a.waiting.length < js.Crowd {
		return function
	}
	return a.realm.Compact(function)
}
