package search

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/loose"
	"evloop/engine/internal/sched"
)

// proof gathers the outcomes of loose runs, which include every real one. See package loose. Once the search has a real
// run for each of them, it is complete, however many schedules it has left.
type proof struct {
	program *Program
	base    Spec
	bounds  Bounds
	// mostWork bounds each run.
	mostWork int64

	reducer  loose.Reducer
	possible outcomeSet
	// covered counts the first of those that the search has found.
	covered int
	// The runs so far rest on these two. One that needs more of either starts the proof again.
	lateness time.Duration
	ordered  map[footprint.Site]bool

	runs   int
	spent  int64
	isDone bool
	gaveUp string
}

const (
	// fewSchedules are quicker to try than to reason about.
	fewSchedules = 24
	// A proof may take this effort, and then a multiple of the search's.
	proofHeadStart, proofShare = quickEffort / 2, 2
	// runsPerSchedule bounds its runs by those that the search may make.
	runsPerSchedule = 2
)

func newProof(s *search, typical *Run) *proof {
	const spareWork, stepWork = 1 << 22, 1 << 12
	p := &proof{
		program: s.program, base: s.base, bounds: s.bounds, ordered: map[footprint.Site]bool{},
		mostWork: spareWork + 4*(typical.Totals.Iterations+typical.Totals.Fast+stepWork*int64(typical.Steps)),
	}
	if p.restart(); !typical.Result.Status.IsAnswer() {
		p.gaveUp = typical.Result.Cause
	}
	return p
}

func (p *proof) restart() {
	p.reducer, p.covered, p.possible = loose.Reducer{}, 0, outcomeSet{program: p.program, ignoresPage: p.bounds.IgnoresPage}
}

// isProved takes the proof further. That rests while it has an outcome that the search lacks, which may be no real one.
func (s *search) isProved() bool {
	p := s.proof
	if p == nil || s.outcomes.doubt != "" || s.shortfall == "" && (len(s.queue) == 0 || s.schedules+len(s.queue) <= fewSchedules) {
		return false
	}
	for p.gaveUp == "" && p.isCoveredBy(&s.outcomes) {
		if p.isDone {
			return s.acceptProof()
		}
		if p.spent > proofHeadStart+s.shareOfProof()*s.spent && len(s.queue) > 0 && !s.isSpent() || s.effort > 0 && p.spent > proofShare*s.effort {
			break
		}
		p.step()
	}
	return false
}

// shareOfProof is larger once nothing else can complete the search.
func (s *search) shareOfProof() int64 {
	if s.shortfall != "" || s.schedules+len(s.queue) > s.bounds.MaxSchedules {
		return 4 * proofShare
	}
	return proofShare
}

// acceptProof distrusts one that lacks a real outcome.
func (s *search) acceptProof() bool {
	p := s.proof
	if s.proof = nil; slices.ContainsFunc(s.outcomes.list, func(m *member) bool { return !p.possible.has(m) }) {
		return false
	}
	s.schedules, s.queue, s.shortfall = s.schedules+p.runs, nil, ""
	s.outcomes.assume(p.possible.assumed)
	return true
}

// step makes one run.
func (p *proof) step() {
	spec, script := p.base, p.reducer.Script()
	script.Lateness = min(p.lateness+p.bounds.Jitter+time.Millisecond, loose.Endless)
	spec.Loose = &sched.LooseRun{Script: script, Ordered: maps.Clone(p.ordered), MostWork: p.mostWork}
	r := p.program.runAudited(spec)
	p.runs, p.spent = p.runs+1, p.spent+r.effort()
	switch {
	case p.program.Context.Err() != nil:
		p.gaveUp = cancelled
	case p.runs > runsPerSchedule*p.bounds.MaxSchedules:
		p.gaveUp = "it takes too many runs"
	case r.Lateness > p.lateness || len(spec.Loose.Ordered) > len(p.ordered):
		p.lateness, p.ordered = max(p.lateness, min(r.Lateness+r.Lateness/8, loose.Endless)), spec.Loose.Ordered
		p.restart()
	case !r.Result.Status.IsAnswer():
		p.gaveUp = r.Result.Cause
	default:
		p.accept(r)
	}
}

func (p *proof) accept(r *Run) {
	progress := p.reducer.Accept(r.Events)
	if p.isDone = progress.IsDone; progress.IsStuck {
		p.gaveUp = "two events cannot be tried in the other order"
	}
	if progress.IsNew {
		p.possible.add(r, &branch{})
		p.spent, p.possible.effort = p.spent+p.possible.effort, 0
	}
	if p.gaveUp = cmp.Or(p.gaveUp, p.possible.doubt); p.possible.hasTiedDraw {
		p.gaveUp = "a random delay is used for something else too"
	}
}

// sameEvents asks for a loose run again, and is nil for any other.
func (r *Run) sameEvents() *sched.LooseRun {
	if r.Loose == nil {
		return nil
	}
	same := sched.LooseRun{Script: loose.Script{Lateness: r.Loose.Script.Lateness}, Ordered: maps.Clone(r.Loose.Ordered), MostWork: r.Loose.MostWork}
	for _, event := range r.Events {
		same.Script.Given = append(same.Script.Given, event.Name)
	}
	return &same
}

func (p *proof) isCoveredBy(found *outcomeSet) bool {
	for p.covered < len(p.possible.list) && found.has(p.possible.list[p.covered]) {
		p.covered++
	}
	return p.covered == len(p.possible.list)
}

func (s *outcomeSet) has(wanted *member) bool {
	return slices.ContainsFunc(s.list, func(known *member) bool {
		same := *known
		return same.absorbs(wanted)
	})
}
