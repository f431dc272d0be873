package gojax

import (
	"unsafe"

	"github.com/dop251/goja"
)

// The caller, in this file, is the code that called the running Go function.

// caller returns its context for a depth of 1, and that of its own caller for 2.
func caller(runtime *goja.Runtime, depth int) *context {
	contexts, _ := stacksOf(runtime)
	return &contexts[len(contexts)-depth]
}

// CallerOwnsNewTarget reports whether new.target is right in the caller. When JavaScript calls a function directly, goja
// leaves the outer one in place. Only a call that passes through Go, as new does, sets it.
func CallerOwnsNewTarget(runtime *goja.Runtime) bool { return caller(runtime, 2).pc == enteredFromGo }

// MendNewTarget makes new.target undefined in the caller, unless new called that.
func MendNewTarget(runtime *goja.Runtime, mayConstruct bool) {
	if !mayConstruct || !CallerOwnsNewTarget(runtime) {
		caller(runtime, 1).newTarget = nil
	}
}

// Scope is the variables that some running code can see. goja compiles only text for such a scope, and only in its own
// eval. A program that moves into one finds them by name, provided that the code around them calls eval.
type Scope struct{ stash unsafe.Pointer }

// CallersScope returns the caller's.
func CallersScope(runtime *goja.Runtime) Scope { return Scope{caller(runtime, 1).stash} }

// MoveCaller makes the caller go on in another scope.
func MoveCaller(runtime *goja.Runtime, to Scope) { caller(runtime, 1).stash = to.stash }
