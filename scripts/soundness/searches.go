package main

import (
	"slices"
	"sort"
	"strings"
	"time"

	"evloop/engine"
)

// searches keeps what one program's explorations found, by jitter.
type searches struct {
	explorer *engine.Explorer
	found    map[time.Duration]engine.Exploration
}

func (s searches) with(jitter time.Duration) engine.Exploration {
	if _, ok := s.found[jitter]; !ok {
		s.found[jitter] = s.explorer.Explore(engine.Bounds{Jitter: jitter})
	}
	return s.found[jitter]
}

func (s searches) lists(order string, jitter time.Duration) bool {
	return slices.ContainsFunc(s.with(jitter).Outcomes, func(o engine.Outcome) bool { return strings.Join(o.Output, " ") == order })
}

// leastJitter doubles from the usual jitter before it bisects, as a search with much jitter is slow.
func (s searches) leastJitter(order string, usual, most time.Duration) (time.Duration, bool) {
	tooLittle, enough := usual, usual
	for !s.lists(order, enough) {
		if enough >= most {
			return 0, false
		}
		tooLittle, enough = enough, min(2*enough, most)
	}
	spare := sort.Search(int((enough - tooLittle).Milliseconds()), func(n int) bool {
		return !s.lists(order, enough-time.Duration(n+1)*time.Millisecond)
	})
	return enough - time.Duration(spare)*time.Millisecond, true
}
