package v8

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/promise"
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
	// WithOwnFrames is given the frames of a stack that the snippet gets, which lack those of the runtime itself.
	WithOwnFrames func(frames string) string
	// OwnFrames says how many frames the runtime has below the snippet's, given the room for them.
	OwnFrames func(most int) int
	// Guessed is given a message that the host may word otherwise, and makes it a made-up value.
	Guessed func(message string) string
}

// Errors gives the errors of one realm V8's stack property, and the host's wording.
type Errors struct {
	*js.Realm
	*Host
	Stacks  Stacks
	Guards  Guards
	classes map[string]*goja.Object
	// isReporting is set while the runtime itself prints an error.
	isReporting bool
}

// origin is the hidden state of an error whose stack is V8's already.
type origin struct {
	js.Opaque
	top *frame
}

// ErrorClasses names the standard error constructors.
var ErrorClasses = []string{"Error", "AggregateError", "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}

// Install makes the realm's errors those of a host.
func Install(realm *js.Realm, host Host) *Errors {
	e := &Errors{Realm: realm, Host: &host, classes: map[string]*goja.Object{}}
	e.Stacks, e.Guards = Stacks{Realm: realm, Host: &host, errors: e}, Guards{Realm: realm, Host: &host, errors: e}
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
	if e.classes[name] == nil && slices.Contains(ErrorClasses, name) {
		e.GlobalObject().Get(name) // The first touch of the global leads here too.
	}
	if class := e.classes[name]; class != nil {
		return class
	}
	var class *goja.Object
	if name == "Error" {
		class = e.wrap(name, e.Intrinsic(name), nil)
		e.Method(class, "captureStackTrace", 2, e.captureStackTrace)
		if e.Node >= isErrorSince {
			js.Hide(class, "isError", e.Intrinsic(name).Get("isError"))
		}
		js.Put(class, "stackTraceLimit", e.ToValue(10))
	} else if original := e.original(name); original != nil {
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

// original finds goja's constructor. No snippet has replaced it, since touching it calls Constructor first.
func (e *Errors) original(name string) *goja.Object {
	if !slices.Contains(ErrorClasses, name) {
		return nil
	}
	class, _ := e.GlobalObject().Get(name).(*goja.Object)
	return class
}

func (e *Errors) wrap(name string, original, parent *goja.Object) (class *goja.Object) {
	length := int(original.Get("length").ToInteger())
	class = e.Class(name, length, original.Get("prototype").(*goja.Object), parent, func(c js.ClassCall) goja.Value {
		if c.NewTarget == nil {
			c.NewTarget = class
		}
		object := e.Call(e.Intrinsic("construct"), nil, original, e.Array(c.Arguments), c.NewTarget).(*goja.Object)
		frames := e.Stacks.currentFrames()
		e.setStack(object, framesBelow(e.belowSuperCalls(e.Stacks.visible(frames)), js.FunctionName(c.NewTarget)))
		// The first frame is that of the class itself.
		if e.SpiderMonkey && len(frames) > 1 && e.IsLanguage(frames[1].source) {
			e.withhold(object, c.Argument(0).String())
		}
		return object
	})
	return class
}

func (e *Errors) captureStackTrace(c goja.FunctionCall) goja.Value {
	object, ok := c.Argument(0).(*goja.Object)
	if !ok {
		e.ThrowTypeError("Invalid argument %s", js.Describe(c.Argument(0)))
	}
	if frames, isOnStack := framesBelowCall(e.Stacks.currentFrames(), c.Argument(1)); isOnStack {
		e.setStack(object, e.Stacks.visible(frames))
	} else {
		e.defineStack(object, nil, 0)
	}
	return goja.Undefined()
}

// belowSuperCalls drops the constructors of an error's subclasses, whose frames have no name in goja.
func (e *Errors) belowSuperCalls(frames []frame) []frame {
	for len(frames) > 0 && e.Code(frames[0].source).Sites[frames[0].offset].Kind == lower.SuperSite {
		frames = frames[1:]
	}
	return frames
}

// framesBelowCall drops the frames down to the latest call of a function, if it is given one.
func framesBelowCall(frames []frame, function goja.Value) (below []frame, isOnStack bool) {
	if js.Callable(function) == nil {
		return frames, true
	}
	// The body of an async function does not know the function.
	body := lower.BodyPrefix + js.FunctionName(function)
	if at := slices.IndexFunc(frames, func(f frame) bool { return goja.Value(f.callee) == function || f.function == body }); at >= 0 {
		return frames[at+1:], true
	}
	// goja has no frame for an implicit constructor.
	at := slices.IndexFunc(frames, func(f frame) bool { return f.isNew })
	for at >= 0 && at < len(frames) && frames[at].isNew {
		at++
	}
	return frames[max(at, 0):], at >= 0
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
	limit, all := e.Stacks.stackTraceLimit(), e.Stacks.withAwaiters(frames)
	e.defineStack(object, all[:min(len(all), limit)], limit)
	if object.ClassName() == "Error" && !e.hasOrigin(object) {
		state := &origin{Opaque: js.NewOpaque()}
		if len(frames) > 0 {
			state.top = &frames[0]
		}
		e.State.Add(object, state)
	}
}

// defineStack writes the text on first read, as V8 does: so it has the name that a subclass gave the error.
func (e *Errors) defineStack(object *goja.Object, frames []frame, limit int) {
	var stack goja.Value
	// One function serves as getter and setter: only a setter is given an argument.
	access := e.ToValue(func(c goja.FunctionCall) goja.Value {
		switch {
		case len(c.Arguments) > 0:
			stack = c.Argument(0)
		case e.SpiderMonkey && e.Stacks.snippetReads():
			e.Refuse("the stack of an error in Firefox")
		case stack == nil:
			stack = goja.Undefined() // what a getter of the message sees, should it read the stack
			text := e.Stacks.stackOf(object, frames, limit)
			if stack = nil; e.SpiderMonkey || e.isReporting {
				return text // The snippet must not find it later.
			}
			stack = text
		}
		// This fails on a frozen object, which then keeps the accessor.
		_ = object.DefineDataProperty("stack", stack, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		return stack
	})
	js.Must(object.DefineAccessorProperty("stack", access, access, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func (e *Errors) hasOrigin(object *goja.Object) bool {
	_, ok := e.State.Of(object).(*origin)
	return ok
}

func (e *Errors) header(object *goja.Object) (header string) {
	header = "Error"
	// A subclass's getter may throw.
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
	if state, ok := e.State.Of(thrown).(*origin); ok && state.top != nil {
		return e.Stacks.locate(*state.top), true
	}
	if last := e.LastException; last != nil && last.Value().SameAs(thrown) {
		if frames := e.Stacks.visible(fromGoja(last.Stack())); len(frames) > 0 {
			return e.Stacks.locate(frames[0]), true
		}
	}
	return Location{}, false
}
