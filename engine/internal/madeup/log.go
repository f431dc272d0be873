package madeup

import "math"

// Look is one thing that a run's code examined, as two hashes.
type Look struct {
	// Seen is the values, and Did what the code made of them.
	Seen, Did uint64
}

// Log records a run's looks, or holds them against those of the run that is being audited.
type Log struct {
	looks       []Look
	derivations []Derivation
	// IDs is nil until a key has been looked at.
	IDs IDs
	// reference and next are set in another world.
	reference *Log
	next      int
	// count is of all looks. Beyond mostLooks, many make one entry.
	count   int
	pending Look
	// distinct holds the looks of a busy-wait, whose number is made up.
	distinct map[Look]bool
}

const (
	mostLooks, laterBatch = 200_000, 4096
	mostDistinct          = 100_000
)

// Against returns an empty log that compares itself with this one.
func (l *Log) Against() *Log { return &Log{reference: l} }

// Difference is how a look departs from the reference's.
type Difference int

// The differences.
const (
	Same Difference = iota
	// SawOtherwise leaves the run on the same path, though another value might not.
	SawOtherwise
	WentOtherwise
)

// Add takes the next look. In a busy-wait it takes each only once.
func (l *Log) Add(look Look, inBusyWait bool) Difference {
	switch {
	case !inBusyWait:
		l.distinct = nil
	case l.distinct[look]:
		return Same
	case l.distinct == nil:
		l.distinct = map[Look]bool{look: true}
	case len(l.distinct) < mostDistinct:
		l.distinct[look] = true
	}
	l.pending = Look{Mix(l.pending.Seen, look.Seen), Mix(l.pending.Did, look.Did)}
	if l.count++; l.count > mostLooks && l.count%laterBatch != 0 {
		return Same
	}
	return l.flush()
}

// End follows the last look.
func (l *Log) End() Difference {
	l.pending.Did = Mix(l.pending.Did, math.MaxUint64)
	return l.flush()
}

// IsPastReference reports whether the last look came after all of the reference's.
func (l *Log) IsPastReference() bool { return l.next >= len(l.reference.looks) }

func (l *Log) flush() Difference {
	look := l.pending
	l.pending = Look{}
	if l.reference == nil {
		l.looks = append(l.looks, look)
		return Same
	}
	switch l.next++; {
	case l.next > len(l.reference.looks) || l.reference.looks[l.next-1].Did != look.Did:
		return WentOtherwise
	case l.reference.looks[l.next-1].Seen != look.Seen:
		return SawOtherwise
	}
	return Same
}

// Variation names the world in which a run makes up some kinds of value. The others are as shown.
type Variation struct {
	Kinds Set
	World World
	// Draws, if set, are the only random values that vary.
	Draws Draws
	// Reference is the log of the run that is being audited, and nil in that run itself.
	Reference          *Log
	IsReferenceStopped bool
	Coincidences       *Coincidences
}

// WorldOf returns the world of one kind.
func (v *Variation) WorldOf(kind Kind) World {
	if v.Kinds.Has(kind) {
		return v.World
	}
	return Shown
}

// ComparesLooks is false where the stack has another depth: runaway recursion then looks at more or less on its way.
// Whatever it does by the depth, it does otherwise at one of the extremes.
func (v *Variation) ComparesLooks() bool { return v.Kinds != Only(StackDepth) }
