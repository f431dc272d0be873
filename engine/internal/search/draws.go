package search

import (
	"cmp"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/trace"
)

// A search gives a random delay any value in its range, while the code goes on holding the number that the seed gave.
// That is a real run only if nothing else is done with the number. Once a run shows that one is tied to something else,
// the search starts again with every delay as the seed gives it, and the audit then raises its doubt.

// explore takes the typical run if that has been made already.
func (s *search) explore(typical *Run) {
	if typical == nil {
		typical = s.program.run(s.base)
	}
	s.base.VariesDraws = true
	if s.exploreFrom(typical); !s.outcomes.hasTiedDraw {
		return
	}
	// The outcomes that are listed have each been audited, and stay.
	if len(s.outcomes.list) == 0 {
		s.outcomes, s.schedules, s.spent = outcomeSet{program: s.program, ignoresPage: s.outcomes.ignoresPage}, 0, 0
	}
	s.base.VariesDraws, s.outcomes.hasTiedDraw = false, false
	s.queue, s.supposed, s.nearMisses, s.shortfall, s.postponed = nil, nil, nil, "", postponed{}
	s.exploreFrom(typical)
}

// auditedTypical returns the typical run as the search needs it.
func (s *search) auditedTypical(typical *Run) *Run {
	if s.effort > 0 && typical.auditEffort() > s.effort && typical.HoldsMadeUp {
		s.base.VariesDraws = false
		return typical.unaudited()
	}
	if !typical.MadeUp.Has(madeup.Chance) {
		return s.program.audited(typical)
	}
	anew := *typical
	anew.IsAudited, anew.VariesDraws = false, s.base.VariesDraws
	r := s.program.audited(&anew)
	// A host may order equal delays otherwise once they have ranges, and the typical order must be the seed's.
	s.outcomes.hasTiedDraw = len(r.DelayDraws) > 0 && r.StepsHash != typical.StepsHash
	return r
}

// hasTiedDraw reports whether a number behind a delay is also printed or looked at.
func (found *audit) hasTiedDraw() bool {
	r := found.run
	if len(r.DelayDraws) == 0 || found.doubt == "" && len(found.byOthers.Lines()) == 0 {
		return false
	}
	alone, marks := audit{program: found.program, run: r, draws: r.DelayDraws}, madeup.NewMarks(r.text())
	alone.vary(madeup.Only(madeup.Chance), &marks)
	found.effort += alone.effort
	return alone.doubt != "" || len(marks.Lines()) > 0
}

// record adds a run's outcome, unless that may be no real one.
func (s *search) record(r *Run, b *branch) {
	switch {
	case r.Result.Status == trace.Stopped && len(r.DelayDraws) > 0:
		// Shorter delays might fit more in, so the draws are as good as tied to the end of the run.
		s.outcomes.hasTiedDraw = true
	case r.Supposed != "":
		if key := fingerprint.Mix(r.attributedHash(), r.Looks.Hash); !s.isSupposed[key] {
			s.isSupposed[key], s.supposed = true, append(s.supposed, r)
		}
	case !s.postpones(r):
		s.outcomes.add(r, b)
	}
}

// weighSupposed ends a search. An outcome that only a supposed run has is not listed, but cannot be ruled out.
func (s *search) weighSupposed() {
	for _, r := range s.supposed {
		known := len(s.outcomes.list)
		if s.outcomes.add(r, &branch{}); len(s.outcomes.list) > known {
			s.outcomes.list, s.outcomes.doubt = s.outcomes.list[:known], cmp.Or(s.outcomes.doubt, r.Supposed)
			return
		}
	}
}
