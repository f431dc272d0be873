package page

import (
	"fmt"
	"path"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/engine"
	"evloop/hostbrowser/internal/bindings"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/lazy"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/markup"
	"evloop/hostbrowser/internal/modules"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/profile"
)

// scripts is https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model
type scripts struct {
	agent     *engine.Agent
	loop      *loop.Loop
	client    *network.Client
	modules   *modules.Map
	tree      *dom.Document
	document  *bindings.Document
	resources *resources
	lifecycle *lifecycle

	// stream is the parser's input, into which a script may write.
	stream   *markup.Stream
	preludes loop.Hook[func()]
	// deferred run when parsing has ended, and inOrder are the inserted ones whose async is false.
	deferred, inOrder []*script
	// ignoresWrites counts the running scripts that are no parser's, and so cannot write.
	ignoresWrites int
	hasEntry      bool
	// inserted counts the scripts whose code is in no file, to give each a name.
	inserted int
}

type script struct {
	element    *html.Node
	isExternal bool
	// parsed is set if the parser waits for the script, which can therefore write.
	parsed *markup.Script
	file   network.File
	module *modules.Module
	// trace is nil for a script that runs inside another.
	trace *engine.Task
}

type scriptKind int

const (
	dataBlock scriptKind = iota
	classicScript
	moduleScript
	importMapScript
)

var javaScriptType = lazy.Regexp(`^((application|text)/(x-)?(ecma|java)script|text/(javascript1\.[0-5]|jscript|livescript))$`)

func kindOfScript(element *html.Node) scriptKind {
	given := dom.Attribute(element, "type")
	if language := dom.TrimmedAttribute(element, "language"); !dom.HasAttribute(element, "type") && language != "" {
		given = "text/" + language
	}
	switch name := strings.ToLower(strings.TrimSpace(given)); {
	case (given == "" || javaScriptType().MatchString(name)) && !dom.HasAttribute(element, "nomodule"):
		return classicScript
	case name == "module":
		return moduleScript
	case name == "importmap":
		return importMapScript
	}
	return dataBlock
}

// isForAnEvent reports whether a script is bound, in the old way, to another event than the window's load. It never runs.
func isForAnEvent(element *html.Node) bool {
	event := strings.TrimSuffix(dom.TrimmedAttribute(element, "event"), "()")
	return dom.HasAttribute(element, "for") && dom.HasAttribute(element, "event") &&
		(!strings.EqualFold(dom.TrimmedAttribute(element, "for"), "window") || !strings.EqualFold(event, "onload"))
}

// noteCode is told of all code and markup before any of it runs, to learn which events of the loading it may listen for.
func (ss *scripts) noteCode(text string) {
	ss.lifecycle.noteCode(text)
	ss.resources.noteCode(text)
}

func (ss *scripts) compilePreludes(sources []engine.Source) error {
	for _, source := range sources {
		run, err := ss.agent.CompileScript(source)
		if err != nil {
			return err
		}
		ss.noteCode(source.Text)
		ss.preludes.Add(func() {
			ss.agent.BeginTask(ss.lifecycle.root)
			ss.loop.RunAs(ss.agent.Queue(loop.ScriptSource, path.Base(source.Path), engine.StartOf(source), 0), func() { ss.loop.Step(run) })
		})
	}
	return nil
}

func (ss *scripts) runPreludes() {
	preludes := ss.preludes
	ss.preludes = nil
	loop.CallAll(preludes)
}

func (ss *scripts) compileEntry(isModule bool) (err error) {
	if isModule {
		return ss.modules.Fetch(ss.client.Site.EntryAddress, "", ss.lifecycle.start).SyntaxError
	}
	ss.noteCode(ss.client.Site.Entry.Text)
	_, err = ss.agent.CompileScript(ss.client.Site.Entry)
	return err
}

