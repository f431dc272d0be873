// Package looks records what a run's code looks at: each value that it tests, compares or searches for. A search repeats
// the run with other made-up values, and where the looks then differ, such a value can steer the code.
package looks

import (
	"math"

	"github.com/dop251/goja"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/invent"
	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/readings"
	"evloop/engine/internal/script"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/trace"
)

// Record is one run's looks.
type Record struct {
	// Log is nil outside a search.
	Log *madeup.Log
	// Hash leaves out the steps.
	Hash uint64
	// Departure is where a run in another world first saw or did something else.
	Departure *snippet.Position
}

// Looker is told of one agent's looks, by the calls that package lower puts into audited code.
type Looker struct {
	record   *Record
	inventor *invent.Inventor
	clocks   *readings.Reader
	scripts  *script.Loaded
	realm    *js.Realm

	// Left and Right hold the operands of an operator between Operate and goja's use of them.
	Left, Right goja.Value
	Inputs      Inputs
}

// New makes the looker of an inventor's agent.
func New(record *Record, inventor *invent.Inventor, clocks *readings.Reader, scripts *script.Loaded) *Looker {
	return &Looker{record: record, inventor: inventor, clocks: clocks, scripts: scripts, realm: inventor.Realm}
}

// ActsOn is told of a number that decides when something happens.
func (l *Looker) ActsOn(number float64) { l.look(madeup.Look{Did: math.Float64bits(number)}) }

// Step is told of each, since a run in another world must take the same.
func (l *Looker) Step(task int) { l.log(madeup.Look{Did: uint64(task)}) }

func (l *Looker) look(look madeup.Look) {
	if l.record.Log != nil && !l.clocks.Wait.IsActive() {
		l.record.Hash = madeup.Mix(madeup.Mix(l.record.Hash, look.Seen), look.Did)
	}
	l.log(look)
}

func (l *Looker) log(look madeup.Look) {
	log, thread := l.record.Log, l.inventor.Thread
	if log == nil || !l.inventor.ComparesLooks() {
		return
	}
	difference := log.Add(look, l.clocks.Wait.IsActive())
	// Until may stop the two runs a step apart.
	if difference != madeup.Same && l.record.Departure == nil && (!l.inventor.IsReferenceStopped || !log.IsPastReference()) {
		l.record.Departure = new(thread.Code.Position())
	}
	if difference == madeup.WentOtherwise {
		thread.Halt(trace.Result{Status: trace.Limit})
	}
}

// At is told of values on which anything may depend.
func (l *Looker) At(values ...goja.Value) {
	var seen uint64
	for _, value := range values {
		seen = madeup.Mix(seen, l.inventor.Hasher.Of(value))
	}
	l.look(madeup.Look{Seen: seen})
}

// AtKeys is At for values that are only told from others.
func (l *Looker) AtKeys(values ...goja.Value) {
	log := l.record.Log
	if log == nil {
		return
	}
	if log.IDs == nil {
		log.IDs = madeup.IDs{}
	}
	var seen uint64
	for _, value := range values {
		seen = madeup.Mix(seen, l.inventor.Hasher.OfKey(value, log.IDs))
	}
	l.look(madeup.Look{Seen: seen})
}

// Test is told of a value whose truth decides something.
func (l *Looker) Test(value goja.Value, site int64) goja.Value {
	var look madeup.Look
	if goja.IsNumber(value) || goja.IsBigInt(value) {
		zero := l.realm.ToValue(0)
		if answer, known := l.inventor.Tags.Compare(token.NOT_EQUAL, value, zero, l.clocks.Decider(site)); !known {
			look.Seen = l.inventor.Hasher.Of(value)
		} else if answer != value.ToBoolean() {
			// The reading has been falsified, and the run must go on as it did.
			value = l.realm.ToValue(answer).ToNumber()
		}
	}
	if value.ToBoolean() {
		look.Did = 1
	}
	l.look(look)
	return value
}

// Operate returns nil where goja is to apply the operator to Left and Right.
func (l *Looker) Operate(operator token.Token, left, right goja.Value, site int64) goja.Value {
	tags := l.inventor.Tags
	isEquality := operator == token.EQUAL || operator == token.NOT_EQUAL || operator == token.STRICT_EQUAL || operator == token.STRICT_NOT_EQUAL
	if !isEquality && operator != token.PLUS {
		left, right = l.timeOfDate(left), l.timeOfDate(right)
	}
	switch operator {
	case token.PLUS, token.MINUS, token.MULTIPLY, token.SLASH:
		if result := tags.Compute(l.realm.Runtime, operator, left, right); result != nil {
			l.derive(madeup.Mix(l.inventor.Hasher.Of(left), l.inventor.Hasher.Of(right)), result)
			return result
		}
	default:
		if answer, known := tags.Compare(operator, left, right, l.clocks.Decider(site)); known {
			return l.realm.ToValue(answer)
		}
		switch {
		case !isEquality:
			l.At(left, right)
		case isSettledEquality(operator, left, right):
			l.look(madeup.Look{})
		default:
			l.AtKeys(left, right)
		}
	}
	l.Left, l.Right = left, right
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
