package search

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"evloop/engine/internal/timeline"
)

// Flipping one decision at a time reaches an order in which one callback is overtaken by many only after all the
// orders that are nearer. A sample goes there at once: it makes a few durations extreme, and leaves the rest typical.
// That is the idea of PCT (Burckhardt et al., 2010), with the choices of a run in place of its steps.

// sampler deals out samples, in an order that depends on nothing but the typical run.
type sampler struct {
	// singles are the nudges that have not been tried alone yet, the widest range first.
	singles []timeline.Nudge
	choices int
	jitter  time.Duration
	random  *rand.Rand
	dealt   int
	typical *Run
	// usual holds the typical run's decisions, in words. Samples are worded side by side.
	usual func() map[string]bool
}

func newSampler(typical *Run, jitter time.Duration) *sampler {
	widths := typical.Timeline.Widths()
	s := &sampler{choices: len(widths), jitter: jitter, random: rand.New(rand.NewPCG(1, 1)), typical: typical}
	for choice, width := range widths {
		if jitter > 0 {
			s.singles = append(s.singles, timeline.Nudge{Choice: choice, To: timeline.Beyond, Amount: int64(jitter)})
		}
		if width > 0 {
			s.singles = append(s.singles, timeline.Nudge{Choice: choice, To: timeline.Most}, timeline.Nudge{Choice: choice, To: timeline.Least})
		}
	}
	slices.SortStableFunc(s.singles, func(a, b timeline.Nudge) int {
		return cmp.Or(cmp.Compare(widths[b.Choice], widths[a.Choice]), cmp.Compare(a.To, b.To))
	})
	s.usual = sync.OnceValue(func() map[string]bool {
		usual := map[string]bool{}
		for _, decision := range typical.Timeline.Trail.Decisions {
			usual[decision.Question.Answer(decision.Taken)] = true
		}
		return usual
	})
	return s
}

// next takes turns between one nudge alone, while any is left, and two or three at random.
func (s *sampler) next() *branch {
	b := &branch{parent: &branch{}}
	if s.dealt++; s.dealt%2 == 1 && len(s.singles) > 0 {
		b.nudges, s.singles = s.singles[:1], s.singles[1:]
		return b
	}
	stall := int64(s.jitter)
	for range 2 + s.random.IntN(2) {
		nudge := timeline.Nudge{Choice: s.random.IntN(s.choices), To: timeline.Part(s.random.IntN(int(timeline.Within) + 1)), Amount: s.random.Int64()}
		if nudge.To == timeline.Beyond {
			nudge.Amount, stall = stall, 0
		}
		b.nudges = append(b.nudges, nudge)
	}
	slices.SortStableFunc(b.nudges, func(a, b timeline.Nudge) int { return a.Choice - b.Choice })
	b.nudges = slices.CompactFunc(b.nudges, func(a, b timeline.Nudge) bool { return a.Choice == b.Choice })
	return b
}

// departures words the first few decisions of a sample that the typical run does not have.
func (s *sampler) departures(r *Run) (words []string) {
	const most = 3
	typical, hasLeft := s.typical.Timeline.Trail.Decisions, false
	for i, decision := range r.Timeline.Trail.Decisions {
		isFirst := !hasLeft && (i == len(typical) || decision.Taken != typical[i].Taken)
		if hasLeft = hasLeft || isFirst; !hasLeft {
			continue
		}
		if answer := decision.Question.Answer(decision.Taken); (isFirst || !s.usual()[answer]) && !slices.Contains(words, answer) {
			if words = append(words, answer); len(words) == most {
				break
			}
		}
	}
	return words
}

func (s *search) runNudged(nudges []timeline.Nudge) *Run {
	spec := s.base
	spec.Nudges = nudges
	return s.program.runAudited(spec)
}

// reduced drops each nudge that a sample's outcome does not need, so that its explanation has only what matters. That
// takes a run for each, and so is done only for the outcomes that a reader sees: the first few, and the first failure.
func (s *search) reduced(b *branch, r *Run) *Run {
	const mostReduced = 8
	printed := r.attributedHash()
	if len(b.nudges) < 2 || s.postponed.printed[printed] {
		return r
	}
	hasFailed := func(m *member) bool { return m.Exit != 0 }
	if len(s.outcomes.list) >= mostReduced && (r.Result.Exit == 0 || slices.ContainsFunc(s.outcomes.list, hasFailed)) {
		return r
	}
	for i := len(b.nudges) - 1; i >= 0 && len(b.nudges) > 1; i-- {
		fewer := slices.Delete(slices.Clone(b.nudges), i, i+1)
		simpler := s.runNudged(fewer)
		if s.spent += simpler.effort(); simpler.attributedHash() == printed && simpler.Result.Status == r.Result.Status && simpler.Supposed == r.Supposed && simpler.Doubt == r.Doubt {
			r, b.nudges = simpler, fewer
			b.words, b.stall = s.sampler.departures(r), r.Timeline.Trail.Stall()
		}
	}
	return r
}
