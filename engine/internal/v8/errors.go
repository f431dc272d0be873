package v8

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/touches"
)

// Host is what Errors needs to know of a runtime and of its agent.
type Host struct {
	// Node is the Node version whose wording is wanted, unless that is SpiderMonkey's.
	Node                    int
	InBrowser, SpiderMonkey bool
	// Code returns a file of the snippet's by its path, or nil.
	Code func(path string) *Code
	// IsLanguage reports whether a built-in library is part of the language, and so has V8's wording.
	IsLanguage func(path string) bool
	Awaiters   func(most int) []promise.Awaiter
	Refuse     func(name string)
	Touches    *touches.Tracker
	// WithOwnFrames is given the frames of a stack that the snippet gets, which lack those of the runtime itself.
	WithOwnFrames func(frames string) string
	// OwnFrames says how many frames the runtime has below the snippet's, given the room for them.
	OwnFrames func(most int) int
	// Guessed is given a message that the host may word otherwise, and makes it a made-up value.
	Guessed func(message string) string
}

// Errors holds the error classes of one realm, and gives its errors the host's wording.
type Errors struct {
	*js.Realm
	*Host
	Stacks  Stacks
	Guards  Guards
	classes map[string]*goja.Object
}

// ErrorClasses names the standard error constructors.
var ErrorClasses = []string{"Error", "AggregateError", "EvalError", "RangeError", "ReferenceError", "SuppressedError", "SyntaxError", "TypeError", "URIError"}

// Install makes the realm's errors those of a host.
func Install(realm *js.Realm, host Host) *Errors {
	e := &Errors{Realm: realm, Host: &host, classes: map[string]*goja.Object{}}
	e.Stacks, e.Guards = Stacks{Realm: realm, Host: &host}, Guards{Realm: realm, Host: &host, errors: e}
	realm.Caught = e.Reword
	realm.NewError = func(class, message string) *goja.Object { return e.languageError(class, message, known, frame{}) }
	realm.ErrorClass = e.Constructor
	if host.Node >= modernWordingSince {
		realm.DescribeCallee = js.DescribeWithType
	}
	return e
}

// Constructor returns one of ErrorClasses, and Error for any other name. On first use it replaces goja's
// with one that records the stack as V8 does.
func (e *Errors) Constructor(name string) *goja.Object {
	if !slices.Contains(ErrorClasses, name) {
		name = "Error"
	}
	if e.classes[name] == nil {
		e.GlobalObject().Get(name) // The first touch of the global leads here too.
	}
	if class := e.classes[name]; class != nil {
		return class
	}
	var class *goja.Object
	if name == "Error" {
		class = e.wrap(name, e.Intrinsic(name), nil)
		e.Method(class, "captureStackTrace", 2, e.Stacks.captureStackTrace)
		if e.Node >= isErrorSince {
			js.Hide(class, "isError", e.Intrinsic(name).Get("isError"))
		}
		js.Put(class, "stackTraceLimit", e.ToValue(10))
	} else if name == "SuppressedError" {
		class = e.newSuppressedError()
	} else if original, ok := e.GlobalObject().Get(name).(*goja.Object); ok {
		// That is goja's. No snippet has replaced it, since touching it leads here first.
		class = e.wrap(name, original, e.Constructor("Error"))
	} else {
		return e.Constructor("Error")
	}
	e.classes[name] = class
	// This fails only on a frozen global object.
	_ = e.GlobalObject().DefineDataProperty(name, class, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return class
}

const isErrorSince = 24

func (e *Errors) wrap(name string, original, parent *goja.Object) (class *goja.Object) {
	e.Touches.Trust(original)
	length := int(original.Get("length").ToInteger())
	class = e.Class(name, length, original.Get("prototype").(*goja.Object), parent, func(c js.ClassCall) goja.Value {
		if c.NewTarget == nil {
			c.NewTarget = class
		}
		e.Touches.Footprint().Accounted()
		e.Touches.ReadOwn(c.Arguments...)
		object := e.Call(e.Intrinsic("construct"), nil, original, e.Array(c.Arguments), c.NewTarget).(*goja.Object)
		frames := e.Stacks.setStackOfNew(object, c.NewTarget)
		// The first frame is that of the class itself.
		if e.SpiderMonkey && len(frames) > 1 && e.IsLanguage(frames[1].source) {
			e.withhold(object, c.Argument(0).String())
		}
		return object
	})
	return class
}

// newSuppressedError makes the class, which goja lacks.
func (e *Errors) newSuppressedError() (class *goja.Object) {
	parent := e.Constructor("Error")
	prototype := e.CreateObject(parent.Get("prototype").(*goja.Object))
	class = e.Class("SuppressedError", 3, prototype, parent, func(c js.ClassCall) goja.Value {
		newTarget := cmp.Or(c.NewTarget, class)
		e.Touches.Footprint().Accounted()
		e.Touches.ReadOwn(c.Argument(2))
		object := e.Call(e.Intrinsic("construct"), nil, e.Intrinsic("Error"), e.NewArray(c.Argument(2)), newTarget).(*goja.Object)
		if object.Prototype() == prototype.Prototype() && newTarget != parent {
			js.Must(object.SetPrototype(prototype)) // new.target has no prototype to give.
		}
		js.Hide(object, "error", c.Argument(0))
		js.Hide(object, "suppressed", c.Argument(1))
		e.Stacks.setStackOfNew(object, newTarget)
		return object
	})
	js.Hide(prototype, "name", e.ToValue("SuppressedError"))
	js.Hide(prototype, "message", e.ToValue(""))
	return class
}
