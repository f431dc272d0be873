// Package touches tells the footprint of a loose run what JavaScript reads and writes.
//
// Watched code hands it each instruction that can reach shared state, and each function that is written in Go runs
// under a guard. An instruction, an object or a function that it does not know touches everything.
package touches

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/gojax"
)

// Tracker follows the JavaScript of one agent. It is nil outside a loose run, and its methods then do nothing.
type Tracker struct {
	heap    heap
	loans   loans
	natives natives
	ids     map[id]*goja.Object
}

// New returns nil without a recorder.
func New(recorder *footprint.Recorder, runtime *goja.Runtime, giveUp func(reason string), isMadeUp func(goja.Value) bool) *Tracker {
	if recorder == nil {
		return nil
	}
	t := &Tracker{ids: map[id]*goja.Object{}}
	t.heap = heap{Recorder: recorder, runtime: runtime, giveUp: giveUp, natives: &t.natives, objects: map[*goja.Object]*object{}}
	t.loans = loans{Recorder: recorder, isMadeUp: isMadeUp}
	t.natives = natives{heap: &t.heap, loans: &t.loans}
	places := accesses{heap: &t.heap, loans: &t.loans, variables: map[gojax.Variable]*variable{}}
	gojax.SetWatcher(runtime, &watcher{heap: &t.heap, loans: &t.loans, natives: &t.natives, accesses: places})
	return t
}

// Footprint is for the cells of the engine's own state. It is nil if the tracker is.
func (t *Tracker) Footprint() *footprint.Recorder {
	if t == nil {
		return nil
	}
	return t.heap.Recorder
}

// Read notes a read of some values, and of all that they hold.
func (t *Tracker) Read(values ...goja.Value) { t.readAll(values, deep) }

// ReadOwn notes a read of the properties, entries or bytes of some values, which covers converting or iterating them.
func (t *Tracker) ReadOwn(values ...goja.Value) { t.readAll(values, shallow) }

func (t *Tracker) readAll(values []goja.Value, reach reach) {
	for i := 0; t != nil && i < len(values); i++ {
		t.heap.read(values[i], reach)
	}
}

// ReadProperty notes a read of one property, which may be inherited.
func (t *Tracker) ReadProperty(object *goja.Object, name string) {
	if t != nil {
		t.heap.readProperty(object, named(name))
	}
}

// ReadSymbol is ReadProperty for such a key.
func (t *Tracker) ReadSymbol(object *goja.Object, symbol *goja.Symbol) {
	if t != nil {
		t.heap.readProperty(object, symbolic(symbol))
	}
}

// Write notes a change to the properties, entries or bytes of a value.
func (t *Tracker) Write(value goja.Value) {
	if t != nil {
		t.heap.write(value)
	}
}

// WriteProperty notes that one property is defined.
func (t *Tracker) WriteProperty(object *goja.Object, name string) {
	if t != nil {
		t.heap.define(object, named(name))
	}
}

// Trust says that a function notes all that it touches. So do the traps of a proxy or a dynamic object, but for the
// properties that code names, which are noted as if they were ordinary ones.
func (t *Tracker) Trust(value goja.Value) {
	if object, ok := value.(*goja.Object); ok && t != nil {
		o := t.heap.of(object)
		o.isTrusted, o.effect = true, unnoted
	}
}

// Settle says that an object hardly ever changes. A change then touches everything, so a read needs no note.
func (t *Tracker) Settle(object *goja.Object) {
	if t != nil {
		t.heap.of(object).isSettled = true
	}
}

// Guard is told of a value that Go may call. If it is written in Go, it touches everything until it is accounted for.
func (t *Tracker) Guard(function goja.Value) {
	if t != nil {
		t.heap.see(function)
	}
}

// IgnoreResult comes just after Go has called a function, and says that it makes no use of an integer that the snippet's
// own code has returned. So "() => count++" only adds to a counter.
func (t *Tracker) IgnoreResult(result goja.Value) {
	if t != nil {
		if returned := t.loans.takeReturned(result); returned.cell != nil && !t.loans.isFromLibrary {
			t.loans.Repay(returned.Loan)
		}
	}
}

// Waiver stands for a counter's value that has been put where nothing may ever look. The zero value stands for any other.
type Waiver struct{ site footprint.Site }

// Waive is IgnoreResult for a result that is kept. Claim must come before any use of that.
func (t *Tracker) Waive(result goja.Value) Waiver {
	if t == nil {
		return Waiver{}
	}
	returned := t.loans.takeReturned(result)
	if returned.cell == nil || t.heap.Ordered[t.heap.site] {
		return Waiver{}
	}
	t.loans.Repay(returned.Loan)
	return Waiver{t.heap.site}
}

// Claim has the runs made again, with no waiver for what that place in the code returns.
func (t *Tracker) Claim(waiver Waiver) {
	if waiver != (Waiver{}) {
		t.heap.Ordered[waiver.site] = true
	}
}

// Unnoted runs something whose effects are the same whichever event comes to it first, such as loading a library.
func (t *Tracker) Unnoted(setUp func()) {
	if t != nil {
		t.heap.Paused++
		defer func() { t.heap.Paused-- }()
	}
	setUp()
}
