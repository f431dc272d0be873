package madeup

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// Tags remembers the quantities of a run's numbers. A number that loses its tag, as by becoming text, is only doubted sooner.
// A nil *Tags remembers nothing.
type Tags struct {
	quantities map[gojax.Address]*Quantity
	// newer and older are those made in the last two rounds of a wait.
	newer, older []gojax.Address
	inWait       bool
}

// mostTags bounds the memory of a run that makes up numbers in a loop.
const mostTags = 200_000

// NewTags returns an empty table.
func NewTags() *Tags { return &Tags{quantities: map[gojax.Address]*Quantity{}} }

// Tag returns a number that stands for a quantity.
func (t *Tags) Tag(number goja.Value, q *Quantity) goja.Value {
	if t == nil || q == nil || len(t.quantities) >= mostTags {
		return number
	}
	number = gojax.Apart(number)
	address := gojax.AddressOf(number)
	if t.quantities[address] = q; t.inWait {
		t.newer = append(t.newer, address)
	}
	return number
}

// Of returns nil for a value without a tag.
func (t *Tags) Of(value goja.Value) *Quantity {
	if t == nil {
		return nil
	}
	return t.quantities[gojax.AddressOf(value)]
}

// NextRound forgets the readings of a busy-wait's earlier iterations.
func (t *Tags) NextRound() {
	if t == nil {
		return
	}
	for _, address := range t.older {
		delete(t.quantities, address)
	}
	t.older, t.newer, t.inWait = t.newer, t.older[:0], true
}

// EndRounds keeps the last readings.
func (t *Tags) EndRounds() {
	if t != nil {
		t.older, t.newer, t.inWait = t.older[:0], t.newer[:0], false
	}
}
