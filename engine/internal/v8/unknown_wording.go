package v8

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// certainty says how sure evloop is that a message has the host's words.
type certainty int

const (
	// unknown words cannot be read.
	unknown certainty = iota
	// likely words are those for the commonest of several causes. They can be read, as a made-up value.
	likely
	known
)

func knownIf(isKnown bool) certainty {
	if isKnown {
		return known
	}
	return unknown
}

// withhold takes the message from an error whose real words evloop does not know. The snippet may catch the error and
// look at its class, but reading the message, or the stack that repeats it, refuses the run.
func (e *Errors) withhold(object *goja.Object, ownWords string) {
	// One function serves as getter and setter: only a setter is given an argument.
	access := e.ToValue(func(c goja.FunctionCall) goja.Value {
		if len(c.Arguments) > 0 {
			js.Hide(object, "message", c.Argument(0))
			return nil
		}
		if !e.Stacks.isReporting {
			e.Refuse("the wording of this error: " + ownWords)
		}
		return e.ToValue(e.Guessed(ownWords + " [in evloop's words]"))
	})
	js.Must(object.DefineAccessorProperty("message", access, access, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// Reporting runs code that shows an uncaught error to the user. There, a withheld message is given and marked as such.
func (e *Errors) Reporting(show func()) {
	defer func(was bool) { e.Stacks.isReporting = was }(e.Stacks.isReporting)
	e.Stacks.isReporting = true
	show()
}

// setMessage gives an error of the language the host's words for what V8 says today, if that is known.
func (e *Errors) setMessage(object *goja.Object, message string, sure certainty, at frame) {
	switch words, isKnown := e.forHost(message, at); {
	case sure == unknown || !isKnown:
		e.withhold(object, message)
	case sure == likely:
		js.Hide(object, "message", e.ToValue(e.Guessed(words)))
	default:
		js.Hide(object, "message", e.ToValue(words))
	}
}

// languageError makes an error that the engine raises in place of the language's own implementation.
func (e *Errors) languageError(class, message string, sure certainty, at frame) *goja.Object {
	object := e.Construct(e.Constructor(class), e.ToValue(message))
	e.setMessage(object, message, sure, at)
	return object
}

// SyntaxError makes the error for a fault in code that was made from a string. It takes the parser's message.
func (e *Errors) SyntaxError(message string) *goja.Object {
	words, groups := rewordFirst(syntaxWordings(), message)
	return e.languageError("SyntaxError", words, knownIf(groups != nil || sameSyntaxErrors().MatchString(message)), frame{})
}

// StackOverflow makes the error for runaway recursion.
func (e *Errors) StackOverflow() *goja.Object {
	if !e.SpiderMonkey {
		return e.NewError("RangeError", "Maximum call stack size exceeded")
	}
	object := e.Construct(e.Constructor("Error"), e.ToValue("too much recursion"))
	prototype := e.CreateObject(object.Prototype())
	js.Hide(prototype, "name", e.ToValue("InternalError"))
	e.Class("InternalError", 1, prototype, e.Constructor("Error"), func(js.ClassCall) goja.Value {
		e.Refuse("InternalError")
		return nil
	})
	js.Must(object.SetPrototype(prototype))
	return object
}
