package diagnose

import (
	"math"
	"slices"
	"time"

	"evloop/engine/internal/sched"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/trace"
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

// monitor follows a thread's steps for what holds its loop up. It implements sched.Observer.
type monitor struct {
	findings *Findings
	thread   *sched.Thread
	code     Code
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
	first       *sched.Record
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
	at               snippet.Position
	queue            string
	count, firstStep int
}

type recentHoldUp struct {
	*holdUp
	until time.Duration
}

func (m *monitor) now() time.Duration { return m.thread.Clock.Peek().Elapsed() }

func (m *monitor) StepBegins(task *sched.Record) {
	now := m.now()
	if m.running++; m.running > 1 {
		return
	}
	if m.first == nil || !isDrained(task) || now-m.last >= pause {
		m.close()
		m.noteIfLate(task)
		m.stretch = stretch{
			first: task, firstStep: m.thread.Tasks.LastStep(), began: now, links: m.links[:0],
			profile: profile{culprits: m.culprits[:0], blamedUntil: now},
		}
	}
	if m.scheduleSample(); isDrained(task) {
		m.addLink(task)
	}
}

func (m *monitor) StepEnds() {
	if m.running--; m.running == 0 {
		m.last, m.nextSample = m.now(), noSample
	}
}

func (m *monitor) addLink(task *sched.Record) {
	if m.drained++; task.ID > m.newest {
		m.depth, m.newest = m.depth+1, m.thread.Run.Tasks()
	}
	at := task.Origin.Position
	if i := slices.IndexFunc(m.links, func(l link) bool { return l.at == at && l.queue == task.Queue }); i >= 0 {
		m.links[i].count++
	} else if len(m.links) < mostTallied {
		m.links = append(m.links, link{at, task.Queue, 1, m.thread.Tasks.LastStep()})
	}
	if m.now() >= m.nextSample {
		m.blame(subject{subjectOf(task).noun + "s", at}, "", m.now())
	}
}

// close ends the stretch, and returns the hold-up that it was, if any.
func (m *monitor) close() *holdUp {
	if m.first == nil || m.last-m.began < longBlock && m.depth < deepChain && m.endless == nil {
		return nil
	}
	m.blameRest(m.last)
	found, until := m.holdUp()
	if found = m.findings.merge(found); found != nil {
		m.slept = 0
		m.recent = append(m.recent[max(len(m.recent)+1-mostRecent, 0):], recentHoldUp{found, until})
	}
	return found
}

// noteIfLate charges a callback that begins to the first hold-up through which it waited.
func (m *monitor) noteIfLate(task *sched.Record) {
	for _, h := range m.recent {
		if waitedBefore(task, h.until) {
			h.addVictim(task, m.thread.Tasks.LastStep(), m.now()-task.Since)
			return
		}
	}
}

func waitedBefore(task *sched.Record, instant time.Duration) bool {
	if task.IsTimed {
		return task.Since+time.Millisecond <= instant
	}
	return task.Since < instant
}

// Sleeps ends the stretch, since what runs after the loop has waited was not ready any sooner.
func (m *monitor) Sleeps(until time.Duration) {
	if m.running > 0 {
		m.blameCall("the wait", "", until)
	} else if until > m.now() {
		m.close()
		if m.first, m.slept = nil, m.slept+until-m.now(); m.slept >= 2*pause {
			m.recent = nil
		}
	}
}

// finish closes the last stretch, and reports whether the run was cut short while the agent was stuck in it.
func (m *monitor) finish(status trace.Status) (stuck bool) {
	draining := m.unstarted() != nil && isDrained(m.unstarted())
	for task := range m.thread.Tasks.Waiting() {
		draining = draining || isDrained(task)
	}
	if m.running > 0 {
		m.last = m.now()
	}
	if m.running > 0 && m.findings.ending.IsHung && m.endless == nil {
		return true
	}
	h := m.close()
	if h == nil || status != trace.Stopped && status != trace.Limit || m.running == 0 && !draining {
		return false
	}
	h.ending = status
	for task := range m.thread.Tasks.Waiting() {
		isLink := slices.ContainsFunc(m.links, func(l link) bool { return l.queue == task.Queue && l.at == task.Origin.Position })
		if !isLink && (!isDrained(task) || !task.Origin.Builtin) && (status == trace.Limit || h.endless || waitedBefore(task, m.now())) {
			h.addVictim(task, 0, 0)
		}
	}
	return true
}

// unstarted returns the task that the limit on steps kept this thread from running, or nil.
func (m *monitor) unstarted() *sched.Record {
	if m.thread != m.thread.Run.Current() {
		return nil
	}
	return m.findings.ending.Unstarted
}
