package page

import (
	"slices"
	"strings"

	"evloop/engine"
	"evloop/hostbrowser/internal/bindings"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/events"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// queue holds the tasks in which the loading goes on.
const queue = "page"

// lifecycle is https://html.spec.whatwg.org/multipage/parsing.html#the-end
type lifecycle struct {
	agent     *engine.Agent
	loop      *loop.Loop
	profile   *profile.Loading
	listeners *events.Listeners
	tree      *dom.Document
	document  *bindings.Document

	// start is when the loading began, and root stands for it as the cause of what the parser does.
	start engine.Instant
	root  *engine.Task
	// isWatched is set once some code names a life-cycle event or readyState. Until then no task is spent on them.
	isWatched bool
	// holds counts what delays the load event, and awaitsLoad says that nothing else does.
	holds                int
	awaitsLoad, hasShown bool
	// afterLoad waits for the end of the task in which the page has loaded.
	onShown, afterLoad loop.Hook[func()]
}

// watching lists the names by which code can tell how far the loading has come.
var watching = []string{"readystate", "domcontentloaded", "pageshow", "onload"}

const quotes = "\"'`"

// mentionsAny ignores case. It also finds the event's type after a quote, and before one of closers.
func mentionsAny(text string, words []string, eventType, closers string) bool {
	text = strings.ToLower(text)
	for _, quote := range quotes {
		for _, closer := range closers {
			if strings.Contains(text, string(quote)+eventType+string(closer)) {
				return true
			}
		}
	}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func (c *lifecycle) noteCode(text string) {
	if !c.isWatched && mentionsAny(text, watching, "load", quotes+" ") {
		if c.isWatched = true; c.tree.IsLoaded() {
			c.agent.Doubt("a script that is loaded late asks about the page's loading, and the search does not cover that race")
		}
	}
}

func (c *lifecycle) queueTask(label string, rank loop.Priority, body func()) {
	c.agent.BeginTask(c.root)
	t := c.loop.NewTask(loop.ScriptSource, label, c.loop.Here(), func() {
		c.agent.Drop(c.loop.Turn.Task) // Its scripts and listeners are the steps.
		body()
	})
	t.Priority = rank
	c.loop.Post(t, queue)
}

// mayYield is for what the standard makes a task of its own, although the browsers go straight on to it.
func (c *lifecycle) mayYield(label string, body func()) {
	if c.loop.IsFree && c.loop.HasTasks() {
		c.queueTask(label, loop.InputPriority, body)
	} else {
		body()
	}
}

// proceed goes on to the next stage of the life cycle, in a task of its own if the browser queues one.
func (c *lifecycle) proceed(label string, isQueued bool, body func()) {
	switch {
	case !c.isWatched:
		body()
	case isQueued:
		c.queueTask(label, loop.NormalPriority, body)
	default:
		c.mayYield(label, body)
	}
}

func (c *lifecycle) becomeInteractive() { c.asOwnTask(func() { c.setReadyState("interactive") }) }

// finishContent follows the last deferred script.
func (c *lifecycle) finishContent() {
	c.proceed("DOMContentLoaded", c.profile.QueuesContentLoaded, func() {
		c.asOwnTask(func() { c.document.FireEvent(c.tree.Root, "DOMContentLoaded", true) })
		c.awaitsLoad = true
		c.loadIfFree(false)
	})
}

// holdLoad delays the load event until the returned function is called.
func (c *lifecycle) holdLoad() (release func(isQueued bool)) {
	c.holds++
	return func(isQueued bool) {
		c.holds--
		c.loadIfFree(isQueued || c.profile.QueuesLoad)
	}
}

func (c *lifecycle) loadIfFree(isQueued bool) {
	isFree := func() bool { return c.awaitsLoad && c.holds == 0 }
	if !isFree() {
		return
	}
	c.proceed("the load event", isQueued, func() {
		if !isFree() {
			return
		}
		c.awaitsLoad = false
		c.asOwnTask(func() {
			c.setReadyState("complete")
			c.document.FireEvent(nil, "load", false)
			c.document.FireEvent(nil, "pageshow", false)
		})
		c.hasShown = true
		loop.CallAll(c.onShown)
	})
}

func (c *lifecycle) runAfterLoad() {
	if c.tree.IsLoaded() {
		loop.CallAll(c.afterLoad)
		c.afterLoad = nil
	}
}

// asOwnTask puts the listeners of life-cycle events in the standard's task source for them.
func (c *lifecycle) asOwnTask(body func()) {
	if !c.isWatched && c.listeners.IsEmpty() {
		body()
		return
	}
	c.agent.BeginTask(c.root)
	c.loop.RunAs(c.agent.Queue(events.DOMSource, "the page's loading", c.loop.Here(), 0), body)
}

func (c *lifecycle) setReadyState(state string) {
	c.tree.ReadyState = state
	c.document.FireEvent(c.tree.Root, "readystatechange", false)
}
