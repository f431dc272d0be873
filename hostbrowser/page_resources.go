package hostbrowser

import (
	"encoding/base64"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/engine"
)

// resources are the images and style sheets. Each delays the load event, and then has an event of its own.
type resources struct {
	// current is the request of each element, which a later one replaces.
	current map[*html.Node]*resource
	// areHeard is set once some code names the load or error event. Until then requests are unheard, and cost no task.
	areHeard bool
	unheard  []*resource
	// sheets is when those that the next script must wait for have arrived, or nil.
	sheets *engine.Instant
	gaps   time.Duration
}

type resource struct {
	element   *html.Node
	reference string
	file      pageFile
	origin    engine.Origin
}

func (l *loop) noteResourceListeners(text string) {
	r := &l.page.resources
	if r.areHeard || !l.page.lifecycle.isWatched && !mentionsAny(text, []string{"onerror"}, "error", quotes) {
		return
	}
	r.areHeard = true
	for _, each := range r.unheard {
		l.expectResource(each)
	}
	r.unheard = nil
}

// fetchResourceOf takes any element that was connected or changed.
func (l *loop) fetchResourceOf(element *html.Node) {
	if element.Namespace != "" {
		return
	}
	isConnected := func() bool { return l.document().IsConnected(element) }
	switch element.DataAtom { //nolint:exhaustive // The other elements load nothing.
	case atom.Img:
		if hasAttribute(element, "src") {
			l.fetchResource(element, attributeOf(element, "src"))
		}
	case atom.Link:
		if href := attributeOf(element, "href"); isStyleSheet(element) && href != "" && isConnected() {
			l.fetchResource(element, href)
		}
		l.refuseOtherLink(element)
	case atom.Iframe, atom.Frame, atom.Object, atom.Embed:
		address := l.resolve(attributeOf(element, "src"), l.baseAddress())
		isOwn := hasAttribute(element, "srcdoc") || hasAttribute(element, "src") && address != nil && isOnSite(address)
		if isConnected() && (isOwn || l.page.lifecycle.isWatched) {
			l.refuseInPage("the loading of an <" + element.Data + ">")
		}
	case atom.Base:
		if hasAttribute(element, "href") && attributeOf(element, "href") != "/" && isConnected() {
			l.refuseInPage("<base href>")
		}
	case atom.Meta:
		if name := strings.ToLower(attributeOf(element, "http-equiv")); name == "refresh" || name == "content-security-policy" {
			l.refuseInPage(`<meta http-equiv="` + name + `">`)
		}
	}
}

func (l *loop) fetchResource(element *html.Node, reference string) {
	r := &l.page.resources
	if known := r.current[element]; known != nil && known.reference == reference {
		return
	}
	requested := l.page.start
	if l.stack.inScript {
		requested = l.Now()
	}
	fresh := &resource{element: element, reference: reference, origin: l.hereInPage(), file: pageFile{address: &url.URL{}, arrives: requested}}
	if address := l.resolve(reference, l.baseAddress()); address != nil && address.Opaque != "" {
		fresh.file.address, fresh.file.arrives = address, l.After(requested, l.nextFileCost())
		fresh.file.Text, fresh.file.isFound = contentOfDataURL(address)
		fresh.file.body, fresh.file.isUnknown = fresh.file.Text, !fresh.file.isFound
	} else if address != nil && reference != "" {
		fresh.file = l.request(address, requested)
	}
	if element.DataAtom == atom.Link {
		l.checkSheet(element, &fresh.file)
	}
	if r.current == nil {
		r.current = map[*html.Node]*resource{}
	}
	r.current[element] = fresh
	if element.DataAtom == atom.Link && !l.stack.inScript {
		if r.sheets == nil {
			r.sheets = &l.page.start
		}
		r.sheets = new(l.Later(*r.sheets, fresh.file.arrives))
	}
	if r.areHeard {
		l.expectResource(fresh)
	} else {
		r.unheard = append(r.unheard, fresh)
	}
}

// checkSheet fails a style sheet that a browser would not take.
func (l *loop) checkSheet(link *html.Node, file *pageFile) {
	if !l.passesIntegrity(link, *file) {
		file.Text, file.isFound, file.isUnknown = "", false, false
	}
	if file.isFound && isOnSite(file.address) && path.Ext(file.Path) != ".css" { // The browsers differ, and so do servers.
		l.refuseInPage("a style sheet from a file that is not named .css")
	}
}

func (l *loop) expectResource(r *resource) {
	isSheet, arrives := r.element.DataAtom == atom.Link, l.Later(r.file.arrives, l.Now())
	if isSheet && l.profile.loading.sheetEventIsLate {
		arrives = arrives.Add(us)
	}
	if !l.stack.inScript && l.page.root != nil {
		l.BeginTask(l.page.root)
	}
	release := l.holdLoad()
	l.onArrival(l.Queue("networking", "the arrival of "+l.nameOf(r.file.address), r.origin, 0), arrives, func() {
		if l.page.resources.current[r.element] == r {
			l.fireResourceEvent(r)
		}
		release(false)
	})
}

func (l *loop) fireResourceEvent(r *resource) {
	if hasAttribute(r.element, "srcset") || attributeOf(r.element, "loading") == "lazy" {
		l.Refuse("the load event of an image that is lazy or has a srcset")
	}
	switch {
	case r.file.isUnknown:
		l.Note(l.nameOf(r.file.address) + " was assumed to load.")
	case !r.file.isFound, r.element.DataAtom == atom.Img && !isImage(r.file.Text):
		l.fireEvent(r.element, "error", false)
		return
	}
	l.fireEvent(r.element, "load", false)
}

func contentOfDataURL(address *url.URL) (content string, ok bool) {
	label, content, ok := strings.Cut(address.Opaque, ",")
	if decoded, err := url.PathUnescape(content); err == nil {
		content = decoded
	}
	if strings.HasSuffix(label, ";base64") {
		decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "="))
		content, ok = string(decoded), ok && err == nil
	}
	return content, ok && address.Scheme == "data"
}

// isImage goes by the signatures of PNG, GIF, JPEG, WebP, BMP, ICO, AVIF and SVG.
func isImage(content string) bool {
	return slices.ContainsFunc([]string{"\x89PNG", "GIF8", "\xff\xd8\xff", "RIFF", "BM", "\x00\x00\x01\x00"}, func(signature string) bool {
		return strings.HasPrefix(content, signature)
	}) || strings.Index(content, "ftypavi") == 4 || strings.Contains(content, "<svg")
}
