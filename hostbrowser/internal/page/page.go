// Package page loads the document: it parses the markup, runs its scripts in their order, fetches its images and
// style sheets, and fires the events of its life cycle. Each of those is one type, which knows only the later ones.
package page

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/bindings"
	"evloop/hostbrowser/internal/bundler"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/events"
	"evloop/hostbrowser/internal/lazy"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/markup"
	"evloop/hostbrowser/internal/modules"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/profile"
	"evloop/hostbrowser/internal/render"
)

// emptyPage is around a script that has no markup. Its element comes last in the body.
const emptyPage = "<!doctype html><html><head></head>"

// Page starts the loading, and passes on the changes by which a script loads more.
type Page struct {
	agent     *engine.Agent
	loop      *loop.Loop
	site      *network.Site
	listeners *events.Listeners
	tree      *dom.Document
	document  *bindings.Document

	parser    *parser
	scripts   *scripts
	resources *resources
	lifecycle *lifecycle
}

// New returns a page that has not begun to load.
func New(agent *engine.Agent, l *loop.Loop, quirks *profile.Loading, client *network.Client, mm *modules.Map,
	listeners *events.Listeners, renderer *render.Renderer, tree *dom.Document, document *bindings.Document) *Page {
	site := client.Site
	p := &Page{agent: agent, loop: l, site: site, listeners: listeners, tree: tree, document: document}
	p.lifecycle = &lifecycle{agent: agent, loop: l, profile: quirks, listeners: listeners, tree: tree, document: document, start: agent.Now()}
	p.resources = &resources{
		agent: agent, loop: l, profile: quirks, client: client, tree: tree, document: document,
		lifecycle: p.lifecycle, current: map[*html.Node]*resource{},
	}
	p.scripts = &scripts{
		agent: agent, loop: l, client: client, modules: mm, tree: tree, document: document,
		resources: p.resources, lifecycle: p.lifecycle,
	}
	p.parser = &parser{
		agent: agent, loop: l, profile: quirks, site: site, screen: renderer.Screen, tree: tree, document: document,
		scripts: p.scripts, resources: p.resources, lifecycle: p.lifecycle,
	}
	tree.Hooks.Connected, tree.Hooks.ChildrenChanged, tree.Hooks.AttributeChanged = p.elementConnected, p.scripts.prepareInserted, p.attributeChanged
	document.OnListener.Add(p.refuseUnfired)
	client.OnScript.Add(p.scripts.noteCode)
	l.Hooks.BeforeTask.Add(p.parser.doubtDeferredTimer)
	l.Hooks.AfterBody.Add(p.lifecycle.runAfterLoad)
	return p
}

// Open queues the parser, and onShown is called once the load and pageshow events are over.
// A syntax error in a prelude or in an entry that is a script is returned, and so comes before any output.
func (p *Page) Open(preludes []engine.Source, isModule bool, onShown func()) error {
	p.lifecycle.onShown = loop.Hook[func()]{p.refuseAutofocus, onShown}
	if err := p.scripts.compilePreludes(preludes); err != nil {
		return err
	}
	text := p.site.Entry.Text
	var err error
	if p.site.EntryIsPage {
		err = p.checkOnlyScript()
	} else {
		text, err = p.markupAroundEntry(isModule), p.scripts.compileEntry(isModule)
	}
	if err != nil {
		return err
	}
	p.scripts.noteCode(text)
	p.scripts.stream = markup.NewStream(text)
	first := p.loop.NewTask(loop.ScriptSource, "parsing the page", engine.StartOf(p.site.Markup), func() {
		p.agent.Drop(p.lifecycle.root)
		if p.site.EntryIsPage {
			p.scripts.runPreludes()
		}
		p.parser.parse()
	})
	p.lifecycle.root = first.Trace
	p.loop.Post(first, loop.ScriptSource)
	return nil
}

// markupAroundEntry adds the entry's element to the markup, unless that has one.
func (p *Page) markupAroundEntry(isModule bool) string {
	text := emptyPage
	if p.site.Markup != p.site.Entry {
		text = p.site.Markup.Text
		for _, item := range markup.Scripts(text) {
			if src := dom.Attribute(item.Node, "src"); dom.HasAttribute(item.Node, "src") && p.site.IsEntry(p.site.Resolve(src, p.site.PageAddress)) {
				return text
			}
		}
	}
	kind := ""
	if isModule {
		kind = ` type="module"`
	}
	src := (&url.URL{Path: network.RelativeTo(path.Dir(p.site.Markup.Path), p.site.Entry.Path)}).String()
	return text + "<body>" + p.mountPoints() + "<script" + kind + ` src="` + html.EscapeString(src) + `"></script>`
}

var mountPoint = lazy.Regexp(`(?:getElementById\(\s*['"\x60]|(?:mount|querySelector)\(\s*['"\x60]#)([\w-]+)['"\x60]\s*\)`)

// mountPoints gives a component that has no page the element that a project's template would have for it.
func (p *Page) mountPoints() (markup string) {
	entry := p.site.Entry
	if !p.site.IsAlone(p.site.EntryAddress) || !bundler.IsComponent(entry) {
		return ""
	}
	for _, match := range mountPoint().FindAllStringSubmatch(entry.Text, -1) {
		if element := `<div id="` + match[1] + `"></div>`; (match[1] == "root" || match[1] == "app") && !strings.Contains(markup, element) {
			markup += element
		}
	}
	return markup
}

