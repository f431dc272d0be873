package hostbrowser

import (
	"slices"

	"evloop/engine"
)

// loop is one event loop: an agent with its task queues.
type loop struct {
	*engine.Agent
	config  engine.Config
	profile *profile
	// free lets a search take any task source that has a task ready, as the standard does.
	free bool

	tasks      tasks
	timers     timers
	scheduler  scheduler
	frames     frames
	idle       idle
	stack      stack
	rejections rejections
	page       page
	window     window
	dom        documentState
	user       user

	family *family
	// worker is nil on the page. Workers are those that this loop has made, and ports those that it has started.
	worker      *worker
	workers     []*worker
	ports       []*portEnd
	hasHadPorts bool

	// afterLoad is the browser's own code that waits for the end of the task in which the page has loaded.
	afterLoad []func()

	// lastTask is the task that is running or ran last, and turnStart is when it began.
	lastTask  *engine.Task
	turnStart engine.Instant
	// Other agents look at these: turnEnd is when the last task ended, and waiters wait for the end of this one.
	isInTask bool
	turnEnd  engine.Instant
	waiters  []*loop
}

func newLoop(agent *engine.Agent, config engine.Config, profile *profile, free bool, w *worker) *loop {
	l := &loop{Agent: agent, config: config, profile: profile, free: free, worker: w}
	if w == nil {
		l.family = &family{page: l, objectURLs: map[string]*engine.SerializedValue{}}
	} else {
		l.family = w.parent.family
	}
	l.Hooks.Scripts, l.Hooks.Native = libraries, l.native
	l.Hooks.Print, l.Hooks.Rejection = l.print, l.trackRejection
	l.installGlobals()
	return l
}

// run is the processing model: https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
// A frame and an idle callback are tasks like any other, on sources of their own.
func (l *loop) run() {
	for l.user.fault == nil && !l.isClosing() {
		oldest := l.oldestTasks()
		if len(oldest) == 0 && !l.awaitNews() {
			l.paintBefore(nil)
			return
		}
		if len(oldest) == 0 || !l.catchUpWithSenders(oldest) {
			continue
		}
		next := l.preferred(oldest)
		l.paintBefore(next)
		if !slices.ContainsFunc(oldest, (*task).isPosted) {
			l.Sleep(next.ready)
		}
		if l.free {
			next = l.anyReady(next, oldest)
		} else {
			l.doubtDeferredTimer(next, oldest)
		}
		l.perform(next)
		l.checkpoint()
		l.checkAftermath()
		l.renderLargeChange()
		l.Spend(turnCost)
		l.endTurn()
	}
}

func (l *loop) isClosing() bool { return l.worker != nil && l.worker.isClosing }

// oldestTasks returns the first task of each source, whether it is ready or still on its way.
func (l *loop) oldestTasks() []*task {
	l.nameSchedulerTurn()
	oldest := l.withTimerTasks(l.tasks.heads())
	if len(oldest) > 1 {
		l.promoteStarvedFrame()
	}
	return oldest
}

func (l *loop) perform(t *task) {
	l.tasks.remove(t)
	l.lastTask, l.turnStart, l.timers.nesting, l.isInTask = t.trace, l.Now(), 0, true
	l.EnterPhase(t.phase())
	l.runAs(t.trace, t.body)
	if l.page.loaded {
		for _, body := range l.afterLoad {
			body()
		}
		l.afterLoad = nil
	}
}

func (l *loop) print(stream engine.Stream, text string) {
	l.Write(stream, text)
	l.family.page.user.sawOutput = true
	l.Spend(printCost)
}
