package hostbrowser

import (
	"slices"
	"strings"
)

const pageLane = "page"

// lifecycle is https://html.spec.whatwg.org/multipage/parsing.html#the-end
type lifecycle struct {
	// isWatched is set once some code names a life-cycle event or readyState. Until then no task is spent on them.
	isWatched bool
	// holds counts what delays the load event, and awaitsLoad says that nothing else does.
	holds      int
	awaitsLoad bool
}

// watching lists the names by which code can tell how far the loading has come.
var watching = []string{"readystate", "domcontentloaded", "pageshow", "onload"}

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

const quotes = "\"'`"

// noteWhatIsWatched is told of all code and markup before any of it runs.
func (l *loop) noteWhatIsWatched(text string) {
	if c := &l.page.lifecycle; !c.isWatched && mentionsAny(text, watching, "load", quotes+" ") {
		if c.isWatched = true; l.page.loaded {
			l.Doubt("a script that is loaded late asks about the page's loading, and the search does not cover that race")
		}
	}
	l.noteResourceListeners(text)
}

func (l *loop) endIsWatched() bool {
	return l.page.lifecycle.isWatched || len(l.page.scripts.deferred) > 0
}

// hasRivals reports whether any task could run if the loading let it.
func (l *loop) hasRivals() bool { return len(l.tasks.lanes) > 0 || len(l.timers.byID) > 0 }

func (l *loop) queuePageTask(label string, rank priority, body func()) {
	l.BeginTask(l.page.root)
	t := l.newTask(scriptSource, label, l.hereInPage(), func() {
		l.Drop(l.stack.task) // Its scripts and listeners are the steps.
		body()
	})
	t.priority = rank
	l.post(t, pageLane)
}

// mayYield is for what the standard makes a task of its own, although the browsers go straight on to it.
func (l *loop) mayYield(label string, body func()) {
	if l.free && l.hasRivals() {
		l.queuePageTask(label, inputPriority, body)
	} else {
		body()
	}
}

// proceed goes on to the next stage of the life cycle, in a task of its own if the browser queues one.
func (l *loop) proceed(label string, isQueued bool, body func()) {
	switch {
	case !l.endIsWatched():
		body()
	case isQueued:
		l.queuePageTask(label, normalPriority, body)
	default:
		l.mayYield(label, body)
	}
}

func (l *loop) stopParsing() {
	if !isPage(l.config.Entry) && !l.page.scripts.hasEntry {
		l.Refuse("markup that ends inside a comment, a template or an element that holds only text")
	}
	end := func() {
		l.asLifecycle(func() { l.setReadyState("interactive") })
		l.runDeferred()
	}
	if l.page.parser.ranInline && l.profile.loading.parserBudget > 0 {
		l.proceed("the end of the page", true, end)
	} else {
		end()
	}
}

func (l *loop) runDeferred() {
	deferred := &l.page.scripts.deferred
	if len(*deferred) == 0 {
		l.proceed("DOMContentLoaded", l.profile.loading.queuesContentLoaded, l.fireContentLoaded)
		return
	}
	next := (*deferred)[0]
	l.whenReady(next, func() {
		l.execute(next)
		if *deferred = (*deferred)[1:]; len(*deferred) > 0 {
			l.mayYield("the next deferred script", l.runDeferred)
		} else {
			l.runDeferred()
		}
	})
}

func (l *loop) fireContentLoaded() {
	l.asLifecycle(func() { l.fireEvent(l.document().Root, "DOMContentLoaded", true) })
	l.page.lifecycle.awaitsLoad = true
	l.loadIfFree(false)
}

// holdLoad delays the load event until the returned function is called.
func (l *loop) holdLoad() (release func(isQueued bool)) {
	l.page.lifecycle.holds++
	return func(isQueued bool) {
		l.page.lifecycle.holds--
		l.loadIfFree(isQueued || l.profile.loading.queuesLoad)
	}
}

func (l *loop) loadIfFree(isQueued bool) {
	c := &l.page.lifecycle
	isFree := func() bool { return c.awaitsLoad && c.holds == 0 }
	if !isFree() {
		return
	}
	l.proceed("the load event", isQueued, func() {
		if !isFree() {
			return
		}
		c.awaitsLoad, l.page.loaded = false, true
		l.asLifecycle(func() {
			l.setReadyState("complete")
			l.fireAtWindow("load")
			l.fireAtWindow("pageshow")
		})
		l.page.hasShown = true
		l.refuseAutofocus()
		l.giveInput()
	})
}

// asLifecycle puts the listeners of life-cycle events in the standard's task source for them.
func (l *loop) asLifecycle(body func()) {
	if !l.page.lifecycle.isWatched && len(l.dom.listened) == 0 {
		body()
		return
	}
	l.BeginTask(l.page.root)
	l.runAs(l.Queue(domSource, "the page's loading", l.hereInPage(), 0), body)
}

func (l *loop) setReadyState(state string) {
	l.dom.readyState = state
	l.fireEvent(l.document().Root, "readystatechange", false)
}

func (l *loop) fireAtWindow(eventType string) { l.fireEvent(nil, eventType, false) }