// checkOnlyScript makes a syntax error in a page's one script that of the entry. Among several scripts, it is
// reported as a browser does, and the others run.
func (p *Page) checkOnlyScript() error {
	items := markup.Scripts(p.site.Markup.Text)
	if len(items) != 1 || dom.HasAttribute(items[0].Node, "src") {
		return nil
	}
	var err error
	switch source := p.scripts.inlineSource(items[0].Node, items[0].Script); kindOfScript(items[0].Node) {
	case classicScript:
		_, err = p.agent.CompileScript(source)
	case moduleScript:
		_, err = p.agent.Compiler.CompileModule(source)
	}
	return p.againstPage(err)
}

// againstPage gives a syntax error in an inline script the page's own line, with the markup on it.
func (p *Page) againstPage(err error) error {
	fault, ok := errors.AsType[*engine.SyntaxError](err)
	if !ok {
		return err
	}
	lines := strings.Split(p.site.Markup.Text, "\n")
	if at := fault.Place.Line - 1; at < len(lines) && strings.Contains(lines[at], strings.TrimSpace(fault.Text)) && fault.Column < len(lines[at]) {
		fault.Text = strings.TrimSuffix(lines[at], "\r")
	}
	if strings.Contains(fault.Hint, "module syntax") {
		fault.Hint = `this is module syntax, so the script needs type="module"`
	}
	return fault
}

func (p *Page) elementConnected(element *html.Node) {
	p.scripts.prepareInserted(element)
	p.resources.fetchFor(element)
	if p.tree.IsLoaded() && dom.HasAttribute(element, "autofocus") {
		p.refuseAutofocus()
	}
}

func (p *Page) attributeChanged(element *html.Node, name string) {
	switch name {
	case "src", "href", "xlink:href", "rel":
		p.elementConnected(element)
	case "open":
		p.document.NoteDetails(element)
	}
}

// Exports is "native/page".
func (p *Page) Exports() web.Native {
	return web.Native{
		"write":              p.parser.write,
		"characterSet":       p.characterSet,
		"isLoaded":           p.tree.IsLoaded,
		"hasFinishedLoading": func() bool { return p.lifecycle.hasShown },
		"afterLoad":          func(body goja.Value) { p.lifecycle.afterLoad.Add(func() { p.agent.Call(body, nil) }) },
	}.Accounted(p.agent.Footprint, "isLoaded", "hasFinishedLoading")
}

// characterSet is the name of the page's encoding as the Encoding standard writes it.
func (p *Page) characterSet() string {
	name := charsetOf(p.site.Markup)
	if strings.HasPrefix(name, "windows-") {
		return name
	}
	if !strings.HasPrefix(name, "utf-") && !strings.HasPrefix(name, "iso-") {
		p.agent.Refuse("document.characterSet of a page in " + name)
	}
	return strings.ToUpper(name)
}

const mediaEvents = "loadstart progress suspend error durationchange loadedmetadata loadeddata canplay canplaythrough play playing timeupdate ended"

// loadingEvents are those of elements whose loading is not modelled.
var loadingEvents = map[string]string{
	"audio": mediaEvents, "video": mediaEvents, "source": "error", "track": "load error",
	"embed": "load error", "object": "load error", "style": "load error", "svg": "load", "image": "load error",
}

// refuseUnfired refuses a listener that a browser would call and the model would not. The node is nil for the window.
func (p *Page) refuseUnfired(eventType string, node *html.Node) {
	if node == nil || node.Type != html.ElementNode {
		return
	}
	if slices.Contains(strings.Fields(loadingEvents[node.Data]), eventType) {
		p.loop.Refuse("the " + eventType + " event of <" + node.Data + ">")
	}
	if node.Data == "link" && (eventType == "load" || eventType == "error") {
		p.agent.Footprint.TouchAll()
		p.tree.Details(node).IsAwaited = true
		p.resources.refuseOtherLink(node)
	}
}

// refuseAutofocus is called once the page has loaded, and when it gains an element with autofocus.
func (p *Page) refuseAutofocus() {
	if !p.listeners.HasDirect("focus") && !p.listeners.HasDirect("focusin") {
		return
	}
	if candidates := p.tree.AutofocusCandidates(); len(candidates) > 0 {
		p.parser.moveTo(p.tree.Details(candidates[0]).Line)
		p.loop.Refuse("the focus event of autofocus")
	}
}

// Decode turns the bytes of a page into a source without a path.
func Decode(data []byte) (engine.Source, error) {
	found, name := encodingOf(data)
	text, err := found.NewDecoder().Bytes(data)
	return engine.Source{Text: strings.TrimPrefix(string(text), "\ufeff"), Charset: name}, err
}

// encodingOf goes by a page's byte order mark, else by the charset that it declares, and else is UTF-8.
func encodingOf(data []byte) (found encoding.Encoding, name string) {
	found, name, hasMark := charset.DetermineEncoding(data, "")
	if !hasMark {
		// Left alone, the library takes a page that starts in ASCII and declares nothing for windows-1252.
		found, name, _ = charset.DetermineEncoding([]byte("é"+strings.ToValidUTF8(string(data), "")), "")
	}
	return found, name
}

// charsetOf reads the text of a page that had no file of its own, such as a fence of Markdown.
func charsetOf(page engine.Source) string {
	name := page.Charset
	if name == "" {
		_, name = encodingOf([]byte(page.Text))
	}
	return name
}

// decodeClassicScript is https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-classic-script
func decodeClassicScript(site *network.Site, element *html.Node, file network.File) string {
	if file.Body == "" || file.Address.Opaque != "" || site.IsEntry(file.Address) {
		return file.Text
	}
	found, _ := charset.Lookup(dom.TrimmedAttribute(element, "charset"))
	if found == nil {
		found, _ = charset.Lookup(charsetOf(site.Markup))
	}
	text, _, err := transform.String(unicode.BOMOverride(found.NewDecoder()), file.Body)
	web.Must(err)
	return text
}
