package engine

import (
	"math"
	"slices"
	"time"
)

const (
	// longBlock is the web's limit for a long task, less what a wait by whole milliseconds may fall short of it.
	longBlock = 48 * time.Millisecond
	// deepChain is how many ticks or microtasks, each queued by the one before, count as recursion.
	deepChain = 1000
	// pause is the least time between two steps that shows the loop to have been free.
	pause = time.Millisecond
	// mostTallied bounds the lines that are told apart within a stretch, and mostRecent the hold-ups that await victims.
	mostTallied, mostRecent = 32, 8

	noSample = time.Duration(math.MaxInt64)
)

// watch follows an agent's steps for what holds its loop up. It is nil in a run that records no steps.
type watch struct {
	agent *agent
	stretch
	// running is the depth of steps that have begun and not ended.
	running int
	// recent are the hold-ups since the loop last had time to spare.
	recent []recentHoldUp
	// slept is how long the loop has waited since the last of them.
	slept time.Duration
}

// stretch is a callback of the loop with all the ticks and microtasks that follow it.
type stretch struct {
	first       *Task
	firstStep   int
	began, last time.Duration
	profile
	// depth counts generations of ticks and microtasks: those with an id above newest belong to the next.
	depth, newest int
	drained       int
	links         []link
}

// link counts the ticks or microtasks of one line.
type link struct {
	line
	queue            string
	count, firstStep int
}

type recentHoldUp struct {
	*holdUp
	until time.Duration
}

func newWatch(a *agent) *watch {
	if a.run.config.Detail < WithSteps {
		return nil
	}
	return &watch{agent: a, stretch: stretch{profile: profile{nextSample: noSample}}}
}

func (w *watch) now() time.Duration { return w.agent.now.Elapsed() }

func (w *watch) begin(task *Task) {
	if w == nil {
		return
	}
	now := w.now()
	if w.running++; w.running > 1 {
		return
	}
	if w.first == nil || !task.isDrained() || now-w.last >= pause {
		w.close()
		w.noteIfLate(task)
		w.stretch = stretch{
			first: task, firstStep: w.agent.step, began: now, links: w.links[:0],
			profile: profile{culprits: w.culprits[:0], blamedUntil: now},
		}
	}
	if w.scheduleSample(); task.isDrained() {
		w.addLink(task)
	}
}

func (w *watch) end() {
	if w == nil {
		return
	}
	if w.running--; w.running == 0 {
		w.last, w.nextSample = w.now(), noSample
	}
}

func (w *watch) addLink(task *Task) {
	if w.drained++; task.id > w.newest {
		w.depth, w.newest = w.depth+1, w.agent.run.tasks
	}
	at := lineOf(task.origin)
	if i := slices.IndexFunc(w.links, func(l link) bool { return l.line == at && l.queue == task.queue }); i >= 0 {
		w.links[i].count++
	} else if len(w.links) < mostTallied {
		w.links = append(w.links, link{at, task.queue, 1, w.agent.step})
	}
	if w.now() >= w.nextSample {
		w.blame(subject{task.subject().noun + "s", at}, "", w.now())
	}
}

// close ends the stretch, and returns the hold-up that it was, if any.
func (w *watch) close() *holdUp {
	if w.first == nil || w.last-w.began < longBlock && w.depth < deepChain && w.endless == nil {
		return nil
	}
	w.blameRest(w.last)
	found, until := w.holdUp()
	if found = w.agent.run.findings.merge(found); found != nil {
		w.slept = 0
		w.recent = append(w.recent[max(len(w.recent)+1-mostRecent, 0):], recentHoldUp{found, until})
	}
	return found
}

// noteIfLate charges a callback that begins to the first hold-up through which it waited.
func (w *watch) noteIfLate(task *Task) {
	for _, h := range w.recent {
		if task.waitedBefore(h.until) {
			h.addVictim(task, w.agent.step, w.now()-task.since)
			return
		}
	}
}

func (t *Task) waitedBefore(instant time.Duration) bool {
	if t.timed {
		return t.since+time.Millisecond <= instant
	}
	return t.since < instant
}

// sleep is told before the agent waits. What runs after the loop has waited was not ready any sooner.
func (w *watch) sleep(until time.Duration) {
	if w.running > 0 {
		w.spend("the wait", "", until)
	} else if until > w.now() {
		w.close()
		if w.first, w.slept = nil, w.slept+until-w.now(); w.slept >= 2*pause {
			w.recent = nil
		}
	}
}

// finish closes the last stretch, and reports whether the run was cut short while the agent was stuck in it.
func (w *watch) finish(status Status) (stuck bool) {
	unstarted := w.agent.run.findings.unstarted
	draining := w.agent.HasMicrotasks() || w.agent == w.agent.run.current && unstarted != nil && unstarted.isDrained()
	for task := range w.agent.waiting.all() {
		draining = draining || task.isDrained()
	}
	if w.running > 0 {
		w.last = w.now()
	}
	if w.running > 0 && w.agent.run.findings.hung && w.endless == nil {
		return true
	}
	h := w.close()
	if h == nil || status != Stopped && status != Limit || w.running == 0 && !draining {
		return false
	}
	h.ending = status
	for task := range w.agent.waiting.all() {
		isLink := slices.ContainsFunc(w.links, func(l link) bool { return l.queue == task.queue && l.line == lineOf(task.origin) })
		if !isLink && (!task.isDrained() || !task.origin.Builtin) && (status == Limit || h.endless || task.waitedBefore(w.now())) {
			h.addVictim(task, 0, 0)
		}
	}
	return true
}
