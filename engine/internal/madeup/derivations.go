package madeup

import "evloop/engine/internal/snippet"

// A few worlds can agree by chance: no roll of a die among four may hit the one letter that differs. So a result that is
// the same in every world, although what it was computed from is not, is no fact either.

// Derivation is a call of a built-in, or an operation, as two hashes.
type Derivation struct{ From, Result uint64 }

const mostDerivations = 200_000

// Coincidences follows the derivations of one run through its other worlds.
type Coincidences struct {
	reference []Derivation
	next      int
	// places holds those whose inputs have differed in some world, and hasVaried those whose results have.
	places    map[int]snippet.Position
	hasVaried map[int]bool
}

// Derive records the next derivation of the run that may be audited.
func (l *Log) Derive(d Derivation) {
	if len(l.derivations) < mostDerivations {
		l.derivations = append(l.derivations, d)
	}
}

// NewCoincidences starts with the log of the run that is being audited.
func NewCoincidences(reference *Log) *Coincidences {
	return &Coincidences{reference: reference.derivations, places: map[int]snippet.Position{}, hasVaried: map[int]bool{}}
}

// NextWorld comes before the run in each.
func (c *Coincidences) NextWorld() { c.next = 0 }

// Compare takes the next derivation in another world.
func (c *Coincidences) Compare(d Derivation, here func() snippet.Position) {
	i := c.next
	if c.next++; i >= len(c.reference) {
		return
	}
	if _, known := c.places[i]; d.Result != c.reference[i].Result {
		c.hasVaried[i] = true
	} else if d.From != c.reference[i].From && !known && !c.hasVaried[i] {
		c.places[i] = here()
	}
}

// First returns the place of the earliest result that no world has changed, although its inputs did change.
func (c *Coincidences) First() (place snippet.Position, found bool) {
	first := len(c.reference)
	for i := range c.places {
		if !c.hasVaried[i] {
			first = min(first, i)
		}
	}
	place, found = c.places[first]
	return place, found
}
