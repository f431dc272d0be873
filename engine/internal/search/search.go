package search

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"evloop/engine/internal/timeline"
)

// search re-runs a snippet once for each way that its decisions can go. A run is expanded only at the
// decisions after the one that made it, so no way is run twice, and fewer deviations come first.
type search struct {
	program *Program
	base    Spec
	bounds  Bounds
	// enough is told of each run, and ends the search early.
	enough func(*Run) bool
	// effort, if not 0, bounds the work of all runs together.
	effort int64

	outcomes  outcomeSet
	postponed postponed
	queue     []*branch
	sampler   *sampler
	// proof is nil unless the search mayProve.
	mayProve  bool
	proof     *proof
	schedules int
	spent     int64
	// jobs names the heavy work on the fast path that has been paid for.
	jobs map[uint64]bool
	// shortfall is the first reason why outcomes may be missing.
	shortfall string
	// nearMisses are the decisions that the shortest stalls beyond the jitter might change.
	nearMisses []nearMiss
	// supposed holds a run for each outcome that has come by a way which may not be real.
	supposed   []*Run
	isSupposed map[uint64]bool
}

func newSearch(program *Program, base Spec, bounds Bounds) *search {
	base.KeepsTrail = true
	return &search{
		program: program, base: base, bounds: bounds.normal(), outcomes: outcomeSet{program: program, ignoresPage: bounds.IgnoresPage},
		jobs: map[uint64]bool{}, isSupposed: map[uint64]bool{},
	}
}

func (s *search) runPlan(plan timeline.Plan) *Run {
	spec := s.base
	spec.Plan = plan
	return s.program.runAudited(spec)
}

func (s *search) exploreFrom(typical *Run) {
	defer s.noteIfCancelled()
	root := &branch{}
	typical = s.auditedTypical(typical)
	s.base.IsAudited = typical.IsAudited
	if s.sampler = newSampler(typical, s.bounds.Jitter); s.mayProve {
		s.proof = newProof(s, typical)
	}
	for goesOn := s.accept(root, s.expand(root, typical)); goesOn; {
		if s.isProved() {
			return
		}
		round := s.nextRound()
		if len(round) == 0 || s.isSpent() {
			if len(round)+len(s.queue) > 0 {
				s.giveUp()
			} else if !s.bounds.Sample {
				s.auditPostponed()
				s.weighSupposed()
			}
			return
		}
		goesOn = s.runRound(round)
	}
}

// nextRound depends on nothing but the results so far, so the number of cores changes nothing. Once more schedules are
// known than may be run, the search cannot be complete, and every second one is a sample.
func (s *search) nextRound() (round []*branch) {
	const smallest, largest = 8, 128
	room := s.bounds.MaxSchedules - s.schedules
	samples := (s.bounds.Sample || len(s.queue) > room) && s.sampler.choices > 0 && s.sampler.typical.Result.Status.IsAnswer()
	for len(round) < min(room, smallest+s.schedules/4, largest) {
		switch {
		case samples && (s.bounds.Sample || len(round)%2 == 1):
			round = append(round, s.sampler.next())
		case len(s.queue) > 0:
			round, s.queue = append(round, s.queue[0]), s.queue[1:]
		default:
			return round
		}
	}
	return round
}

// runRound runs branches side by side, and accepts each as soon as it and those before it are done.
// It returns false when the search is over.
func (s *search) runRound(round []*branch) bool {
	results := make([]chan expansion, len(round))
	for i := range results {
		results[i] = make(chan expansion, 1)
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	defer workers.Wait()
	defer next.Store(int64(len(round)))
	for range min(runtime.GOMAXPROCS(0), len(round)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(round)); i = next.Add(1) - 1 {
				results[i] <- s.follow(round[i])
			}
		})
	}
	for i, b := range round {
		if s.isSpent() {
			s.giveUp()
			return true
		}
		if done := <-results[i]; s.program.Context.Err() != nil || !s.accept(b, done) {
			return false
		}
	}
	return true
}

func (s *search) isSpent() bool { return s.effort > 0 && s.spent > s.effort }

// noteIfCancelled overrides other reasons, since a cancelled run or audit gives a false one.
func (s *search) noteIfCancelled() {
	if s.program.Context.Err() != nil {
		s.shortfall, s.outcomes.doubt = cancelled, ""
	}
}

const cancelled = "the search was cancelled"

func (s *search) giveUp() {
	reason := fmt.Sprintf("the search stopped after %d schedules (--max-schedules)", s.schedules)
	if s.schedules < s.bounds.MaxSchedules {
		reason = fmt.Sprintf("the snippet does too much work to try more than %d of its schedules here", s.schedules)
	}
	s.shortfall = cmp.Or(s.shortfall, reason)
}

// accept returns false when the search is over.
func (s *search) accept(b *branch, done expansion) bool {
	if done.panicked != nil {
		panic(done.panicked)
	}
	s.schedules++
	s.spent += done.work
	if effort := s.newJobs(done.run); b.parent != nil {
		s.spent, done.run.Totals.FastJobs = s.spent+effort, nil
	}
	s.shortfall, b.plan = cmp.Or(s.shortfall, done.shortfall), nil
	if done.run.Result.Status.IsAnswer() || b.parent == nil {
		known := max(len(s.outcomes.list), 1)
		if s.record(s.reduced(b, done.run), b); s.program.Context.Err() != nil {
			s.outcomes.list = s.outcomes.list[:min(known, len(s.outcomes.list))] // Its audit may have been cut short, and have missed a mark.
			return false
		}
		s.spent, s.outcomes.effort = s.spent+s.outcomes.effort, 0
	}
	s.noteNearMisses(done)
	for _, child := range done.children {
		child.frugal = s.shortfall != "" || s.spent > youngEffort
	}
	// Schedules that need no stall come first, as they are the likelier ones.
	slices.SortStableFunc(done.children, func(a, b *branch) int { return cmp.Compare(a.stall, b.stall) })
	// One more than can be run is enough to know that the search is incomplete.
	room := max(s.bounds.MaxSchedules+1-s.schedules-len(s.queue), 0)
	s.queue = append(s.queue, done.children[:min(room, len(done.children))]...)
	return !s.outcomes.hasTiedDraw && (s.enough == nil || done.run.Supposed != "" || !s.enough(done.run))
}

// newJobs returns the effort of the jobs that no earlier run of a search has done, and notes them. Whether the memo
// really held them depends on other goroutines, and must not decide where a search ends.
func (s *search) newJobs(r *Run) (effort int64) {
	for job, cost := range r.Totals.FastJobs {
		if !s.jobs[job] {
			s.jobs[job], effort = true, effort+cost
		}
	}
	return effort
}
