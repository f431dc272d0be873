package hostbrowser

import (
	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/markup"
)

const restOfPage = "the rest of the page"

// longStretch is about a quarter of the fewest nodes after which a browser was seen to pause.
const longStretch = 1600

// parser builds the document, and runs its scripts on the way. https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
type parser struct {
	stream *markup.Stream
	// blocking is the script that the parser waits for.
	blocking *script
	// since is when it last went on after other tasks could run, and ranInline says that it has run a script since.
	since     engine.Instant
	ranInline bool
	// turn is a place in the task order that was taken when it went on at once after an external script.
	turn *task
	// stretch counts the nodes that it has inserted in this task while other tasks were waiting.
	stretch int
	// line is that of the last element.
	line int
}

// parse begins a task's share of the parsing.
func (l *loop) parse() {
	l.page.parser.since, l.page.parser.ranInline, l.page.parser.stretch = l.Now(), false, 0
	l.parseOn()
}

func (l *loop) parseOn() {
	p := &l.page.parser
	for p.blocking == nil {
		item := l.insertNext()
		if item == nil {
			l.stopParsing()
			return
		}
		if item.Script == nil {
			continue
		}
		if l.checkpoint(); l.prepareParsed(item) && p.blocking == nil {
			p.ranInline = true
			l.goOnAfter(false)
			return
		}
	}
	blocking := p.blocking
	l.whenReady(blocking, func() {
		p.blocking, p.ranInline, p.since = nil, false, l.Now()
		l.execute(blocking)
		l.goOnAfter(blocking.isExternal)
	})
}

// goOnAfter goes on parsing after a script, unless the browser lets other tasks run first.
func (l *loop) goOnAfter(wasExternal bool) {
	p, budget := &l.page.parser, l.profile.loading.parserBudget
	hasMore := p.stream.HasMore()
	switch {
	case p.blocking != nil || !l.hasRivals() || !hasMore && !l.endIsWatched():
		l.parseOn()
	case budget > 0 && wasExternal:
		l.goOnAfterExternal()
	case budget > 0 && hasMore && !l.NotAfter(l.After(l.Now(), parserCost), p.since.Add(budget), engine.Question{
		Yes: "the parser went on at once after a script", No: "the parser had used up its time, and let other tasks run",
	}):
		l.queuePageTask(restOfPage, normalPriority, l.parse)
	case hasMore:
		l.mayYield(restOfPage, l.parseOn)
	default:
		l.parseOn()
	}
}

// goOnAfterExternal mostly queues a task. But the parser may go on at once, and then use that task after its next script.
func (l *loop) goOnAfterExternal() {
	p := &l.page.parser
	answers := []string{"the parser let other tasks run after an external script", "the parser went on at once after an external script"}
	turn := p.turn
	if p.turn = nil; turn != nil {
		answers = append(answers, "the parser's next task had been queued after an earlier script")
	}
	switch l.Choose(len(answers), func(option int) engine.Question { return engine.Question{Yes: answers[option]} }) {
	case 0:
		l.queuePageTask(restOfPage, normalPriority, l.parse)
	case 1:
		p.turn = &task{source: scriptSource, body: l.parse}
		l.markPosted(p.turn)
		l.parseOn()
	default:
		l.BeginTask(l.page.root)
		turn.trace = l.Queue(scriptSource, restOfPage, l.hereInPage(), 0)
		l.tasks.add(turn, pageLane)
	}
}

// insertNext returns nil at the insertion point or the end.
func (l *loop) insertNext() *markup.Item {
	item, err := l.page.parser.stream.Next()
	if err != nil {
		l.Refuse(err.Error())
	}
	if item == nil {
		return nil
	}
	tree, parent := l.document(), item.Parent
	if parent == nil {
		parent = tree.Root
	}
	if item.Line > 0 {
		tree.Details(item.Node).Line, l.page.parser.line = item.Line, item.Line
	}
	l.chargeParsing(item.Node)
	l.doubtLongStretch()
	l.constructParsed(parent, item.Node)
	l.withReactions(func() { tree.InsertParsed(parent, item.Node, nil) })
	if item.Script != nil && item.Script.Text != "" {
		tree.InsertParsed(item.Node, &html.Node{Type: html.TextNode, Data: item.Script.Text}, nil)
	}
	if item.Node.Type == html.ElementNode && tree.IsConnected(item.Node) {
		l.fetchResourceOf(item.Node)
	}
	l.noteLayoutChange()
	l.markStale()
	return item
}

// doubtLongStretch counts a node. Both browsers pause in long markup, at a node that depends on their speed.
func (l *loop) doubtLongStretch() {
	if l.stack.inScript || !l.hasRivals() {
		return
	}
	if l.page.parser.stretch++; l.page.parser.stretch == longStretch {
		l.Doubt("the page's markup is so long that the parser may pause anywhere in it, and let waiting tasks run")
	}
}

// writeDocument is https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
func (l *loop) writeDocument(text string) {
	p := &l.page.parser
	switch {
	case p.stream.CanWrite():
	case l.page.scripts.ignoresWrites > 0:
		l.Note("document.write() does nothing in a module, or in a script that is deferred, async or inserted.")
		return
	default:
		l.Refuse("document.write() outside a script that the parser is running, which replaces the whole document")
	}
	p.stream.Write(text)
	l.showChange("writes "+dom.Quote(text), nil)
	for p.blocking == nil {
		item := l.insertNext()
		if item == nil {
			return
		}
		if item.Script != nil {
			l.prepareParsed(item)
		}
	}
}

// hereInPage is the line of the running script or else, while the parser works, its own.
func (l *loop) hereInPage() engine.Origin {
	if l.stack.inScript {
		return l.Here()
	}
	return engine.StartOf(l.page.source).AtLine(max(l.page.parser.line, 1))
}

// refuseInPage names the parser's line if no script is running.
func (l *loop) refuseInPage(name string) {
	if !l.stack.inScript {
		place := l.Queue(scriptSource, name, l.hereInPage(), 0)
		l.BeginTask(place)
		l.Drop(place)
	}
	l.Refuse(name)
}
