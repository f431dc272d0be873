package page

import (
	"cmp"
	"slices"

	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/hostbrowser/internal/bindings"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/markup"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/profile"
	"evloop/hostbrowser/internal/render"
	"evloop/hostbrowser/internal/timers"
)

const restOfPage = "the rest of the page"

// longStretch is about a quarter of the fewest nodes after which a browser was seen to pause.
const longStretch = 1600

// parser builds the document, and runs its scripts on the way. https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
type parser struct {
	agent     *engine.Agent
	loop      *loop.Loop
	profile   *profile.Loading
	site      *network.Site
	screen    *render.Screen
	tree      *dom.Document
	document  *bindings.Document
	scripts   *scripts
	resources *resources
	lifecycle *lifecycle

	// blocking is the script that the parser waits for.
	blocking *script
	// since is when it last went on after other tasks could run, and ranInline says that it has run a script since.
	since     engine.Instant
	ranInline bool
	// turn is a place in the task order that was taken when it went on at once after an external script.
	turn *loop.Task
	// stretch counts the nodes that it has inserted in this task while other tasks were waiting.
	stretch int
}

// parse begins a task's share of the parsing.
func (p *parser) parse() {
	p.since, p.ranInline, p.stretch = p.agent.Now(), false, 0
	p.parseOn()
}

func (p *parser) parseOn() {
	for p.blocking == nil {
		item := p.insertNext()
		if item == nil {
			p.stopParsing()
			return
		}
		if item.Script == nil {
			continue
		}
		if p.loop.Checkpoint(); p.prepareParsed(item) && p.blocking == nil {
			p.ranInline = true
			p.goOnAfter(false)
			return
		}
	}
	blocking := p.blocking
	p.scripts.whenReady(blocking, func() {
		p.blocking, p.ranInline, p.since = nil, false, p.agent.Now()
		p.scripts.execute(blocking)
		p.goOnAfter(blocking.isExternal)
	})
}

// prepareParsed reports whether it ran the script. The files of a page's own markup are asked for as its loading starts.
func (p *parser) prepareParsed(item *markup.Item) bool {
	requested := p.lifecycle.start
	if item.Script.Line == 0 {
		requested = p.agent.Now()
	}
	s := p.scripts.prepare(item.Node, item.Script, requested)
	// One that has not started counts as inserted from now on.
	details := p.tree.Details(item.Node)
	details.AsyncWasSet = details.AlreadyStarted || dom.HasAttribute(item.Node, "async")
	switch {
	case s == nil:
	case (s.isExternal || s.module != nil) && dom.HasAttribute(s.element, "async"):
		p.scripts.runOnArrival(s)
	case s.module != nil || s.isExternal && dom.HasAttribute(s.element, "defer"):
		p.scripts.deferred = append(p.scripts.deferred, s)
	case s.isExternal || p.resources.sheets != nil && !p.loop.InScript:
		s.parsed, p.blocking = item.Script, s
	default:
		s.parsed = item.Script
		p.scripts.execute(s)
		return true
	}
	return false
}

// goOnAfter goes on parsing after a script, unless the browser lets other tasks run first.
func (p *parser) goOnAfter(wasExternal bool) {
	budget, hasMore := p.profile.ParserBudget, p.scripts.stream.HasMore()
	switch {
	case p.blocking != nil || !p.loop.HasTasks() || !hasMore && !p.endIsWatched():
		p.parseOn()
	case budget > 0 && (wasExternal || hasMore) && p.loop.IsLoose(): // The task may come next, as if the parser went on.
		p.lifecycle.queueTask(restOfPage, loop.NormalPriority, p.parseOn)
	case budget > 0 && wasExternal:
		p.goOnAfterExternal()
	case budget > 0 && hasMore && !p.agent.NotAfter(p.agent.After(p.agent.Now(), profile.ParserCost), p.since.Add(budget), engine.Question{
		Yes: "the parser went on at once after a script", No: "the parser had used up its time, and let other tasks run",
	}):
		p.lifecycle.queueTask(restOfPage, loop.NormalPriority, p.parse)
	case hasMore:
		p.lifecycle.mayYield(restOfPage, p.parseOn)
	default:
		p.parseOn()
	}
}

