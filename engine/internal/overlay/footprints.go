package overlay

import "evloop/engine/internal/footprint"

// In a loose run, a draft holds the calls of one request to a thread pool, from the event that makes them to the next
// event of that operation. No event can come in the middle of another, but a real request can come between two direct
// calls, which are those of a callback. So a view is told of an Overlap wherever a direct call races with a request.

// cells are what a loose run knows of a Subject.
type cells struct {
	state footprint.Cell
	// released has the end of a draft conflict with direct calls, so that some run makes those before it.
	released [manners]footprint.Cell
	// directAt is when the last direct call was made, on the count of store.directUses.
	directAt [manners]int
}

// Coarsen says that the draft's further calls stand for several each, and so count as direct.
func (d *Draft) Coarsen() { d.isCoarse = true }

func (t *Tree) isDirect() bool { return t.draft == nil || t.draft.isCoarse }

func (t *Tree) leaveFootprint(subject *Subject, manner Manner, name string) {
	if subject.cells == nil {
		subject.cells = &cells{}
	}
	switch manner {
	case Reads:
		t.footprint.Read(&subject.state)
	case Changes:
		t.footprint.Write(&subject.state)
	case addsTo:
		t.footprint.Add(&subject.state, 0)
	}
	for other := range manners {
		if !manner.isAtOddsWith(other) {
			continue
		}
		if t.isDirect() {
			t.footprint.Read(&subject.released[other])
		}
		// The request could have come before a call that was made while it waited.
		if t.draft != nil && subject.directAt[other] > t.draft.since {
			t.tell(Overlap{Name: name})
		}
	}
	if t.draft == nil {
		t.directUses++
		subject.directAt[manner] = t.directUses
	}
}

func (t *Tree) leaveFootprintOfEnd(u use) {
	if t.footprint != nil {
		t.footprint.Add(&u.subject.released[u.manner], 0)
	}
}
