package hostbrowser

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"
	"syscall"

	"evloop/engine"
)

// siteHost serves the site's root.
const siteHost = "localhost"

// pageFile is the answer to a request of the page's for a script, an image or a style sheet.
type pageFile struct {
	engine.Source
	// body is what was sent, of which Text is the reading as UTF-8.
	body string
	// address has the whole path of a file of the site's.
	address *url.URL
	// isUnknown: it is on another origin, and no stub supplies it.
	isFound, isUnknown bool
	arrives            engine.Instant
}

func addressOfPath(file string) *url.URL { return &url.URL{Scheme: "http", Host: siteHost, Path: file} }

func (l *loop) pageAddress() *url.URL    { return addressOfPath(l.page.source.Path) }
func (l *loop) addressOfEntry() *url.URL { return addressOfPath(l.config.Entry.Path) }

// baseAddress is what the URLs in the document are resolved against.
func (l *loop) baseAddress() *url.URL { return cmp.Or(l.page.movedTo, l.pageAddress()) }

func isOnSite(address *url.URL) bool { return address.Scheme == "http" && address.Host == siteHost }

func (l *loop) isEntry(address *url.URL) bool {
	return !isPage(l.config.Entry) && address != nil && isOnSite(address) && address.Path == l.config.Entry.Path
}

// resolve returns nil for a reference that is no URL.
func (l *loop) resolve(reference string, base *url.URL) *url.URL {
	reference = strings.TrimSpace(reference)
	if strings.HasPrefix(reference, "data:") {
		return &url.URL{Scheme: "data", Opaque: reference[len("data:"):]}
	}
	given, err := url.Parse(reference)
	if err != nil || base.Opaque != "" && !given.IsAbs() {
		return nil
	}
	address := base.ResolveReference(given)
	if isOnSite(address) && (given.Host != "" || strings.HasPrefix(given.Path, "/")) {
		address.Path, address.RawPath = strings.TrimSuffix(l.siteRoot(), "/")+address.Path, ""
	}
	return address
}

// shownAddress is an address as the snippet sees it.
func (l *loop) shownAddress(address *url.URL) string {
	shown := *address
	if isOnSite(address) {
		shown.Path, shown.RawPath = strings.TrimPrefix(address.Path, strings.TrimSuffix(l.siteRoot(), "/")), ""
	}
	return shown.String()
}

// nameOf is an address as the trace has it.
func (l *loop) nameOf(address *url.URL) string {
	switch {
	case isOnSite(address):
		return relativeTo(path.Dir(l.config.Entry.Path), address.Path)
	case address.Opaque != "":
		return "a " + address.Scheme + ": URL"
	}
	return address.String()
}

func relativeTo(folder, file string) string {
	for up := ""; ; folder, up = path.Dir(folder), up+"../" {
		if rest, ok := strings.CutPrefix(file, strings.TrimSuffix(folder, "/")+"/"); ok || folder == path.Dir(folder) {
			return up + rest
		}
	}
}

// request answers at once, and says when the answer arrives if it is asked for at an instant.
func (l *loop) request(address *url.URL, at engine.Instant) pageFile {
	file := pageFile{address: address, arrives: at}
	switch stub := l.stubFor(address); {
	case l.isEntry(address):
		file.Source, file.isFound = l.config.Entry, true
	case stub != nil:
		file.Path, file.Text, file.isFound = path.Join(path.Dir(l.page.source.Path), path.Base(stub.Name)), string(stub.Body), true
		if stub.HasLatency {
			file.arrives = at.Add(stub.Latency)
		} else {
			file.arrives = l.After(at, otherOriginCost)
		}
	case isOnSite(address):
		file.Path, file.arrives = address.Path, l.After(at, l.nextFileCost())
		file.Text, file.isFound = l.readSibling(address)
	default:
		file.isUnknown, file.arrives = true, l.After(at, otherOriginCost)
	}
	file.body, file.Text = file.Text, strings.TrimPrefix(file.Text, byteOrderMark)
	return file
}

func (l *loop) nextFileCost() engine.Cost {
	cost, r := l.profile.loading.fileCost, &l.page.resources
	cost.Typical = min(cost.Typical+r.gaps, cost.Max/2)
	r.gaps += l.profile.loading.fileGap
	return cost
}

func (l *loop) readSibling(address *url.URL) (text string, isFound bool) {
	content, err := l.Files().ReadFile(address.Path)
	if _, isMissing := errors.AsType[syscall.Errno](err); err != nil && !isMissing {
		l.refuseInPage("loading " + l.nameOf(address) + ": " + err.Error())
	}
	return string(content), err == nil
}

// stubFor takes the last stub for the very URL or, failing that, for the URL without its query.
func (l *loop) stubFor(address *url.URL) *engine.Stub {
	wanted := *address
	wanted.Fragment = ""
	for range 2 {
		for i, stub := range slices.Backward(l.config.Stubs) {
			if given := l.resolve(stub.URL, l.pageAddress()); given != nil && given.String() == wanted.String() {
				return &l.config.Stubs[i]
			}
		}
		wanted.RawQuery = ""
	}
	return nil
}

// requestScript is fetchScript for code that is to run in this agent.
func (l *loop) requestScript(address *url.URL, at engine.Instant) pageFile {
	l.awaitPage()
	file := l.fetchScript(address, at)
	if l.noteAddress(file); l.worker == nil {
		l.noteWhatIsWatched(file.Text)
	}
	return file
}

// fetchScript refuses code that it cannot see.
func (l *loop) fetchScript(address *url.URL, at engine.Instant) (file pageFile) {
	if address.Scheme == "blob" || address.Scheme == "data" {
		file = l.readUnnamedScript(address, at)
		file.body = file.Text
	} else {
		file = l.request(address, at)
	}
	switch {
	case file.isUnknown && address.Opaque != "":
		l.refuseInPage("a script from " + l.nameOf(address))
	case file.isUnknown:
		l.refuseInPage("the script " + address.String() + ", which is on another origin; --stub URL=FILE supplies its code")
	case !file.isFound:
		l.Note(l.nameOf(address) + " names no file, so that script failed to load.")
	}
	return file
}

func (l *loop) noteAddress(file pageFile) {
	if m := &l.page.modules; m.addresses == nil {
		m.addresses = map[string]*url.URL{}
	}
	l.page.modules.addresses[file.Path] = file.address
}
