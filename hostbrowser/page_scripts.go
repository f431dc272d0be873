package hostbrowser

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/markup"
)

type scriptKind int

const (
	dataBlock scriptKind = iota
	classicScript
	moduleScript
	importMapScript
)

// scripts is https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model
type scripts struct {
	preludes []func()
	// deferred run when parsing has ended, and inOrder are the inserted ones whose async is false.
	deferred, inOrder []*script
	// ignoresWrites counts the running scripts that are no parser's, and so cannot write.
	ignoresWrites int
	hasEntry      bool
	// fetched and inserted count scripts, to give each a lane or a name of its own.
	fetched, inserted int
}

type script struct {
	element    *html.Node
	isExternal bool
	// parsed is set if the parser waits for the script, which can therefore write.
	parsed *markup.Script
	file   pageFile
	module *moduleFile
	// trace is nil for a script that runs inside another.
	trace *engine.Task
}

var javaScriptType = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((application|text)/(x-)?(ecma|java)script|text/(javascript1\.[0-5]|jscript|livescript))$`)
})

func kindOfScript(element *html.Node) scriptKind {
	given, hasType := dom.Attribute(element, "type")
	if language := attributeOf(element, "language"); !hasType && language != "" {
		given = "text/" + language
	}
	switch name := strings.ToLower(strings.TrimSpace(given)); {
	case (given == "" || javaScriptType().MatchString(name)) && !hasAttribute(element, "nomodule"):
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
	event := strings.TrimSuffix(attributeOf(element, "event"), "()")
	return hasAttribute(element, "for") && hasAttribute(element, "event") &&
		(!strings.EqualFold(attributeOf(element, "for"), "window") || !strings.EqualFold(event, "onload"))
}

// prepare is the first half of "prepare the script element". It returns nil if there is nothing to run.
func (l *loop) prepare(element *html.Node, inline func() engine.Source, requested engine.Instant) *script {
	tree, kind := l.document(), kindOfScript(element)
	src, isExternal := dom.Attribute(element, "src")
	if tree.Details(element).AlreadyStarted || !isExternal && dom.Text(element) == "" || !tree.IsConnected(element) || kind == dataBlock {
		return nil
	}
	tree.Details(element).AlreadyStarted = true
	if kind == importMapScript {
		l.addImportMap(dom.Text(element))
		return nil
	}
	if kind == classicScript && isForAnEvent(element) {
		return nil
	}
	if given, _ := dom.Attribute(element, "type"); kind == moduleScript && len(given) != len("module") { // Only Firefox runs it.
		l.refuseInPage("a module script whose type has spaces around it")
	}
	s := &script{element: element, isExternal: isExternal, file: pageFile{arrives: requested}}
	label, origin := "inline script", l.hereInPage()
	switch address := l.resolve(src, l.baseAddress()); {
	case !isExternal:
		s.file = pageFile{Source: inline(), address: l.pageAddress(), isFound: true, arrives: requested}
		if l.noteWhatIsWatched(s.file.Text); kind == moduleScript {
			label, s.module = "inline module", l.compileModule(s.file, "")
		}
	case src == "" || address == nil:
		label = "a script without an address"
	case kind == moduleScript:
		label, s.module = l.nameOf(address), l.fetchModuleOf(element, address, requested)
		s.file = s.module.pageFile
	default:
		label, s.file = l.nameOf(address), l.requestScript(address, requested)
		s.file.Text, s.file.isFound = l.decodeClassicScript(element, s.file), s.file.isFound && l.passesIntegrity(element, s.file)
	}
	if s.module != nil {
		s.file.arrives = l.fetchDescendants(s.module, requested)
	}
	if isExternal && s.file.isFound {
		origin = engine.StartOf(s.file.Source)
		l.page.scripts.hasEntry = l.page.scripts.hasEntry || l.isEntry(s.file.address)
	}
	if !l.stack.inScript {
		l.BeginTask(l.page.root)
	}
	if !l.stack.inScript || isExternal || s.module != nil {
		s.trace = l.Queue(scriptSource, label, origin, 0)
	}
	return s
}

// prepareParsed reports whether it ran the script. The files of a page's own markup are asked for as its loading starts.
func (l *loop) prepareParsed(item *markup.Item) bool {
	requested, inline := l.page.start, func() engine.Source { return l.inlineSource(item.Script) }
	if item.Script.Line == 0 {
		requested, inline = l.Now(), func() engine.Source { return l.insertedSource(item.Node) }
	}
	l.document().Details(item.Node).AsyncWasSet = true
	s := l.prepare(item.Node, inline, requested)
	switch {
	case s == nil:
	case (s.isExternal || s.module != nil) && hasAttribute(s.element, "async"):
		l.runOnArrival(s)
	case s.module != nil || s.isExternal && hasAttribute(s.element, "defer"):
		l.page.scripts.deferred = append(l.page.scripts.deferred, s)
	case s.isExternal || l.page.resources.sheets != nil && !l.stack.inScript:
		s.parsed, l.page.parser.blocking = item.Script, s
	default:
		s.parsed = item.Script
		l.execute(s)
		return true
	}
	return false
}

// prepareInserted takes any element that a script has connected or changed.
func (l *loop) prepareInserted(element *html.Node) {
	if element.Type != html.ElementNode || element.DataAtom != atom.Script {
		return
	}
	s := l.prepare(element, func() engine.Source { return l.insertedSource(element) }, l.Now())
	if s == nil {
		return
	}
	if !s.isExternal && s.module == nil {
		l.execute(s)
		return
	}
	if !s.isExternal {
		s.file.arrives = l.After(s.file.arrives, inlineModuleCost)
	}
	if hasAttribute(element, "async") || !l.document().Details(element).AsyncWasSet {
		l.runOnArrival(s)
	} else {
		l.runInOrder(s)
	}
}

// insertedSource is code that is in no file.
func (l *loop) insertedSource(element *html.Node) engine.Source {
	l.page.scripts.inserted++
	return engine.Source{Path: fmt.Sprintf("%s [script %d]", l.page.source.Path, l.page.scripts.inserted), Text: dom.Text(element)}
}
