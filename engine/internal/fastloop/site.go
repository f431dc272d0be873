package fastloop

// These count iterations and calls on the slow path.
const (
	warmUp = 32
	// AttemptEffort is about what a hook takes, besides the work that it starts.
	AttemptEffort = 24
	// allowance lets a recursion climb from its small calls to its large ones.
	allowance   = 16 * AttemptEffort
	mostCredit  = sliceWork
	longestWait = 1 << 14
)

// site decides how often an agent tries a unit, so that code which keeps exiting is not slowed by the attempts.
type site struct {
	unit *Unit
	// wait is how many more times goja goes on alone, and lastWait is what that began at.
	wait, lastWait int64
	// credit is the time that the fast path has saved here.
	credit int64
}

func newSite(unit *Unit) *site {
	s := &site{unit: unit, wait: warmUp, credit: allowance}
	if unit != nil && unit.isUnconditional() && !unit.body.has(exitNode) {
		s.wait = 0 // It may be endless, and each iteration long.
	}
	return s
}

func (s *site) learn(done, undone int64) {
	gain := done - undone/speedUp - AttemptEffort
	if gain > allowance {
		s.lastWait = 0
	}
	if s.credit = min(s.credit+gain, mostCredit); s.credit < 0 {
		s.lastWait = min(max(2*s.lastWait, warmUp), longestWait)
		s.wait, s.credit = s.lastWait, allowance
	}
}
