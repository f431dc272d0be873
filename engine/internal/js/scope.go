package js

import "unsafe"

// Scope is the variables that some running code can see. goja compiles only text for such a scope, and only in its own
// eval. A program that moves into one finds them by name, provided that the code around them calls eval.
type Scope struct{ stash unsafe.Pointer }

func (r *Realm) callersStash() *unsafe.Pointer {
	return (*unsafe.Pointer)(r.caller(1).FieldByIndex(callStackIndexes().stash).Addr().UnsafePointer())
}

// CallersScope returns the scope of the code that called the running Go function.
func (r *Realm) CallersScope() Scope { return Scope{*r.callersStash()} }

// MoveCaller makes the code that called the running Go function go on in another scope.
func (r *Realm) MoveCaller(to Scope) { *r.callersStash() = to.stash }
