package engine

import (
	"math"

	"github.com/dop251/goja"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/madeup"
	"evloop/engine/internal/promise"
)

// This file records what a run's code looks at, for its audit.

// looks is a run's record of that. The log is nil outside a search.
type looks struct {
	log *madeup.Log
	// hash leaves out the steps.
	hash   uint64
	hasher madeup.Hasher
	// departure is where a run in another world first saw or did something else.
	departure *promise.Origin
}

// operands holds those of an operator between the engine's look at them and goja's use.
type operands struct{ left, right goja.Value }

// ActsOn tells the engine of a number from the snippet that decides when something happens, such as a timer's delay.
func (a *agent) ActsOn(number float64) { a.look(madeup.Look{Did: math.Float64bits(number)}) }

func (a *agent) look(look madeup.Look) {
	if r := a.run; r.looks.log != nil {
		if !a.wait.active {
			r.looks.hash = madeup.Mix(madeup.Mix(r.looks.hash, look.Seen), look.Did)
		}
		a.logLook(look)
	}
}

func (a *agent) logLook(look madeup.Look) {
	r := a.run
	if r.looks.log == nil || !r.comparesLooks() {
		return
	}
	difference := r.looks.log.Add(look, a.wait.active)
	if difference != madeup.Same && r.looks.departure == nil && !r.isPastReference() {
		r.looks.departure = new(a.line())
	}
	if difference == madeup.WentOtherwise {
		a.halt(Result{Status: Limit})
	}
}

// comparesLooks is false where the stack has another depth: runaway recursion then looks at more or less on its way.
// Whatever it does by the depth, it does otherwise at one of the extremes.
func (r *run) comparesLooks() bool { return r.variation.kinds != madeup.Only(madeup.StackDepth) }

// isPastReference allows for --until, which may stop the two runs a step apart.
func (r *run) isPastReference() bool {
	return r.variation.of.result.Status == Stopped && r.looks.log.IsPastReference()
}

func (a *agent) lookAt(values ...goja.Value) {
	var seen uint64
	for _, value := range values {
		seen = madeup.Mix(seen, a.run.looks.hasher.Of(value))
	}
	a.look(madeup.Look{Seen: seen})
}

// lookAtKeys is lookAt for values that are only told from others.
func (a *agent) lookAtKeys(values ...goja.Value) {
	var seen uint64
	for _, value := range values {
		seen = madeup.Mix(seen, a.run.looks.hasher.OfKey(value))
	}
	a.look(madeup.Look{Seen: seen})
}

// line is here without the context, which would keep a runtime alive.
func (a *agent) line() promise.Origin {
	here := a.here()
	return promise.Origin{File: here.File, Line: here.Line}
}

// test is told of a value whose truth decides something.
func (a *agent) test(value goja.Value, site int64) goja.Value {
	var look madeup.Look
	if goja.IsNumber(value) || goja.IsBigInt(value) {
		zero := a.realm.ToValue(0)
		if answer, known := a.run.madeUp.tags.Compare(token.NOT_EQUAL, value, zero, a.clockDecider(site)); !known {
			look.Seen = a.run.looks.hasher.Of(value)
		} else if answer != value.ToBoolean() {
			// The reading has been falsified, and the run must go on as it did.
			value = a.realm.ToValue(answer).ToNumber()
		}
	}
	if value.ToBoolean() {
		look.Did = 1
	}
	a.look(look)
	return value
}

// operate returns nil where goja is to apply the operator to a.operands.
func (a *agent) operate(operator token.Token, left, right goja.Value, site int64) goja.Value {
	tags := a.run.madeUp.tags
	isEquality := operator == token.EQUAL || operator == token.NOT_EQUAL || operator == token.STRICT_EQUAL || operator == token.STRICT_NOT_EQUAL
	if !isEquality && operator != token.PLUS {
		left, right = a.timeOfDate(left), a.timeOfDate(right)
	}
	switch operator {
	case token.PLUS, token.MINUS, token.MULTIPLY, token.SLASH:
		if result := tags.Compute(a.Runtime(), operator, left, right); result != nil {
			a.derive(madeup.Mix(a.run.looks.hasher.Of(left), a.run.looks.hasher.Of(right)), result)
			return result
		}
	default:
		if answer, known := tags.Compare(operator, left, right, a.clockDecider(site)); known {
			return a.realm.ToValue(answer)
		}
		switch {
		case !isEquality:
			a.lookAt(left, right)
		case isSettledEquality(operator, left, right):
			a.look(madeup.Look{})
		default:
			a.lookAtKeys(left, right)
		}
	}
	a.operands = operands{left, right}
	return nil
}

// isSettledEquality reports whether other values in the same places would get the same answer: two that are equal in
// every world are one value, and types do not vary.
func isSettledEquality(operator token.Token, left, right goja.Value) bool {
	isNullish := func(v goja.Value) bool { return goja.IsUndefined(v) || goja.IsNull(v) }
	if left.StrictEquals(right) || isNullish(left) || isNullish(right) {
		return true
	}
	isStrict := operator == token.STRICT_EQUAL || operator == token.STRICT_NOT_EQUAL
	return isStrict && (goja.IsString(left) != goja.IsString(right) || goja.IsNumber(left) != goja.IsNumber(right))
}
