package hosts

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/engine"
)

// browserGlobals give a browser's snippet away. Those such as name, top and event do not: a snippet for Node may use
// them to show a ReferenceError.
var browserGlobals = strings.Fields(`window document self location history localStorage sessionStorage alert confirm prompt
	requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback scheduler TaskController reportError
	addEventListener removeEventListener dispatchEvent postMessage getComputedStyle matchMedia customElements indexedDB
	MutationObserver ResizeObserver IntersectionObserver XMLHttpRequest FileReader DOMParser Worker HTMLElement Image`)

var nodeGlobals = strings.Fields("process require module exports global Buffer setImmediate clearImmediate __dirname __filename")

func isBrowserGlobal(name string) bool { return slices.Contains(browserGlobals, name) }
func isNodeGlobal(name string) bool    { return slices.Contains(nodeGlobals, name) }

// browserGlobalIn returns the first global by which a snippet needs a browser. It is empty if the snippet also needs
// Node, or asks which host it is on.
func browserGlobalIn(config engine.Config) string {
	if mounted := frameworkMountedBy(config.Entry); mounted != "" {
		return mounted
	}
	sources := append([]engine.Source{config.Entry}, config.Preludes...)
	mentions := func(source engine.Source) bool {
		return slices.ContainsFunc(browserGlobals, func(name string) bool { return strings.Contains(source.Text, name) })
	}
	if !slices.ContainsFunc(sources, mentions) {
		return ""
	}
	needs := engine.NeedsOf(sources...)
	needsNode := func(name string) bool { return isNodeGlobal(name) && !slices.Contains(needs.Detected, name) }
	isBare := func(specifier string) bool {
		return !strings.HasPrefix(specifier, ".") && !strings.HasPrefix(specifier, "/") && !strings.HasPrefix(specifier, "http")
	}
	asksForPage := slices.Contains(needs.Detected, "window") || slices.Contains(needs.Detected, "document")
	first := slices.IndexFunc(needs.Globals, func(name string) bool { return isBrowserGlobal(name) && !slices.Contains(needs.Detected, name) })
	if first < 0 || asksForPage || slices.ContainsFunc(needs.Globals, needsNode) || slices.ContainsFunc(needs.Modules, isBare) {
		return ""
	}
	return needs.Globals[first]
}

// mounts holds, for each module by which a framework puts an application on a page, the call that does it.
var mounts = []struct{ module, call string }{{"react-dom", "Root("}, {"vue", ".mount("}, {"preact", "document."}}

// frameworkMountedBy names the framework that an entry starts on a page, or is empty.
func frameworkMountedBy(entry engine.Source) string {
	for _, each := range mounts {
		if !strings.Contains(entry.Text, each.module) || !strings.Contains(entry.Text, each.call) {
			continue
		}
		modules := engine.NeedsOf(entry).Modules
		isFramework := func(specifier string) bool { return strings.HasPrefix(specifier+"/", each.module+"/") }
		isNodes := func(specifier string) bool {
			return strings.HasPrefix(specifier, "node:") || strings.Contains(specifier, "jsdom")
		}
		if slices.ContainsFunc(modules, isFramework) && !slices.ContainsFunc(modules, isNodes) {
			return each.module
		}
	}
	return ""
}

// Hints notices a run that fails on a global of another host's.
type Hints struct {
	Host Spec
	note string
}

var undefinedVariable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`ReferenceError: (\w+) is not defined`)
})

// Watch passes events on to record.
func (h *Hints) Watch(record func(engine.Event)) func(engine.Event) {
	return func(event engine.Event) {
		if h.note == "" && event.Output != nil && event.Output.Report {
			if match := undefinedVariable().FindStringSubmatch(event.Output.Text); match != nil {
				h.note = h.noteOn(match[1])
			}
		}
		record(event)
	}
}

func (h *Hints) noteOn(name string) string {
	switch inBrowser := h.Host.IsBrowser(); {
	case inBrowser && isNodeGlobal(name):
		return fmt.Sprintf("%s belongs to Node, and a browser does not have it; try --host=%s", name, nodeFamily)
	case inBrowser || !isBrowserGlobal(name):
		return ""
	case h.Host.Name == nodeESM:
		return fmt.Sprintf("%s is a global of browsers, not of Node; try --host=%s", name, browserModule)
	}
	return fmt.Sprintf("%s is a global of browsers, not of Node; try --host=%s", name, browser)
}

// AddTo puts the hint, if there is one, first among a result's notes.
func (h *Hints) AddTo(result engine.Result) engine.Result {
	if h.note != "" {
		result.Notes = slices.Insert(result.Notes, 0, h.note)
	}
	return result
}
