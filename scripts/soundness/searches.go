package main

import (
	"sort"
	"time"

	"evloop/engine"
	"evloop/scripts/racy"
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

func (s searches) lists(output string, jitter time.Duration) bool {
	return racy.Lists(s.with(jitter).Outcomes, racy.Lines(output))
}

// leastJitter is 0 if the most is too little. It doubles before it bisects, as a search with much jitter is slow.
func (s searches) leastJitter(output string, usual, most time.Duration) time.Duration {
	tooLittle, enough := usual, usual
	for !s.lists(output, enough) {
		if enough >= most {
			return 0
		}
		tooLittle, enough = enough, min(2*enough, most)
	}
	spare := sort.Search(int((enough - tooLittle).Milliseconds()), func(n int) bool {
		return !s.lists(output, enough-time.Duration(n+1)*time.Millisecond)
	})
	return enough - time.Duration(spare)*time.Millisecond
}
