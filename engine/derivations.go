package engine

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/madeup"
)

// inputs follows the receivers and arguments of the calls that audited code is about to make.
type inputs struct {
	// sum is that of their hashes. A call's own are what has been added since it began.
	sum uint32
	// isOwnCall is set once one of the snippet's functions has run since the last input. Its code speaks for itself.
	isOwnCall bool
}

func (a *agent) addInput(value goja.Value) {
	a.inputs = inputs{sum: a.inputs.sum + uint32(madeup.Mix(0, a.run.looks.hasher.OfKey(value)))}
}

// addArgument lets a descriptor stand for its file, which is the same in every world.
func (a *agent) addArgument(value goja.Value) {
	if a.run.madeUp.tags.Of(value).IsPlain(madeup.Descriptor) {
		value = goja.Undefined()
	}
	a.addInput(value)
}

// endInputs takes the sum as it was before a call's first input, and the call's result.
func (a *agent) endInputs(before uint32, result goja.Value) goja.Value {
	if !a.inputs.isOwnCall {
		a.derive(uint64(a.inputs.sum-before), result)
	}
	a.inputs = inputs{sum: before}
	return result
}

// derive records a result for the audit. One that says nothing of its inputs is recorded without them.
func (a *agent) derive(from uint64, result goja.Value) {
	r := a.run
	if r.looks.log == nil || a.wait.active {
		return
	}
	if _, isObject := result.(*goja.Object); isObject || goja.IsUndefined(result) || r.madeUp.tags.Of(result).IsAccountedFor() {
		from = 0
	}
	derivation := madeup.Derivation{From: from, Result: r.looks.hasher.Of(result)}
	if others := r.variation.coincidences; others != nil {
		others.Compare(derivation, a.line)
	} else {
		r.looks.log.Derive(derivation)
	}
}
