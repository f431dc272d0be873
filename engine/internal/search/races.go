package search

import (
	"evloop/engine/internal/rivals"
)

// raceNamer gives outcomes the two callbacks that set each apart from a first run.
type raceNamer struct {
	program *Program
	first   func() Spec
	// logs holds those of the first run by whether its code is audited. Two logs can be compared only if that is the same.
	logs map[bool]*rivals.Log
}

// newRaceNamer returns nil unless races are to be named. That takes one more run for each outcome.
func (e *Explorer) newRaceNamer(bounds Bounds, first func() Spec) *raceNamer {
	if !bounds.NamesRaces || e.First.effort() > quickEffort {
		return nil
	}
	return &raceNamer{e.program, first, map[bool]*rivals.Log{}}
}

func (n *raceNamer) logOf(spec Spec, isAudited bool) *rivals.Log {
	spec.Accesses, spec.IsAudited, spec.VariesDraws = rivals.NewLog(), isAudited, spec.VariesDraws && spec.IsAudited
	n.program.Run(spec)
	return spec.Accesses
}

// shown accepts nil.
func (n *raceNamer) shown(m *member) *Outcome {
	if n != nil && !m.isRaceNamed {
		isAudited := n.first().IsAudited || m.replay.IsAudited
		if n.logs[isAudited] == nil {
			n.logs[isAudited] = n.logOf(n.first(), isAudited)
		}
		m.Race, m.isRaceNamed = rivals.Explain(n.logs[isAudited], n.logOf(m.replay, isAudited)), true
	}
	return m.shown()
}

// replay is the spec of a run that is the same as this one.
func (r *Run) replay() Spec {
	return Spec{IsIdeal: r.IsIdeal, Plan: r.Timeline.Taken, IsAudited: r.IsAudited, VariesDraws: r.VariesDraws}
}
