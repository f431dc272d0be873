package engine

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

var (
	symbolDispose      = goja.NewSymbol("Symbol.dispose")
	symbolAsyncDispose = goja.NewSymbol("Symbol.asyncDispose")
)

// installLanguage makes the standard built-ins those of the dialect.
func (a *Agent) installLanguage() {
	if !a.run.dialect.es2018 {
		js.Hide(a.realm.Intrinsic("Symbol"), "dispose", symbolDispose)
		js.Hide(a.realm.Intrinsic("Symbol"), "asyncDispose", symbolAsyncDispose)
	}
	a.DefineLazily(a.realm.Intrinsic("Array"), "fromAsync", false, func() goja.Value { return a.Require("engine/from-async") })
}
