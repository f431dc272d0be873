package hostbrowser

import (
	"errors"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/markup"
)

// emptyPage is around a script that has no markup. Its element comes last in the body.
const emptyPage = "<!doctype html><html><head></head>"

// page is the state of the document's loading.
type page struct {
	// source is the markup's file, or the entry if there is none.
	source engine.Source
	// start is when the loading began, and root stands for it as the cause of what the parser does.
	start engine.Instant
	root  *engine.Task

	parser    parser
	scripts   scripts
	modules   modules
	resources resources
	lifecycle lifecycle
	screen    screen
	looks     looks
	reflow    reflow

	// movedTo is the address that the history has given the page, if any.
	movedTo *url.URL
	// loaded is set as the load event begins, and hasShown once that and pageshow are over.
	loaded, hasShown bool
}

func isPage(source engine.Source) bool {
	extension := strings.ToLower(path.Ext(source.Path))
	return extension == ".html" || extension == ".htm"
}

// openPage queues the parser. A syntax error in a prelude or in an entry that is a script comes before any output.
func (l *loop) openPage(format Format) error {
	p, entry := &l.page, l.config.Entry
	p.source, p.start = entry, l.Now()
	l.Hooks.Import, l.Hooks.ImportMeta = l.importDynamically, l.importMeta
	if err := l.compilePreludes(); err != nil {
		return err
	}
	text := entry.Text
	if !isPage(entry) {
		if l.config.Page != nil {
			p.source = *l.config.Page
		}
		if err := l.compileEntry(format); err != nil {
			return err
		}
		text = l.markupAroundEntry(format)
	}
	l.noteWhatIsWatched(text)
	p.parser.stream = markup.NewStream(text)
	if err := l.checkOnlyScript(); err != nil {
		return err
	}
	l.connectDocument()
	first := l.newTask(scriptSource, "parsing the page", engine.StartOf(p.source), func() {
		l.Drop(p.root)
		if isPage(entry) {
			l.runPreludes()
		}
		l.parse()
	})
	p.root = first.trace
	l.post(first, scriptSource)
	return nil
}

func (l *loop) compileEntry(format Format) (err error) {
	if format == Module {
		return l.fetchModule(l.addressOfEntry(), "", l.page.start).syntaxError
	}
	l.noteWhatIsWatched(l.config.Entry.Text)
	_, err = l.CompileScript(l.config.Entry)
	return err
}

// markupAroundEntry adds the entry's element to the markup, unless that has one.
func (l *loop) markupAroundEntry(format Format) string {
	text := emptyPage
	if l.config.Page != nil {
		text = l.config.Page.Text
		for _, item := range markup.Scripts(text) {
			if src, ok := dom.Attribute(item.Node, "src"); ok && l.isEntry(l.resolve(src, l.pageAddress())) {
				return text
			}
		}
	}
	kind := ""
	if format == Module {
		kind = ` type="module"`
	}
	src := (&url.URL{Path: relativeTo(path.Dir(l.page.source.Path), l.config.Entry.Path)}).String()
	return text + "<body><script" + kind + ` src="` + html.EscapeString(src) + `"></script>`
}

// checkOnlyScript makes a syntax error in a page's one script that of the entry. Among several scripts, it is
// reported as a browser does, and the others run.
func (l *loop) checkOnlyScript() error {
	if !isPage(l.config.Entry) {
		return nil
	}
	items := markup.Scripts(l.page.source.Text)
	if len(items) != 1 || hasAttribute(items[0].Node, "src") {
		return nil
	}
	var err error
	switch source := l.inlineSource(items[0].Script); kindOfScript(items[0].Node) {
	case classicScript:
		_, err = l.CompileScript(source)
	case moduleScript:
		_, err = l.Compiler.CompileModule(source)
	case dataBlock, importMapScript:
	}
	return l.againstPage(err)
}

// inlineSource pads a script's text, so that its lines and columns are those of the page.
func (l *loop) inlineSource(script *markup.Script) engine.Source {
	padding := strings.Repeat("\n", max(script.Line-1, 0)) + strings.Repeat(" ", script.Column)
	return engine.Source{Path: l.page.source.Path, Text: padding + script.Text}
}

// againstPage gives a syntax error in an inline script the page's own line, with the markup on it.
func (l *loop) againstPage(err error) error {
	fault, ok := errors.AsType[*engine.SyntaxError](err)
	if !ok {
		return err
	}
	lines := strings.Split(l.page.source.Text, "\n")
	if at := fault.Place.Line - 1; at < len(lines) && strings.Contains(lines[at], strings.TrimSpace(fault.Text)) && fault.Column < len(lines[at]) {
		fault.Text = strings.TrimSuffix(lines[at], "\r")
	}
	if strings.Contains(fault.Hint, "module syntax") {
		fault.Hint = `this is module syntax, so the script needs type="module"`
	}
	return fault
}

func (l *loop) connectDocument() {
	hooks := &l.document().Hooks
	hooks.Connected, hooks.Changed = l.elementConnected, l.showChange
	hooks.ChildrenChanged = l.prepareInserted
	hooks.AttributeChanged = func(element *html.Node, name string) {
		switch name {
		case "src", "href", "rel":
			l.elementConnected(element)
		case "open":
			l.noteDetails(element)
		}
	}
	l.dom.readyState, l.dom.write = "loading", l.writeDocument
}

func (l *loop) elementConnected(element *html.Node) {
	l.prepareInserted(element)
	l.fetchResourceOf(element)
	if l.page.loaded && hasAttribute(element, "autofocus") {
		l.refuseAutofocus()
	}
}

func hasAttribute(element *html.Node, name string) bool {
	_, ok := dom.Attribute(element, name)
	return ok
}

// attributeOf is "" for one that is missing.
func attributeOf(element *html.Node, name string) string {
	value, _ := dom.Attribute(element, name)
	return strings.TrimSpace(value)
}
