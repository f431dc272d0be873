package touches

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// effect notes what a call of a function that is written in Go touches, and runs it.
type effect func(c call) goja.Value

// natives guards those functions.
type natives struct {
	*heap
	loans *loans
	// results is how far the Go code that is running reads what a function returns to it.
	results reach
	// callee is the function that an instruction is about to call, and passed holds the loans of its first arguments.
	callee *goja.Object
	passed [3]loan
	// operands are those that audited code has just offered.
	operands [2]loan
}

// call is a guarded one.
type call struct {
	goja.FunctionCall
	*natives
	body gojax.Call
}

// run makes the call. Results is how far it reads what other functions return to it.
func (c call) run(results reach) goja.Value {
	c.results = results
	result := c.body(c.FunctionCall)
	c.loans.returned = loan{}
	return result
}

// readResults returns what it replaces.
func (n *natives) readResults(results reach) (outer reach) {
	outer, n.results = n.results, results
	return outer
}

func (n *natives) guard(function *object) {
	gojax.Intercept(function.Object, func(body gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value { return n.invoke(function, call{c, n, body}) }
	})
	gojax.InterceptNew(function.Object, func(construct gojax.Construct) gojax.Construct {
		return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
			body := func(c goja.FunctionCall) goja.Value { return construct(c.Arguments, newTarget) }
			if newTarget != nil {
				n.readProperty(newTarget, prototypeKey)
			}
			return n.invoke(function, call{goja.FunctionCall{This: goja.Undefined(), Arguments: args}, n, body}).(*goja.Object)
		}
	})
	if gojax.InterceptSteps(function.Object, n.guardSteps) {
		function.effect = advances
	}
}

func (n *natives) invoke(function *object, c call) goja.Value {
	isFromCode, outer := n.callee == function.Object, n.results
	defer n.readResults(outer)
	if n.callee = nil; !isFromCode {
		n.passed = [3]loan{}
	}
	effect := function.effect
	if effect == nil {
		effect = unknown
	}
	result := effect(c)
	if !isFromCode {
		n.readResult(result, outer)
	}
	return result
}

func (n *natives) guardSteps(iterator *goja.Object, step gojax.Step) gojax.Step {
	return func(sent goja.Value) (goja.Value, bool) {
		outer := n.readResults(max(n.results, shallow))
		defer n.readResults(outer)
		n.advance(iterator)
		value, exists := step(sent)
		n.readResult(value, max(outer, shallow)-1) // No result has been made around it.
		return value, exists
	}
}

// advance notes a step of a built-in iterator or a generator.
func (n *natives) advance(iterator goja.Value) {
	if held, ok := iterator.(*goja.Object); ok {
		o := n.of(held)
		n.Write(&o.shape)
		n.read(o.inner, shallow)
	}
}

func advances(c call) goja.Value {
	c.advance(c.This)
	return c.run(max(c.results, shallow))
}

// unknown leaves it to the function to say that it is accounted for.
func unknown(c call) (result goja.Value) {
	c.Guard(func() { result = c.run(unread) })
	return result
}

func unnoted(c call) goja.Value { return c.run(unread) }

// forwards is for a function that only returns what another does.
func forwards(c call) goja.Value { return c.body(c.FunctionCall) }
