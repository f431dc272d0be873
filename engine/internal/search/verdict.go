package search

// Certainty says whether an order is guaranteed.
type Certainty string

// The verdicts.
const (
	// Fixed: a complete search found one outcome.
	Fixed Certainty = "fixed"
	// TimingDependent: one outcome when code is free and nothing stalls, and others when it is slow.
	TimingDependent Certainty = "timing"
	// Race: several outcomes even when code is free.
	Race Certainty = "race"
	// Unknown: a search was cut short, or the outcome may depend on something that it does not cover, such as a made-up value.
	Unknown Certainty = "unknown"
)

// Verdict says whether a snippet can print in another order.
type Verdict struct {
	Certainty Certainty
	// Assumptions are what the runs took for granted. See Agent.Assume.
	Assumptions []string
	// Approximate is as in an Outcome, for the first run.
	Approximate []int
	// Reason says why it is Unknown.
	Reason string
	// Doubted means that the reason is one that no longer search would remove.
	Doubted bool
	// Other is an outcome that differs from the first run's, if one is known.
	Other *Outcome
	// Textbook is the outcome of free code, where the verdict is TimingDependent.
	Textbook *Outcome
	// Breach is an outcome that only a stall above the jitter brings about, where a Fixed order rests on a gap
	// between delays. Its Stall is the margin.
	Breach *Outcome
}

// quickEffort is about a second of work, which only a heavy snippet needs.
const quickEffort = 6_000_000

// Verdict judges the snippet with no more runs than it needs. It gives up early on a heavy snippet.
func (e *Explorer) Verdict(bounds Bounds) Verdict { return e.newJudge(bounds, nil).verdict() }

// judge gives a verdict from two searches: one of measured code, and one of free code.
type judge struct {
	explorer *Explorer
	bounds   Bounds
	// made is the search of Explore, or nil. It stands for the one of its timing.
	made *search
	// quick holds the others by whether code is free.
	quick map[bool]*search
	races *raceNamer
}

func (e *Explorer) newJudge(bounds Bounds, made *search) judge {
	// An exploration names the races of its outcomes instead.
	bounds.Sample, bounds.NamesRaces = false, bounds.NamesRaces && made == nil
	races := e.newRaceNamer(bounds, e.First.replay)
	return judge{e, bounds, made, map[bool]*search{}, races}
}

// search makes one that is missing, which ends at the second outcome and within a small effort.
func (j judge) search(isIdeal bool) *search {
	if j.made != nil && j.made.base.IsIdeal == isIdeal {
		return j.made
	}
	if j.quick[isIdeal] == nil {
		s := j.explorer.newSearch(isIdeal, j.bounds)
		s.effort, s.enough = quickEffort, func(*Run) bool { return len(s.outcomes.list) > 1 }
		j.explorer.carryOut(s)
		j.quick[isIdeal] = s
	}
	return j.quick[isIdeal]
}

func (j judge) verdict() Verdict {
	verdict := j.weigh()
	// A cancelled search has only true outcomes, so a race stands. Anything else rests on a search being complete.
	if j.explorer.program.Context.Err() != nil && verdict.Certainty != Race {
		return Verdict{Certainty: Unknown, Reason: cancelled}
	}
	return verdict
}

func (j judge) weigh() Verdict {
	e, made := j.explorer, j.made
	if !e.First.Result.Status.IsAnswer() {
		return Verdict{Certainty: Unknown, Reason: "the run did not end"}
	}
	const measured, ideal = false, true
	slow := j.search(measured)
	first := e.firstOutcome(slow)
	verdict := Verdict{Certainty: Unknown, Assumptions: slow.outcomes.assumed, Approximate: first.shown().Approximate}
	// Free code can do what measured code cannot, and a verdict must hold for every order that has been shown.
	freeCodeDiffers := e.First.IsIdeal && (slow.otherThan(first, nil) != nil || made != nil && len(made.outcomes.list) > 1)
	if len(slow.outcomes.list) == 1 && !freeCodeDiffers {
		if verdict.Reason = slow.whyIncomplete(); verdict.Reason == "" {
			verdict.Certainty, verdict.Breach = Fixed, slow.breach()
		}
		verdict.Doubted = slow.outcomes.doubt != ""
		return verdict
	}
	if verdict.Other = slow.otherThan(first, j.races); made == nil && e.First.effort() > quickEffort {
		verdict.Reason = "the snippet does too much work for a quick search"
		return verdict
	}
	free := j.search(ideal)
	if len(free.outcomes.list) > 1 {
		verdict.Certainty, verdict.Other = Race, free.otherThan(first, j.races)
	} else if verdict.Reason = free.whyIncomplete(); verdict.Reason == "" {
		verdict.Certainty, verdict.Textbook = TimingDependent, free.outcomes.list[0].shown()
	}
	return verdict
}

// firstOutcome is that of the first run, with its marks.
func (e *Explorer) firstOutcome(slow *search) *member {
	if e.typical != nil && !e.First.IsIdeal {
		first := &member{Outcome: slow.outcomes.list[0].Outcome}
		first.furthest = first
		return first
	}
	return (&outcomeSet{program: e.program, ignoresPage: slow.outcomes.ignoresPage}).add(e.program.audited(e.First), &branch{})
}

// otherThan returns nil if the search has found nothing else.
func (s *search) otherThan(first *member, races *raceNamer) *Outcome {
	for _, m := range s.outcomes.list {
		if same := *first; !same.absorbs(m) {
			return races.shown(m)
		}
	}
	return nil
}
