package hostbrowser

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/dop251/goja"
)

// siteRoot is the folder that the page's server serves: the root, if the entry is in it.
func (l *loop) siteRoot() string {
	root := filepath.ToSlash(strings.TrimPrefix(l.config.Root, filepath.VolumeName(l.config.Root)))
	if root != "" && strings.HasPrefix(l.config.Entry.Path, strings.TrimSuffix(root, "/")+"/") {
		return root
	}
	return path.Dir(l.config.Entry.Path)
}

// siteExports is "native/site": the URLs of the page and of this agent, and the file behind the path of a URL.
func (l *loop) siteExports() goja.Value {
	exports := l.Runtime().NewObject()
	must(exports.Set("url", func() string {
		address := url.URL{Scheme: "http", Host: "localhost", Path: path.Join("/", strings.TrimPrefix(l.config.Entry.Path, l.siteRoot()))}
		return address.String()
	}))
	must(exports.Set("ownUrl", func() string { return l.shownAddress(l.ownAddress()) }))
	must(exports.Set("moveTo", func(address string) {
		// Markup that was given beside the entry keeps its own folder until the path changes.
		if moved := l.resolve(address, l.pageAddress()); moved != nil && (l.page.movedTo != nil || moved.Path != l.config.Entry.Path) {
			moved.Fragment, moved.RawFragment, l.page.movedTo = "", "", moved
		}
	}))
	// It is empty for code that is in no file.
	must(exports.Set("lineOf", func(file string, line int) string {
		text, _ := l.Files().ReadFile(scriptAlias().ReplaceAllString(file, ""))
		if lines := strings.Split(string(text), "\n"); line >= 1 && line <= len(lines) {
			return lines[line-1]
		}
		return ""
	}))
	must(exports.Set("hasFinishedLoading", func() bool { return l.page.hasShown }))
	if must(exports.Set("origin", "http://"+siteHost)); l.hasOpaqueOrigin() {
		must(exports.Set("origin", "null"))
	}
	must(exports.Set("pathOf", func(urlPath string) string {
		if l.hasOpaqueOrigin() {
			l.Refuse("a request to the page's server from a worker of a data: URL")
		}
		if strings.HasSuffix(urlPath, "/") {
			urlPath += "index.html"
		}
		return path.Join(l.siteRoot(), path.Join("/", urlPath))
	}))
	return exports
}
