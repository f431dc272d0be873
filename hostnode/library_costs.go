package hostnode

import (
	"slices"
	"strings"
	"time"

	"evloop/engine"
)

// nodeLibrary is a part of Node's own JavaScript that is compiled on first use. Its durations leave out what it needs.
// The typical one is that of a build with a code cache, and the most is twice that of the slowest build without one.
type nodeLibrary struct {
	typical, most time.Duration
	needs         []string
}

func takes(typical, most time.Duration, needs ...string) nodeLibrary {
	return nodeLibrary{typical, most, needs}
}

const (
	undici    = "undici"
	messaging = "messaging"
	// allExportsOf starts the name of what the getters among a module's exports load. An import calls them all.
	allExportsOf = "all exports of "
)

// nodeLibraries has each module, and a few shared parts. A module without a row is a smallModule.
var nodeLibraries = map[string]nodeLibrary{
	"assert":             takes(2*ms, 15*ms, "net"),
	"assert/strict":      takes(0, 0, "assert"),
	"child_process":      takes(700*us, 7*ms, "net", "dgram"),
	"cluster":            takes(300*us, 4*ms, "child_process"),
	"crypto":             takes(3*ms, 38*ms, "stream"),
	"dgram":              takes(400*us, 6*ms),
	"dns":                takes(900*us, 6*ms),
	"dns/promises":       takes(100*us, 2*ms, "dns"),
	"fs/promises":        takes(1500*us, 13*ms),
	"http":               takes(2*ms, 18*ms, "net"),
	"http2":              takes(2*ms, 18*ms, "http", "tls", "assert"),
	"https":              takes(300*us, 4*ms, "http", "tls"),
	"inspector":          takes(100*us, 2*ms, "worker_threads"),
	"inspector/promises": takes(100*us, 2*ms, "inspector"),
	"module":             takes(300*us, 12*ms),
	"net":                takes(1700*us, 16*ms, "stream"),
	"node:test":          takes(2*ms, 28*ms, "assert", "child_process", "fs/promises", "readline", "v8", "worker_threads"),
	"perf_hooks":         takes(1*ms, 8*ms),
	"readline":           takes(900*us, 17*ms),
	"readline/promises":  takes(0, 0, "readline"),
	"repl":               takes(10*ms, 47*ms, "net", "readline"),
	"stream":             takes(2*ms, 22*ms),
	"stream/consumers":   takes(0, 0, "blob"),
	"stream/promises":    takes(0, 0, "stream"),
	"stream/web":         takes(2*ms, 30*ms, "stream"),
	"tls":                takes(1200*us, 15*ms, "net", "crypto"),
	"trace_events":       takes(0, 0, "worker_threads"),
	"tty":                takes(200*us, 2*ms, "net"),
	"v8":                 takes(600*us, 5*ms, "stream"),
	"worker_threads":     takes(500*us, 6*ms, messaging),
	"zlib":               takes(1*ms, 44*ms, "stream"),

	"blob":      takes(100*us, 8*ms),
	"webcrypto": takes(2*ms, 20*ms, "stream"),
	messaging:   takes(400*us, 3*ms, "stream"),
	undici:      takes(35*ms, 120*ms),

	allExportsOf + "buffer":     takes(0, 0, "blob"),
	allExportsOf + "crypto":     takes(0, 0, "webcrypto"),
	allExportsOf + "fs":         takes(300*us, 4*ms, "fs/promises", "stream"),
	allExportsOf + "perf_hooks": takes(0, 0, "stream"),
	allExportsOf + "process":    takes(3*ms, 8*ms, "net"),
	allExportsOf + "util":       takes(500*us, 17*ms),
}

var smallModule = takes(200*us, 2*ms)

// startUpModules are loaded before any snippet runs, or only pass on what is.
var startUpModules = strings.Fields(`async_hooks buffer console events fs path path/posix path/win32 process querystring timers
	url util util/types`)

// libraryCounterparts says which of Node's parts one of evloop's libraries stands for, where no require of it is needed.
var libraryCounterparts = map[string]string{
	"engine/blob": "blob", "fs/promises": "fs/promises", "internal/crypto/web": "webcrypto", "internal/fs/streams": "stream",
	"internal/messaging/ports": messaging, "perf_hooks": "perf_hooks",
}

// loadedLibraries is the set of those that a thread has paid for.
type loadedLibraries map[string]bool

// add returns how long the libraries take that were not there yet.
func (loaded loadedLibraries) add(names ...string) (sum nodeLibrary) {
	for _, name := range names {
		if loaded[name] || slices.Contains(startUpModules, name) {
			continue
		}
		loaded[name] = true
		library, known := nodeLibraries[name]
		if !known && !strings.HasPrefix(name, allExportsOf) {
			library = smallModule
		}
		needed := loaded.add(library.needs...)
		sum.typical, sum.most = sum.typical+library.typical+needed.typical, sum.most+library.most+needed.most
	}
	return sum
}

// chargeLoading spends the time in which Node compiles libraries, as one duration.
func (t *thread) chargeLoading(subject string, names ...string) {
	if sum := t.loaded.add(names...); sum.most > 0 {
		t.Spend(engine.Cost{Name: "loading " + subject, Typical: sum.typical, Max: sum.most})
	}
}

// chargeLibrary comes before one of evloop's libraries runs.
func (t *thread) chargeLibrary(name string) {
	module, isModule := strings.CutPrefix(name, publicPrefix)
	switch counterpart := libraryCounterparts[name]; {
	case isModule && t.profile.requireReadsAllExports:
		t.chargeLoading(module, module, allExportsOf+module)
	case isModule:
		t.chargeLoading(module, module)
	case counterpart != "":
		t.chargeLoading(counterpart, counterpart)
	case name == "engine/message-event" && !t.profile.ownsMessageEvent:
		t.chargeLoading("MessageEvent", undici)
	}
}

// chargeImport comes once a built-in module has loaded for an import.
func (t *thread) chargeImport(module string) {
	if t.chargeLoading(module, allExportsOf+module); module == "http" && !t.profile.ownsMessageEvent {
		t.chargeLoading("WebSocket, which http exports", undici)
	}
}
