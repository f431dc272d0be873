package diagnose

import (
	"cmp"
	"slices"
	"time"

	"evloop/engine/internal/snippet"
)

// profile says which lines took a stretch's time. It samples the stack as the virtual clock advances.
type profile struct {
	culprits []culprit
	// latest is the index of the culprit that took the time up to blamedUntil.
	latest                  int
	blamedUntil, nextSample time.Duration
	// skipped counts the calls that a sample has let pass, in the hope of meeting the loop that makes them.
	skipped int
	endless *culprit
}

type culprit struct {
	subject
	// detail is the host's name for a cost.
	detail      string
	step        int
	took, until time.Duration
	// spread says that it was met in several steps.
	spread bool
}

const (
	// A stretch is sampled each millisecond, and less often as it grows, so that an hour takes few samples.
	leastSampleGap = time.Millisecond
	sampleGrowth   = 64
	mostSkipped    = 64
)

func (m *monitor) scheduleSample() {
	m.nextSample = m.blamedUntil + max(leastSampleGap, (m.blamedUntil-m.began)/sampleGrowth)
}

// Computes takes a sample if one is due.
func (m *monitor) Computes(until time.Duration) {
	if until < m.nextSample {
		return
	}
	activity := m.code.Activity()
	if activity == snippet.NoFrame {
		return
	}
	if m.skipped++; activity == snippet.EnteringFunction && m.skipped < mostSkipped {
		return
	}
	who := subject{"the function", m.code.Position()}
	switch busy := (subject{"the busy-wait", who.at}); {
	case activity == snippet.BusyWaiting || slices.ContainsFunc(m.culprits, func(c culprit) bool { return c.subject == busy }):
		who = busy
	case activity == snippet.Iterating || m.code.HasLoop(who.at):
		who.noun = "the loop"
	case activity == snippet.InBuiltIn:
		who.noun = "the call"
	}
	m.blame(who, "", until)
}

// LoopsForGood is told of a loop that is known never to end, and so is not run.
func (m *monitor) LoopsForGood() {
	m.endless = &culprit{subject: subject{"the loop", m.code.Position()}, step: m.thread.Tasks.LastStep()}
}

func (m *monitor) Spends(cost string, until time.Duration) { m.blameCall("the call", cost, until) }

// blameCall is told before a host's call takes the clock to an instant.
func (m *monitor) blameCall(noun, detail string, until time.Duration) {
	if until < m.nextSample {
		return
	}
	if until-m.now() >= leastSampleGap {
		m.blameRest(m.now())
	}
	m.blame(subject{noun, m.code.Position()}, detail, until)
}

func (m *monitor) blame(who subject, detail string, until time.Duration) {
	if stop := m.thread.Run.Until; stop > 0 {
		until = min(until, stop)
	}
	i := slices.IndexFunc(m.culprits, func(c culprit) bool { return c.subject == who })
	if i < 0 {
		if i = len(m.culprits); i == mostTallied {
			i = slices.Index(m.culprits, slices.MinFunc(m.culprits, byTime))
			m.culprits[i] = culprit{}
		} else {
			m.culprits = append(m.culprits, culprit{})
		}
		m.culprits[i].subject, m.culprits[i].step = who, m.thread.Tasks.LastStep()
	}
	c := &m.culprits[i]
	m.latest, m.skipped, c.detail, c.spread = i, 0, detail, c.step != m.thread.Tasks.LastStep()
	m.blameRest(until)
	m.scheduleSample()
}

// blameRest gives the time since the last sample to the line that the sample found.
func (m *monitor) blameRest(until time.Duration) {
	if len(m.culprits) > 0 && until > m.blamedUntil {
		c := &m.culprits[m.latest]
		c.took, c.until = c.took+until-m.blamedUntil, until
	}
	m.blamedUntil = max(m.blamedUntil, until)
}

func byTime(a, b culprit) int { return cmp.Compare(a.took, b.took) }

// mainCulprits returns the few lines that took most of the time, in the order in which they began.
func (m *monitor) mainCulprits() []culprit {
	const leastShare = 5
	total := m.last - m.began
	return slices.DeleteFunc(slices.Clone(m.culprits), func(c culprit) bool { return c.took < total/leastShare })
}
