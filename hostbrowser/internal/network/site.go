// Package network is what lies outside the browser: the site that serves the page, the stubs that stand for other
// origins, and how long each answer takes.
package network

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"evloop/engine"
	"evloop/hostbrowser/internal/lazy"
)

// host serves the site's root.
const host = "localhost"

// Site is the page's server, and the blob: URLs that the page shares with its workers.
// An address on the site holds the whole path of its file, and Shown turns it into what the snippet sees.
type Site struct {
	// Markup is the page's file or, for a script that has none, the entry.
	Entry, Markup             engine.Source
	EntryAddress, PageAddress *url.URL
	EntryIsPage               bool

	// root is the folder that is served, without a slash at its end.
	root       string
	stubs      []engine.Stub
	objectURLs map[string]*engine.SerializedValue
	// unnamedScripts holds the blob: and data: URLs that scripts have come from.
	unnamedScripts []string
}

// NewSite serves the root if the entry is in it, and else the entry's folder.
func NewSite(config engine.Config) *Site {
	s := &Site{Entry: config.Entry, Markup: config.Entry, stubs: config.Stubs, objectURLs: map[string]*engine.SerializedValue{}}
	extension := strings.ToLower(path.Ext(s.Entry.Path))
	if s.EntryIsPage = extension == ".html" || extension == ".htm"; !s.EntryIsPage && config.Page != nil {
		s.Markup = *config.Page
	}
	root := filepath.ToSlash(strings.TrimPrefix(config.Root, filepath.VolumeName(config.Root)))
	if root == "" || !strings.HasPrefix(s.Entry.Path, strings.TrimSuffix(root, "/")+"/") {
		root = path.Dir(s.Entry.Path)
	}
	s.root, s.EntryAddress, s.PageAddress = strings.TrimSuffix(root, "/"), AddressOfPath(s.Entry.Path), AddressOfPath(s.Markup.Path)
	return s
}

// AddressOfPath is the address of a file on the site.
func AddressOfPath(file string) *url.URL { return &url.URL{Scheme: "http", Host: host, Path: file} }

// IsOnSite reports whether the page's own server answers for an address.
func IsOnSite(address *url.URL) bool { return address.Scheme == "http" && address.Host == host }

// IsEntry reports whether an address is that of an entry that is a script.
func (s *Site) IsEntry(address *url.URL) bool {
	return !s.EntryIsPage && address != nil && IsOnSite(address) && address.Path == s.Entry.Path
}

// IsAlone reports whether an address is that of an entry that was given without a page.
func (s *Site) IsAlone(address *url.URL) bool { return s.IsEntry(address) && s.Markup == s.Entry }

// Resolve returns nil for a reference that is no URL.
func (s *Site) Resolve(reference string, base *url.URL) *url.URL {
	reference = strings.TrimSpace(reference)
	if strings.HasPrefix(reference, "data:") {
		return &url.URL{Scheme: "data", Opaque: reference[len("data:"):]}
	}
	given, err := url.Parse(reference)
	if err != nil || base.Opaque != "" && !given.IsAbs() {
		return nil
	}
	address := base.ResolveReference(given)
	if IsOnSite(address) && (given.Host != "" || strings.HasPrefix(given.Path, "/")) {
		address.Path, address.RawPath = s.root+address.Path, ""
	}
	return address
}

// Shown is an address as the snippet sees it.
func (s *Site) Shown(address *url.URL) string {
	shown := *address
	if IsOnSite(address) {
		shown.Path, shown.RawPath = strings.TrimPrefix(address.Path, s.root), ""
	}
	return shown.String()
}

// urlOfFile is the URL at which the snippet sees a file.
func (s *Site) urlOfFile(file string) string { return AddressOfPath(s.PathOf(file)).String() }

// PathOf is the path of that URL.
func (s *Site) PathOf(file string) string { return path.Join("/", strings.TrimPrefix(file, s.root)) }

// NameOf is an address as the trace has it.
func (s *Site) NameOf(address *url.URL) string {
	switch {
	case IsOnSite(address):
		return RelativeTo(path.Dir(s.Entry.Path), address.Path)
	case address.Opaque != "":
		return "a " + address.Scheme + ": URL"
	}
	return address.String()
}

// RelativeTo returns the way from a folder to a file.
func RelativeTo(folder, file string) string {
	for up := ""; ; folder, up = path.Dir(folder), up+"../" {
		if rest, ok := strings.CutPrefix(file, strings.TrimSuffix(folder, "/")+"/"); ok || folder == path.Dir(folder) {
			return up + rest
		}
	}
}

// IsJavaScript goes by the extension, as a server does.
func (s *Site) IsJavaScript(file File) bool {
	extension := path.Ext(file.Path)
	return file.IsFound && (s.IsEntry(file.Address) || extension == ".js" || extension == ".mjs")
}

// stubFor takes the last stub for the very URL or, failing that, for the URL without its query.
func (s *Site) stubFor(address *url.URL) *engine.Stub {
	wanted := *address
	wanted.Fragment = ""
	for range 2 {
		for i, stub := range slices.Backward(s.stubs) {
			if given := s.Resolve(stub.URL, s.PageAddress); given != nil && given.String() == wanted.String() {
				return &s.stubs[i]
			}
		}
		wanted.RawQuery = ""
	}
	return nil
}

var scriptAlias = lazy.Regexp(`#\d+$`)

// FileOfScript removes the suffix by which the engine tells apart several scripts of one file.
func FileOfScript(name string) string { return scriptAlias().ReplaceAllString(name, "") }
