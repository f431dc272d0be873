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

	// afterLoad is the browser's own code that waits for the end of the task in which the page has loaded.
	afterLoad []func()

	// lastTask is the task that is running or ran last, and turnStart is when it began.
	lastTask  *engine.Task
	turnStart engine.Instant
}

func newLoop(agent *engine.Agent, config engine.Config, profile *profile, free bool) *loop {
	l := &loop{Agent: agent, config: config, profile: profile, free: free}
	l.Hooks.Scripts, l.Hooks.Native = libraries, l.native
	l.Hooks.Print, l.Hooks.Rejection = l.print, l.trackRejection
	l.installGlobals()
	return l
}

// run is the processing model: https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
// A frame and an idle callback are tasks like any other, on sources of their own.
func (l *loop) run() {
	for l.user.fault == nil {
		oldest := l.oldestTasks()
		if len(oldest) == 0 {
			l.paintBefore(nil)
			return
		}
		next := l.preferred(oldest)
		l.paintBefore(next)
		if !slices.ContainsFunc(oldest, (*task).isPosted) {
			l.Sleep(next.ready)
		}
		if l.free {
			next = l.anyReady(next, oldest)
		}
		l.perform(next)
		l.checkpoint()
		l.Spend(turnCost)
	}
}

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
	l.lastTask, l.turnStart, l.timers.nesting = t.trace, l.Now(), 0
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
	l.user.sawOutput = true
	l.Spend(printCost)
}
