package looks

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/madeup"
)

// Inputs follows the receivers and arguments of the calls that audited code is about to make.
type Inputs struct {
	// Sum is that of their hashes. A call's own are what has been added since it began.
	Sum uint32
	// IsOwnCall is set once one of the snippet's functions has run since the last input. Its code speaks for itself.
	IsOwnCall bool
}

// AddInput takes a receiver.
func (l *Looker) AddInput(value goja.Value) {
	l.Inputs = Inputs{Sum: l.Inputs.Sum + uint32(madeup.Mix(0, l.inventor.Hasher.OfKey(value, nil)))}
}

// AddArgument lets a descriptor stand for its file, which is the same in every world.
func (l *Looker) AddArgument(value goja.Value) {
	if l.inventor.Tags.Of(value).IsPlain(madeup.Descriptor) {
		value = goja.Undefined()
	}
	l.AddInput(value)
}

// EndInputs takes the sum as it was before a call's first input, and the call's result.
func (l *Looker) EndInputs(before uint32, result goja.Value) goja.Value {
	if !l.Inputs.IsOwnCall {
		l.derive(uint64(l.Inputs.Sum-before), result)
	}
	// An outer call that has no further input is the one whose function has made this call.
	l.Inputs = Inputs{Sum: before, IsOwnCall: true}
	return result
}

// derive records a result for the audit. One that says nothing of its inputs is recorded without them.
func (l *Looker) derive(from uint64, result goja.Value) {
	if l.record.Log == nil || l.clocks.Wait.IsActive() {
		return
	}
	if _, isObject := result.(*goja.Object); isObject || goja.IsUndefined(result) || l.inventor.Tags.Of(result).IsAccountedFor() {
		from = 0
	}
	derivation := madeup.Derivation{From: from, Result: l.inventor.Hasher.Of(result)}
	if others := l.inventor.Coincidences; others != nil {
		others.Compare(derivation, l.inventor.Thread.Code.Position)
	} else {
		l.record.Log.Derive(derivation)
	}
}
