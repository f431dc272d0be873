package engine

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/inspect"
	"evloop/engine/internal/js"
	"evloop/engine/internal/module"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/regex"
	"evloop/engine/internal/v8"
)

// Agent is one thread of JavaScript, with its own globals, microtask queue and place on the virtual
// timeline. Its methods may be called only from the function that it was started with.
//
// As in goja, a JavaScript throw is a Go panic; Step and Try turn it into a value.
type agent struct {
	Hooks *Hooks
	front *Agent

	run  *run
	name string
	life
	turn
	// lane is nil unless the trace is merged from several agents.
	lane  *lane
	watch *watch
	clock
	stepper
	meters
	operands operands
	inputs   inputs

	realm     *js.Realm
	promises  *promise.System
	modules   *module.System
	errors    *v8.Errors
	inspector *inspect.Inspector

	// scripts are the snippet's files that have been compiled, by path.
	scripts     map[string]*script
	builtins    map[string]*goja.Object
	importMetas map[string]goja.Value
	dynamic     dynamicCode
	// hasIntrinsic answers allIntrinsics, index by index.
	hasIntrinsic []bool
	// lazyGlobals names those that are not enumerable, and whose values have not been made.
	lazyGlobals      map[string]bool
	auditedLibraries []string
	regExps          *regex.Methods
	// hasTypedArrays is set once their common class has been set up.
	hasTypedArrays bool
}

func (a *agent) install() {
	a.scripts, a.builtins, a.importMetas = map[string]*script{}, map[string]*goja.Object{}, map[string]goja.Value{}
	a.realm, a.lazyGlobals = js.NewRealm(), map[string]bool{}
	a.realm.SetRandSource(a.Random)
	a.realm.SetTimeSource(a.readDate)
	a.errors = v8.Install(a.realm, a.errorsHost())
	a.promises = promise.Install(a.realm, scheduler{a}, a.run.dialect.promises)
	a.modules = &module.System{System: a.promises, Scheduler: scheduler{a}, ImportersRejectFirst: a.run.dialect.importersRejectFirst}
	a.installFastPath()
	a.installDynamicCode()
	a.installConsole()
	a.declareIntrinsics()
	a.installLanguage()
}

// Runtime returns the agent's goja runtime.
func (a *agent) Runtime() *goja.Runtime { return a.realm.Runtime }

// Files returns the snippet's view of the disk.
func (a *agent) Files() *Files { return a.run.files }

// Call calls a JavaScript function. A nil this is undefined.
func (a *agent) Call(function, this goja.Value, args ...goja.Value) goja.Value {
	return a.realm.Call(function, this, args...)
}

// Try runs body and returns what it threw, or nil.
func (a *agent) Try(body func()) (thrown goja.Value) { return a.realm.Catch(body) }

// Function makes a JavaScript function from a Go one, which must clone its arguments to keep them.
func (a *agent) Function(name string, length int, body func(goja.FunctionCall) goja.Value) *goja.Object {
	return a.realm.Function(name, length, body)
}

// IgnoresArguments reports whether a function is sure not to look at its arguments, so that none need be made up for it.
func (a *agent) IgnoresArguments(function goja.Value) bool {
	object, ok := function.(*goja.Object)
	if !ok || js.IsProxy(object) {
		return false
	}
	source := a.Call(a.realm.Intrinsic("functionToString"), object).String()
	head, _, hasNoParameters := strings.Cut(source, "()")
	return hasNoParameters && !strings.ContainsAny(head, "(=[/") &&
		!strings.Contains(source, "arguments") && !strings.Contains(source, "eval") && !strings.Contains(source, "[native code]")
}

// NewError makes an error of a standard class, such as "TypeError".
func (a *agent) NewError(class, message string) *goja.Object {
	return a.realm.Construct(a.errors.Constructor(class), a.realm.ToValue(message))
}

// NewPromise makes a promise, and the functions of which one may be called, once, to settle it.
func (a *agent) NewPromise() (object *goja.Object, resolve, reject func(goja.Value)) {
	p := a.promises.New()
	return p.Object, func(v goja.Value) { a.promises.Resolve(p, v) }, func(v goja.Value) { a.promises.Reject(p, v) }
}

// Watch calls done in a microtask once a promise has settled. That counts as handling a rejection.
func (a *agent) WhenSettled(object *goja.Object, label string, done func(result goja.Value, rejected bool)) {
	a.promises.Watch(a.promises.Of(object), label, a.here(), done)
}