// goOnAfterExternal mostly queues a task. But the parser may go on at once, and then use that task after its next script.
func (p *parser) goOnAfterExternal() {
	answers := []string{"the parser let other tasks run after an external script", "the parser went on at once after an external script"}
	turn := p.turn
	if p.turn = nil; turn != nil {
		answers = append(answers, "the parser's next task had been queued after an earlier script")
	}
	switch p.agent.Choose(len(answers), func(option int) engine.Question { return engine.Question{Yes: answers[option]} }) {
	case 0:
		p.lifecycle.queueTask(restOfPage, loop.NormalPriority, p.parse)
	case 1:
		p.turn = &loop.Task{Source: loop.ScriptSource, Body: p.parse}
		p.loop.MarkPosted(p.turn)
		p.parseOn()
	default:
		p.agent.BeginTask(p.lifecycle.root)
		turn.Trace = p.agent.Queue(loop.ScriptSource, restOfPage, p.loop.Here(), 0)
		p.loop.Queues.Add(turn, queue)
	}
}

// insertNext returns nil at the insertion point or the end.
func (p *parser) insertNext() *markup.Item {
	item, err := p.scripts.stream.Next()
	if err != nil {
		p.agent.Refuse(err.Error())
	}
	if item == nil {
		return nil
	}
	if item.Line > 0 {
		p.tree.Details(item.Node).Line = item.Line
		p.moveTo(item.Line)
	}
	p.document.ChargeParsing(item.Node)
	p.doubtLongStretch()
	p.document.InsertParsed(cmp.Or(item.Parent, p.tree.Root), item.Node)
	if item.Script != nil && item.Script.Text != "" {
		p.tree.InsertParsed(item.Node, &html.Node{Type: html.TextNode, Data: item.Script.Text})
	}
	if item.Node.Type == html.ElementNode && p.tree.IsConnected(item.Node) {
		p.resources.fetchFor(item.Node)
	}
	p.screen.MarkStale()
	return item
}

// moveTo names the line of the markup that the browser is working on.
func (p *parser) moveTo(line int) {
	p.loop.OwnPlace = engine.StartOf(p.site.Markup).AtLine(max(line, 1))
}

// write is https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
func (p *parser) write(text string) {
	switch {
	case p.scripts.stream.CanWrite():
	case p.scripts.ignoresWrites > 0:
		p.agent.Note("document.write() does nothing in a module, or in a script that is deferred, async or inserted.")
		return
	default:
		p.agent.Refuse("document.write() outside a script that the parser is running, which replaces the whole document")
	}
	p.scripts.stream.Write(text)
	p.tree.Hooks.Changed("writes "+dom.Quote(text), nil)
	for p.blocking == nil {
		item := p.insertNext()
		if item == nil {
			return
		}
		if item.Script != nil {
			p.prepareParsed(item)
		}
	}
}

// endIsWatched reports whether any code could tell when the parsing ends.
func (p *parser) endIsWatched() bool {
	return p.lifecycle.isWatched || len(p.scripts.deferred) > 0
}

// stopParsing is https://html.spec.whatwg.org/multipage/parsing.html#stop-parsing
func (p *parser) stopParsing() {
	if !p.site.EntryIsPage && !p.scripts.hasEntry {
		p.agent.Refuse("markup that ends inside a comment, a template or an element that holds only text")
	}
	end := func() {
		p.lifecycle.becomeInteractive()
		p.scripts.runDeferred()
	}
	if p.ranInline && p.profile.ParserBudget > 0 && p.endIsWatched() {
		p.lifecycle.queueTask("the end of the page", loop.NormalPriority, end)
	} else {
		end()
	}
}

// doubtLongStretch counts a node. Both browsers pause in long markup, at a node that depends on their speed.
func (p *parser) doubtLongStretch() {
	if p.loop.InScript || !p.loop.HasTasks() {
		return
	}
	if p.stretch++; p.stretch == longStretch {
		p.agent.Doubt("the page's markup is so long that the parser may pause anywhere in it, and let waiting tasks run")
	}
}

// doubtDeferredTimer is for a browser that may put a timer behind later tasks while the page waits for a file.
func (p *parser) doubtDeferredTimer(next *loop.Task, oldest []*loop.Task) {
	if p.loop.IsFree || !p.profile.DefersTimers || p.tree.IsLoaded() || p.lifecycle.holds == 0 && p.blocking == nil || next.Source != timers.Source {
		return
	}
	if slices.ContainsFunc(oldest, func(t *loop.Task) bool {
		return t.IsPosted() && t.Source != timers.Source && t.Source != loop.ScriptSource && !t.GoesUnnoticed()
	}) {
		p.agent.Doubt("while a page waits for its files, Firefox may put a timer behind tasks that were queued later")
	}
}
