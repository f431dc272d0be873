package v8

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
)

// Errors gives the errors of one realm V8's stack property and wording.
type Errors struct {
	*js.Realm
	// code returns a file of the snippet's by its path, or nil.
	code func(path string) *Code
	// notIterable is the message for the iteration that began last, should it fail to begin.
	notIterable goja.Value
}

// origin is the hidden state of an error whose stack is V8's already.
type origin struct {
	js.Opaque
	top *frame
}

var errorClasses = []string{"Error", "AggregateError", "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}

// Install replaces the error constructors with ones that record the stack as V8 does.
func Install(realm *js.Realm, code func(path string) *Code) *Errors {
	e := &Errors{Realm: realm, code: code}
	var base *goja.Object
	for _, name := range errorClasses {
		class := e.wrap(name, base)
		js.Hide(e.GlobalObject(), name, class)
		if base == nil {
			base = class
			js.Hide(base, "isError", e.Intrinsic(name).Get("isError"))
		}
		e.SetIntrinsic(name, class)
	}
	e.Method(base, "captureStackTrace", 2, e.captureStackTrace)
	js.Put(base, "stackTraceLimit", e.ToValue(10))
	realm.Caught = e.Reword
	return e
}

func (e *Errors) wrap(name string, parent *goja.Object) (class *goja.Object) {
	original := e.Intrinsic(name)
	length := int(original.Get("length").ToInteger())
	class = e.Class(name, length, original.Get("prototype").(*goja.Object), parent, func(c js.ClassCall) goja.Value {
		if c.NewTarget == nil {
			c.NewTarget = class
		}
		object := e.Call(e.Intrinsic("construct"), nil, original, e.Array(c.Arguments), c.NewTarget).(*goja.Object)
		e.setStack(object, framesBelow(e.visible(e.currentFrames()), js.FunctionName(c.NewTarget)))
		return object
	})
	return class
}

func (e *Errors) captureStackTrace(c goja.FunctionCall) goja.Value {
	object, ok := c.Argument(0).(*goja.Object)
	if !ok {
		e.ThrowTypeError("Invalid argument %s", js.Describe(c.Argument(0)))
	}
	e.setStack(object, framesBelow(e.visible(e.currentFrames()), js.FunctionName(c.Argument(1))))
	return goja.Undefined()
}

// framesBelow drops the frames down to that of a function, if it is on the stack.
func framesBelow(frames []frame, function string) []frame {
	if function == "" {
		return frames
	}
	at := slices.IndexFunc(frames, func(f frame) bool { return strings.TrimPrefix(f.function, lower.BodyPrefix) == function })
	return frames[at+1:]
}

func (e *Errors) setStack(object *goja.Object, frames []frame) {
	js.Hide(object, "stack", e.ToValue(e.header(object)+e.format(frames)))
	if object.ClassName() == "Error" && !e.hasOrigin(object) {
		state := &origin{Opaque: js.NewOpaque()}
		if len(frames) > 0 {
			state.top = &frames[0]
		}
		e.SetSlot(object, state)
	}
}

func (e *Errors) hasOrigin(object *goja.Object) bool {
	_, ok := e.Slot(object).(*origin)
	return ok
}

func (e *Errors) header(object *goja.Object) (header string) {
	header = "Error"
	// A subclass's getter may throw this early, before its fields exist.
	_ = e.Try(func() {
		if name := js.Get(object, "name"); !goja.IsUndefined(name) {
			header = name.String()
		}
		if message := js.Get(object, "message"); !goja.IsUndefined(message) && message.String() != "" {
			header = strings.TrimPrefix(header+": "+message.String(), ": ")
		}
	})
	return header
}

// Locate returns where an error was made, or else where the value was last thrown.
func (e *Errors) Locate(thrown goja.Value) (Location, bool) {
	if state, ok := e.Slot(thrown).(*origin); ok && state.top != nil {
		return e.locate(*state.top), true
	}
	if last := e.LastException; last != nil && last.Value().SameAs(thrown) {
		if frames := e.visible(fromGoja(last.Stack())); len(frames) > 0 {
			return e.locate(frames[0]), true
		}
	}
	return Location{}, false
}