// prepare is the first half of "prepare the script element". It returns nil if there is nothing to run.
func (ss *scripts) prepare(element *html.Node, parsed *markup.Script, requested engine.Instant) *script {
	tree, kind := ss.tree, kindOfScript(element)
	if element.Namespace != "" && !tree.Details(element).AlreadyStarted && tree.IsConnected(element) {
		ss.refuseUnusualInSVG(element, parsed != nil)
	}
	src, isExternal := dom.Attribute(element, "src"), dom.HasAttribute(element, "src")
	if tree.Details(element).AlreadyStarted || !isExternal && dom.ChildText(element) == "" || !tree.IsConnected(element) || kind == dataBlock {
		return nil
	}
	tree.Details(element).AlreadyStarted = true
	if kind == importMapScript {
		ss.modules.AddImportMap(dom.ChildText(element))
		return nil
	}
	if kind == classicScript && isForAnEvent(element) {
		return nil
	}
	if given := dom.Attribute(element, "type"); kind == moduleScript && len(given) != len("module") { // Only Firefox runs it.
		ss.loop.Refuse("a module script whose type has spaces around it")
	}
	s := &script{element: element, isExternal: isExternal, file: network.File{Arrives: requested}}
	label, origin := "inline script", ss.loop.Here()
	switch address := ss.client.ResolveInDocument(src); {
	case !isExternal:
		s.file = network.File{Source: ss.inlineSource(element, parsed), Address: ss.client.Site.PageAddress, IsFound: true, Arrives: requested}
		if ss.noteCode(s.file.Text); kind == moduleScript {
			label, s.module = "inline module", ss.modules.Compile(s.file, "")
		}
	case src == "" || address == nil:
		label = "a script without an address"
	case kind == moduleScript:
		label, s.module = ss.client.Site.NameOf(address), ss.modules.FetchWithIntegrity(address, dom.TrimmedAttribute(element, "integrity"), requested)
		s.file = s.module.File
	default:
		label, s.file = ss.client.Site.NameOf(address), ss.client.RequestScript(address, requested)
		s.file.Text, s.file.IsFound = decodeClassicScript(ss.client.Site, element, s.file), s.file.IsFound && passesIntegrity(ss.client, element, s.file)
	}
	if s.module != nil {
		s.file.Arrives = ss.modules.FetchDescendants(s.module, requested)
	}
	if isExternal && s.file.IsFound {
		origin = engine.StartOf(s.file.Source)
		ss.hasEntry = ss.hasEntry || ss.client.Site.IsEntry(s.file.Address)
	}
	if !ss.loop.InScript {
		ss.agent.BeginTask(ss.lifecycle.root)
	}
	if !ss.loop.InScript || isExternal || s.module != nil {
		s.trace = ss.agent.Queue(loop.ScriptSource, label, origin, 0)
	}
	return s
}

// refuseUnusualInSVG lets only a plain inline script of the markup pass.
func (ss *scripts) refuseUnusualInSVG(element *html.Node, isParsed bool) {
	if !isParsed {
		ss.loop.Refuse("a <script> in SVG that another script inserts or changes")
	}
	for _, name := range []string{"href", "xlink:href", "src"} {
		if dom.HasAttribute(element, name) {
			ss.loop.Refuse("an external <script> in SVG")
		}
	}
}

// prepareInserted takes any element that a script has connected or changed.
func (ss *scripts) prepareInserted(element *html.Node) {
	if element.Type != html.ElementNode || element.DataAtom != atom.Script || element.Namespace == "math" {
		return
	}
	ss.agent.Footprint.TouchAll()
	s := ss.prepare(element, nil, ss.agent.Now())
	if s == nil {
		return
	}
	if !s.isExternal && s.module == nil {
		ss.execute(s)
		return
	}
	if !s.isExternal {
		s.file.Arrives = ss.agent.After(s.file.Arrives, profile.InlineModuleCost)
	}
	if dom.HasAttribute(element, "async") || !ss.tree.Details(element).AsyncWasSet {
		ss.runOnArrival(s)
	} else {
		ss.runInOrder(s)
	}
}

