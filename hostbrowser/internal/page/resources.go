package page

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evloop/engine"
	"evloop/hostbrowser/internal/bindings"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/profile"
)

// resources are the images and style sheets. Each delays the load event, and then has an event of its own.
type resources struct {
	agent     *engine.Agent
	loop      *loop.Loop
	profile   *profile.Loading
	client    *network.Client
	tree      *dom.Document
	document  *bindings.Document
	lifecycle *lifecycle

	// current is the request of each element, which a later one replaces.
	current map[*html.Node]*resource
	// areHeard is set once some code names the load or error event. Until then requests are unheard, and cost no task.
	areHeard bool
	unheard  []*resource
	// sheets is when those that the next script must wait for have arrived, or nil.
	sheets *engine.Instant
}

type resource struct {
	element   *html.Node
	reference string
	file      network.File
	origin    engine.Origin
}

func (rs *resources) noteCode(text string) {
	if rs.areHeard || !rs.lifecycle.isWatched && !mentionsAny(text, []string{"onerror"}, "error", quotes) {
		return
	}
	rs.areHeard = true
	for _, each := range rs.unheard {
		rs.expect(each)
	}
	rs.unheard = nil
}

// fetchFor takes any element that was connected or changed.
func (rs *resources) fetchFor(element *html.Node) {
	if element.Namespace != "" {
		return
	}
	isConnected := func() bool { return rs.tree.IsConnected(element) }
	switch element.DataAtom {
	case atom.Img:
		if dom.HasAttribute(element, "src") {
			rs.fetch(element, dom.TrimmedAttribute(element, "src"))
		}
	case atom.Link:
		if href := dom.TrimmedAttribute(element, "href"); isStyleSheet(element) && href != "" && isConnected() {
			rs.fetch(element, href)
		}
		rs.refuseOtherLink(element)
	case atom.Iframe, atom.Frame, atom.Object, atom.Embed:
		address := rs.client.ResolveInDocument(dom.TrimmedAttribute(element, "src"))
		isOwn := dom.HasAttribute(element, "srcdoc") || dom.HasAttribute(element, "src") && address != nil && network.IsOnSite(address)
		if isConnected() && (isOwn || rs.lifecycle.isWatched) {
			rs.loop.Refuse("the loading of an <" + element.Data + ">")
		}
	case atom.Base:
		if dom.HasAttribute(element, "href") && dom.TrimmedAttribute(element, "href") != "/" && isConnected() {
			rs.loop.Refuse("<base href>")
		}
	case atom.Meta:
		if name := strings.ToLower(dom.TrimmedAttribute(element, "http-equiv")); name == "refresh" || name == "content-security-policy" {
			rs.loop.Refuse(`<meta http-equiv="` + name + `">`)
		}
	}
}

func (rs *resources) fetch(element *html.Node, reference string) {
	rs.agent.Footprint.TouchAll()
	if known := rs.current[element]; known != nil && known.reference == reference {
		return
	}
	requested := rs.lifecycle.start
	if rs.loop.InScript {
		requested = rs.agent.Now()
	}
	fresh := &resource{element: element, reference: reference, origin: rs.loop.Here(), file: network.File{Address: &url.URL{}, Arrives: requested}}
	if address := rs.client.ResolveInDocument(reference); address != nil && address.Opaque != "" {
		fresh.file.Address, fresh.file.Arrives = address, rs.agent.After(requested, rs.client.NextFileCost())
		fresh.file.Text, fresh.file.IsFound = contentOfDataURL(address)
		fresh.file.Body, fresh.file.IsUnknown = fresh.file.Text, !fresh.file.IsFound
	} else if address != nil && reference != "" {
		fresh.file = rs.client.Request(address, requested)
	}
	if element.DataAtom == atom.Link {
		rs.linkSheet(element, &fresh.file)
	}
	rs.current[element] = fresh
	if element.DataAtom == atom.Link && !rs.loop.InScript {
		rs.sheets = new(rs.agent.Later(*cmp.Or(rs.sheets, &rs.lifecycle.start), fresh.file.Arrives))
	}
	if rs.areHeard {
		rs.expect(fresh)
	} else {
		rs.unheard = append(rs.unheard, fresh)
	}
}

// linkSheet gives a link its style sheet, unless a browser would not take it.
func (rs *resources) linkSheet(link *html.Node, file *network.File) {
	if !passesIntegrity(rs.client, link, *file) {
		file.Text, file.IsFound, file.IsUnknown = "", false, false
	}
	if file.IsFound && network.IsOnSite(file.Address) && path.Ext(file.Path) != ".css" { // The browsers differ, and so do servers.
		rs.loop.Refuse("a style sheet from a file that is not named .css")
	}
	details := rs.tree.Details(link)
	details.Sheet, details.SheetIsUnknown = file.Text, file.IsUnknown
}

func (rs *resources) expect(r *resource) {
	isSheet, arrives := r.element.DataAtom == atom.Link, rs.agent.Later(r.file.Arrives, rs.agent.Now())
	if isSheet && rs.profile.SheetEventIsLate {
		arrives = arrives.Add(time.Microsecond)
	}
	if !rs.loop.InScript {
		rs.agent.BeginTask(rs.lifecycle.root)
	}
	release := rs.lifecycle.holdLoad()
	rs.client.OnArrival(rs.agent.Queue(network.Source, "the arrival of "+rs.client.Site.NameOf(r.file.Address), r.origin, 0), arrives, func() {
		if rs.current[r.element] == r {
			rs.fireEventOf(r)
		}
		release(false)
	})
}

func (rs *resources) fireEventOf(r *resource) {
	if dom.HasAttribute(r.element, "srcset") || dom.TrimmedAttribute(r.element, "loading") == "lazy" {
		rs.agent.Refuse("the load event of an image that is lazy or has a srcset")
	}
	switch {
	case r.file.IsUnknown:
		rs.agent.Note(rs.client.Site.NameOf(r.file.Address) + " was assumed to load.")
	case !r.file.IsFound, r.element.DataAtom == atom.Img && !isImage(r.file.Text):
		rs.document.FireEvent(r.element, "error", false)
		return
	}
	rs.document.FireEvent(r.element, "load", false)
}

func (rs *resources) refuseOtherLink(link *html.Node) {
	if tree := rs.tree; tree.Details(link).IsAwaited && dom.TrimmedAttribute(link, "rel") != "" && !isStyleSheet(link) && tree.IsConnected(link) {
		rs.loop.Refuse("the load event of a link that is no style sheet")
	}
}

func isStyleSheet(link *html.Node) bool {
	return slices.Contains(strings.Fields(strings.ToLower(dom.TrimmedAttribute(link, "rel"))), "stylesheet")
}

func passesIntegrity(client *network.Client, element *html.Node, file network.File) bool {
	return client.PassesIntegrity(file, dom.TrimmedAttribute(element, "integrity"), dom.HasAttribute(element, "crossorigin"))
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
