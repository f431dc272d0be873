package engine

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"evloop/engine/internal/lower"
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

func (w *watch) scheduleSample() {
	w.nextSample = w.blamedUntil + max(leastSampleGap, (w.blamedUntil-w.began)/sampleGrowth)
}

// sampleCode is told before JavaScript takes the clock past nextSample.
func (w *watch) sampleCode(until time.Duration) {
	a := w.agent
	if a.frames = a.realm.CaptureCallStack(1, a.frames[:0]); len(a.frames) == 0 {
		return
	}
	meter := a.frames[0].FuncName()
	if w.skipped++; meter == lower.Enter && w.skipped < mostSkipped {
		return
	}
	who := subject{"the function", lineOf(a.here())}
	switch busy := (subject{"the busy-wait", who.line}); {
	case meter == lower.Spin || slices.ContainsFunc(w.culprits, func(c culprit) bool { return c.subject == busy }):
		who = busy
	case a.frames[0].SrcName() == "<native>" && !strings.HasPrefix(meter, "%") && !w.hasLoop(who.line):
		who.noun = "the call"
	case meter == lower.Loop || w.hasLoop(who.line):
		who.noun = "the loop"
	}
	w.blame(who, "", until)
}

var loopKeyword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(for|while|do)\b`) })

// hasLoop tells a loop from a function where the stack does not, as on the fast path.
func (w *watch) hasLoop(at line) bool {
	script := w.agent.scripts[at.file]
	return script != nil && loopKeyword().MatchString(script.code.File.LineText(at.number))
}

// loopForGood is told of a loop that is known never to end, and so is not run.
func (w *watch) loopForGood() {
	if w != nil {
		w.endless = &culprit{subject: subject{"the loop", lineOf(w.agent.here())}, step: w.agent.step}
	}
}

// spend is told before a host's call takes the clock to an instant.
func (w *watch) spend(noun, detail string, until time.Duration) {
	if until < w.nextSample {
		return
	}
	if until-w.now() >= leastSampleGap {
		w.blameRest(w.now())
	}
	w.blame(subject{noun, lineOf(w.agent.here())}, detail, until)
}

func (w *watch) blame(who subject, detail string, until time.Duration) {
	if stop := w.agent.run.config.Until; stop > 0 {
		until = min(until, stop)
	}
	i := slices.IndexFunc(w.culprits, func(c culprit) bool { return c.subject == who })
	if i < 0 {
		if i = len(w.culprits); i == mostTallied {
			i = slices.Index(w.culprits, slices.MinFunc(w.culprits, byTime))
			w.culprits[i] = culprit{}
		} else {
			w.culprits = append(w.culprits, culprit{})
		}
		w.culprits[i].subject, w.culprits[i].step = who, w.agent.step
	}
	c := &w.culprits[i]
	w.latest, w.skipped, c.detail, c.spread = i, 0, detail, c.step != w.agent.step
	w.blameRest(until)
	w.scheduleSample()
}

// blameRest gives the time since the last sample to the line that the sample found.
func (w *watch) blameRest(until time.Duration) {
	if len(w.culprits) > 0 && until > w.blamedUntil {
		c := &w.culprits[w.latest]
		c.took, c.until = c.took+until-w.blamedUntil, until
	}
	w.blamedUntil = max(w.blamedUntil, until)
}

func byTime(a, b culprit) int { return cmp.Compare(a.took, b.took) }

// mainCulprits returns the few lines that took most of the time, in the order in which they began.
func (w *watch) mainCulprits() []culprit {
	const leastShare = 5
	total := w.last - w.began
	return slices.DeleteFunc(slices.Clone(w.culprits), func(c culprit) bool { return c.took < total/leastShare })
}