// inlineSource pads the code of a script in the markup, so that its lines and columns are those of the page.
// Code that was written or inserted, for which parsed may be nil, is in no file and gets a name of its own.
func (ss *scripts) inlineSource(element *html.Node, parsed *markup.Script) engine.Source {
	file := ss.client.Site.Markup.Path
	if parsed == nil || parsed.Line == 0 {
		ss.inserted++
		return engine.Source{Path: fmt.Sprintf("%s [script %d]", file, ss.inserted), Text: dom.ChildText(element)}
	}
	return engine.Source{Path: file, Text: strings.Repeat("\n", parsed.Line-1) + strings.Repeat(" ", parsed.Column) + parsed.Text}
}

// whenReady goes on at once if a script has arrived, with the style sheets above it, and else in a task.
func (ss *scripts) whenReady(s *script, body func()) {
	arrives, mustWait := s.file.Arrives, false
	if sheets := ss.resources.sheets; sheets != nil {
		arrives, mustWait, ss.resources.sheets = ss.agent.Later(ss.agent.Later(arrives, *sheets), ss.agent.Now()), true, nil
	}
	isAtHand := arrives == ss.lifecycle.start
	if !mustWait && (isAtHand || ss.loop.HasTasks() && !ss.loop.IsLoose() && ss.agent.NotAfter(arrives, ss.agent.Now(), engine.Question{
		A: s.trace, Yes: "{a} had arrived when its turn came", No: "the page had to wait for {a}",
	})) {
		body()
		return
	}
	ss.client.OnArrival(s.trace, arrives, body)
}

func (ss *scripts) runOnArrival(s *script) {
	release := ss.lifecycle.holdLoad()
	ss.client.OnArrival(s.trace, ss.agent.Later(s.file.Arrives, ss.agent.Now()), func() {
		ss.execute(s)
		release(!s.isExternal)
	})
}

func (ss *scripts) runInOrder(s *script) {
	if ss.inOrder = append(ss.inOrder, s); len(ss.inOrder) > 1 {
		return
	}
	release := ss.lifecycle.holdLoad()
	var runFirst func()
	runFirst = func() {
		ss.execute(ss.inOrder[0])
		if ss.inOrder = ss.inOrder[1:]; len(ss.inOrder) > 0 {
			ss.whenReady(ss.inOrder[0], runFirst)
		} else {
			release(false)
		}
	}
	ss.client.OnArrival(s.trace, s.file.Arrives, runFirst)
}

func (ss *scripts) runDeferred() {
	if len(ss.deferred) == 0 {
		ss.lifecycle.finishContent()
		return
	}
	next := ss.deferred[0]
	ss.whenReady(next, func() {
		ss.execute(next)
		if ss.deferred = ss.deferred[1:]; len(ss.deferred) > 0 {
			ss.lifecycle.mayYield("the next deferred script", ss.runDeferred)
		} else {
			ss.runDeferred()
		}
	})
}

// execute is https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element
func (ss *scripts) execute(s *script) {
	if s.trace == nil {
		ss.runClassic(s)
		return
	}
	if ss.client.Site.IsEntry(s.file.Address) {
		ss.runPreludes()
	}
	ss.loop.RunAs(s.trace, func() {
		if !s.file.IsFound || s.module != nil && !s.module.IsWhole() {
			ss.document.FireEvent(s.element, "error", false)
			return
		}
		if s.module != nil {
			ss.ignoresWrites++
			ss.modules.Run(s.module)
			ss.ignoresWrites--
		} else {
			ss.runClassic(s)
		}
		if s.isExternal {
			ss.document.FireEvent(s.element, "load", false)
		}
	})
}

func (ss *scripts) runClassic(s *script) {
	outer := ss.tree.CurrentScript
	if ss.tree.CurrentScript = s.element; ss.tree.ShadowAround(s.element) != nil {
		ss.tree.CurrentScript = nil
	}
	defer func() { ss.tree.CurrentScript = outer }()
	if s.parsed != nil {
		ss.stream.Enter(s.parsed)
		defer ss.stream.Leave()
	} else if s.isExternal {
		ss.ignoresWrites++
		defer func() { ss.ignoresWrites-- }()
	}
	run, err := ss.agent.CompileScript(s.file.Source)
	if err != nil {
		run = func() { panic(modules.SyntaxErrorValue(ss.agent, err)) }
	}
	ss.loop.Step(run)
}
