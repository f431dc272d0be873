package loose

import "time"

// Endless stands for a time that has no bound.
const Endless = 100_000 * time.Hour

// span bounds when an event is ready, as sums along the chain of offers that led to it. They hold in every order of the
// other events, which can only make it late.
type span struct {
	parent      *span
	depth       int
	least, most time.Duration
	// worked is the work of the chain up to the offer. Whatever is offered later cannot be held up by it.
	worked time.Duration
}

func (s *span) extend(offer Offer) span {
	return span{s, s.depth + 1, min(s.least+offer.Least, Endless), min(s.most+min(offer.Most, Endless), Endless), s.worked + offer.Worked}
}

// cover makes a span wait for a descendant of its parent too.
func (s *span) cover(other *span) {
	s.least, s.most = max(s.least, other.least), max(s.most, other.most)
}

// precedes reports whether one event is sure to be over before another is ready.
func (s *span) precedes(other *span, lateness time.Duration) bool {
	return other.least > s.least && s.leastGap(other, lateness) > 0
}

// leastGap bounds the time from the end of one event to the start of another. Both count from where their chains part.
func (s *span) leastGap(other *span, lateness time.Duration) time.Duration {
	if s.most == Endless || lateness == Endless {
		return -Endless
	}
	a, b := s.partingFrom(other)
	shared := a
	if a != b {
		shared = a.parent
	}
	return other.least - shared.least - (s.most - shared.most) - max(lateness-min(a.worked, b.worked), 0)
}

// partingFrom returns the first link of each chain that the other lacks or, if one chain holds the other, the end of that twice.
func (s *span) partingFrom(other *span) (a, b *span) {
	a, b = s, other
	for a.depth > b.depth {
		a = a.parent
	}
	for b.depth > a.depth {
		b = b.parent
	}
	for a.parent != b.parent {
		a, b = a.parent, b.parent
	}
	return a, b
}
