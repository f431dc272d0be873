package engine

// A reading that is rounded before it is printed or tested looks the same in the other worlds of an audit.
// If any run shows it otherwise, the slowest or the fastest does.

// extreme is a run in which every duration is at one end of its range.
type extreme bool

const (
	fastest extreme = false
	slowest extreme = true
)

func (e extreme) draw(least, most int64, isDuration bool) int64 {
	if isDuration && e == slowest {
		return most
	}
	return least
}

func (e extreme) choice() string {
	if e == slowest {
		return "everything took as long as it may, which the snippet saw on the clock"
	}
	return "everything was as quick as it may be, which the snippet saw on the clock"
}

// tryExtremes ends a search in which a run has read the clock.
func (s *search) tryExtremes() {
	for _, e := range []extreme{slowest, fastest} {
		if s.effort > 0 && s.spent > s.effort {
			s.giveUp()
			return
		}
		t := s.base
		t.draw = e.draw
		r := t.inSearch()
		if !s.accept(&branch{parent: &branch{}, choice: e.choice()}, expansion{run: r, work: r.effort(), shortfall: r.shortfall()}) {
			return
		}
	}
}

// shortfall is why a run that is not the typical one leaves a search incomplete, if it does.
func (r *run) shortfall() string {
	if r.result.Status.answered() {
		return ""
	}
	return "on another schedule, " + r.result.Cause
}
