// Package console builds the global console object.
package console

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/inspect"
)

// Sink is where a console writes, and what it reads of the host.
type Sink interface {
	Write(stderr bool, text string)
	Now() time.Duration
	Warn(message string)
	Stack() string
}

// New returns a console that writes to sink.
func New(realm inspect.Realm, in *inspect.Inspector, sink Sink) *goja.Object {
	o := realm.Runtime().NewObject()
	for _, name := range []string{"log", "error"} {
		_ = o.Set(name, func(call goja.FunctionCall) goja.Value {
			sink.Write(name == "error", in.Format(call.Arguments)+"\n")
			return goja.Undefined()
		})
	}
	return o
}
