package diagnose

import (
	"slices"
	"time"

	"evloop/engine/internal/sched"
	"evloop/engine/internal/trace"
)

// holdUp is a long stretch or a deep recursion, with every later one that the same lines caused.
type holdUp struct {
	thread *sched.Thread
	// culprits took the time. They are empty for a recursion that took little.
	culprits []culprit
	// recurs is the busiest line of the chain, if that was a recursion.
	recurs *link
	// took and chain, which is the steps that the time was spread over, are the most of any time that it happened.
	took  time.Duration
	chain int

	times   int
	victims []victim
	// unnamed counts the callbacks of further lines that were held up.
	unnamed int
	// ending is set if the run was cut short in the middle of it.
	ending  trace.Status
	endless bool
}

// victim is the callbacks of one line that were held up.
type victim struct {
	subject
	// step is the first of them, or 0 if they never ran.
	step, count int
	// late is the longest delay of a timer.
	late time.Duration
}

const mostVictims = 3

// holdUp sums up the stretch, and says until when it made others wait. It returns nil if no line is to blame.
func (m *monitor) holdUp() (h *holdUp, until time.Duration) {
	if m.endless != nil {
		return &holdUp{thread: m.thread, times: 1, culprits: []culprit{*m.endless}, endless: true}, m.last
	}
	h = &holdUp{thread: m.thread, times: 1, culprits: m.mainCulprits()}
	for _, c := range h.culprits {
		h.took, until = h.took+c.took, max(until, c.until)
		if c.spread {
			h.chain = m.drained
		}
	}
	total := m.last - m.began
	if h.took < total/2 {
		h.culprits = []culprit{{subject: subjectOf(m.first), step: m.firstStep}}
		h.took, until = total, m.last
	}
	if h.took < longBlock {
		h.culprits = nil
	}
	if m.depth >= deepChain {
		h.recurs, until = new(slices.MaxFunc(m.links, func(a, b link) int { return a.count - b.count })), m.last
	} else if h.culprits == nil {
		return nil, 0
	}
	return h, until
}

// merge returns the hold-up under which another is reported, or nil if there is no room for it.
func (f *Findings) merge(h *holdUp) *holdUp {
	if h == nil {
		return nil
	}
	if i := slices.IndexFunc(f.holdUps, h.sameCause); i >= 0 {
		known := f.holdUps[i]
		known.times, known.took, known.chain = known.times+1, max(known.took, h.took), max(known.chain, h.chain)
		if h.recurs != nil {
			known.recurs.count = max(known.recurs.count, h.recurs.count)
		}
		if known.culprits == nil {
			known.culprits = h.culprits
		}
		return known
	}
	if len(f.holdUps) == mostFindings {
		harmless := slices.IndexFunc(f.holdUps, func(known *holdUp) bool { return known.victims == nil })
		if harmless < 0 {
			return nil
		}
		f.holdUps = slices.Delete(f.holdUps, harmless, harmless+1)
	}
	f.holdUps = append(f.holdUps, h)
	return h
}

func (h *holdUp) sameCause(other *holdUp) bool {
	if h.thread != other.thread || h.endless != other.endless || (h.recurs == nil) != (other.recurs == nil) {
		return false
	}
	if h.recurs != nil {
		return h.recurs.at == other.recurs.at && h.recurs.queue == other.recurs.queue
	}
	return slices.EqualFunc(h.culprits, other.culprits, func(a, b culprit) bool { return a.subject == b.subject })
}

func (h *holdUp) addVictim(task *sched.Record, step int, late time.Duration) {
	who := subjectOf(task)
	i := slices.IndexFunc(h.victims, func(v victim) bool { return v.subject == who && (v.step == 0) == (step == 0) })
	if i < 0 {
		if i = len(h.victims); i == mostVictims {
			h.unnamed++
			return
		}
		h.victims = append(h.victims, victim{subject: who, step: step})
	}
	if h.victims[i].count++; task.IsTimed {
		h.victims[i].late = max(h.victims[i].late, late)
	}
}
