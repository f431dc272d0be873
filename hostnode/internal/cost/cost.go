// Package cost has how long Node takes for each thing that it does, as measured.
package cost

import (
	"slices"
	"strings"
	"time"

	"evloop/engine"
)

const (
	us = time.Microsecond
	ms = time.Millisecond
)

func code(name string, least, typical, most time.Duration) engine.Cost {
	return engine.Cost{Name: name, Min: least, Typical: typical, Max: most}
}

func outside(name string, least, typical, most time.Duration) engine.Cost {
	return engine.Cost{Name: name, Min: least, Typical: typical, Max: most, Outside: true}
}

// The measured durations, as least, typical and most. A least value above 0 stays under ideal timing.
var (
	LoopStart     = code("starting the loop", 50*us, 350*us, 2*ms)
	SlowLoopStart = code("starting the loop", 50*us, 4*ms, 6*ms)
	PollWake      = code("waking the loop", 0, 20*us, 200*us)
	LoadFile      = code("loading a file", 0, 400*us, 3*ms)
	SystemCall    = code("a system call", 0, 30*us, 500*us)
	PoolReturn    = code("returning from a call to the thread pool", 0, 0, 200*us)
	PoolRequest   = outside("a thread pool request", 10*us, 250*us, 1500*us)
	// PoolThreadPause is how long a thread of the pool can be held up after a system call.
	PoolThreadPause = outside("a pause of a thread in the pool", 0, 0, 1500*us)

	NewWorker       = code("new Worker", 0, 5*ms, 15*ms)
	WorkerCreation  = outside("making a worker's thread", 3*ms, 20*ms, 60*ms)
	WorkerStart     = outside("starting a worker", 7*ms, 30*ms, 90*ms)
	WorkerExit      = outside("ending a worker's thread", 1*ms, 3*ms, 20*ms)
	Fork            = code("starting a process", 0, 8*ms, 30*ms)
	ProcessStart    = outside("Node's start in a new process", 20*ms, 80*ms, 250*ms)
	Terminate       = code("terminating a worker", 0, 50*us, 1*ms)
	DisposeOfThread = outside("disposing of a thread that still waits", 0, 1*ms, 10*ms)
	Message         = outside("a message between threads", 1*us, 30*us, 300*us)

	Post = Warming{
		First: code("the first postMessage", 0, 100*us, 1*ms),
		Early: code("postMessage", 0, 10*us, 100*us),
		Warm:  code("postMessage", 0, 2*us, 10*us),
	}
	FirstResponse = outside("the first response, whose latency is not stated", 8*ms, 50*ms, 30*time.Second)
	Response      = outside("a response whose latency is not stated", 500*us, 50*ms, 30*time.Second)
	LateBody      = outside("the rest of a response", 50*us, 1*ms, 10*ms)

	LoadNet    = code("the first use of net", 0, 2*ms, 10*ms)
	LoadHTTP   = code("the first HTTP message", 0, 3*ms, 12*ms)
	DelayedAck = outside("a delayed acknowledgement", 40*ms, 42*ms, 48*ms)

	// These are for fetch to the snippet's own server.
	FirstFetch           = code("the first request of fetch", 0, 10*ms, 40*ms)
	FirstFetchConnection = code("the first connection of fetch", 0, 3*ms, 15*ms)
	FirstFetchResponse   = code("the first response to fetch", 0, 10*ms, 40*ms)
	FirstFetchBody       = code("the first body that fetch reads", 0, 2*ms, 25*ms)
	FetchMessage         = code("a request or response in fetch", 0, 700*us, 3*ms)
	FetchCoarseTimer     = outside("a timer of fetch that looks once a second", 0, 1000*ms, 2100*ms)
	FetchParser          = outside("compiling the HTTP parser of fetch", 0, 20*ms, 100*ms)

	Connect = Warming{
		First: code("the first connect", 0, 1*ms, 4*ms),
		Early: code("connecting", 0, 150*us, 1*ms),
		Warm:  code("connecting", 0, 60*us, 300*us),
	}

	Turn = Warming{
		First: code("a turn of the loop", 1*us, 50*us, 500*us),
		Early: code("a turn of the loop", 1*us, 30*us, 200*us),
		Warm:  code("a turn of the loop", 1*us, 2*us, 10*us),
	}
	Print = Warming{
		First: code("the first console.log", 0, 8*ms, 25*ms),
		Early: code("console.log", 0, 100*us, 500*us),
		Warm:  code("console.log", 0, 15*us, 100*us),
	}
	SetTimer = Warming{
		First: code("setting the first timer", 0, 600*us, 1500*us),
		Early: code("setting a timer", 0, 10*us, 100*us),
		Warm:  code("setting a timer", 0, 1*us, 5*us),
	}
	PoolSubmit = Warming{
		First: code("starting the thread pool", 0, 800*us, 2*ms),
		Early: code("a call to the thread pool", 0, 30*us, 200*us),
		Warm:  code("a call to the thread pool", 0, 10*us, 50*us),
	}
)

// TestSetUp is how long node:test takes to load its reporter.
var TestSetUp = code("setting up node:test", 0, 12*ms, 40*ms)

// NextTestStep is the reporter's work after a test's function has returned, or after a test has ended. It starts slowly.
func NextTestStep(steps *int) engine.Cost {
	if *steps++; *steps <= 3 {
		return code("the reporter of node:test", 0, 1700*us, 8*ms)
	}
	return code("the reporter of node:test", 0, 300*us, 2*ms)
}

// What work costs by its size, in nanoseconds for each byte.
var (
	CompileRate     = engine.Rate{Min: 4, Typical: 18, Max: 100}
	PrintRate       = engine.Rate{Min: 0.2, Typical: 2, Max: 8}
	SocketWriteRate = engine.Rate{Min: 0.05, Typical: 0.3, Max: 2}
	// EstimateRate is for each nanosecond of a library's own estimate.
	EstimateRate = engine.Rate{Min: 1.0 / machineSpread, Typical: 1, Max: machineSpread}
)

// machineSpread is the factor by which machines differ, either way.
const machineSpread = 3

// TimerWake is how late the loop wakes for a timer. It waits whole milliseconds from the middle
// of one, and the kernel adds a thousandth of the wait, up to 100 ms.
func TimerWake(typicalDelay, longestDelay time.Duration) engine.Cost {
	slack := func(delay time.Duration) time.Duration { return min(delay/1000, 100*ms) }
	return code("waking for a timer", 0, 500*us+slack(typicalDelay), 1300*us+slack(longestDelay))
}

// StatedResponse is the latency of a stub that states one.
func StatedResponse(latency engine.Latency) engine.Cost {
	return outside("a response from a stub", latency.Min+100*us, latency.Middle()+500*us, latency.Max+2*ms)
}

// WithWork adds computation to a cost.
func WithWork(cost engine.Cost, name string, typical time.Duration) engine.Cost {
	if typical == 0 {
		return cost
	}
	return outside(name, cost.Min+typical/machineSpread, cost.Typical+typical, cost.Max+machineSpread*typical)
}

// Warming is a cost that falls as V8 compiles the code that is involved.
type Warming struct{ First, Early, Warm engine.Cost }

// Next counts one more use.
func (w *Warming) Next(uses *int) engine.Cost {
	const earlyUses = 50
	switch *uses++; {
	case *uses == 1:
		return w.First
	case *uses <= earlyUses:
		return w.Early
	}
	return w.Warm
}

// nodeLibrary is a part of Node's own JavaScript that is compiled on first use. Its durations leave out what it needs.
// The typical one is that of a build with a code cache, and the most is twice that of the slowest build without one.
type nodeLibrary struct {
	typical, most time.Duration
	needs         []string
}

func takes(typical, most time.Duration, needs ...string) nodeLibrary {
	return nodeLibrary{typical, most, needs}
}

// The parts that are no modules.
const (
	Undici    = "undici"
	Messaging = "messaging"
	// AllExportsOf starts the name of what the getters among a module's exports load. An import calls them all.
	AllExportsOf = "all exports of "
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
	"worker_threads":     takes(500*us, 6*ms, Messaging),
	"zlib":               takes(1*ms, 44*ms, "stream"),

	"blob":         takes(100*us, 8*ms),
	"zlib streams": takes(800*us, 6*ms, "zlib"),
	"webcrypto":    takes(2*ms, 20*ms, "stream"),
	Messaging:      takes(400*us, 3*ms, "stream"),
	Undici:         takes(35*ms, 120*ms),

	// The first runs of code that stream/web has loaded
	"stream readers": takes(1*ms, 6*ms),
	"pipeTo":         takes(2*ms, 8*ms),

	AllExportsOf + "buffer":     takes(0, 0, "blob"),
	AllExportsOf + "crypto":     takes(0, 0, "webcrypto"),
	AllExportsOf + "fs":         takes(300*us, 4*ms, "fs/promises", "stream"),
	AllExportsOf + "perf_hooks": takes(0, 0, "stream"),
	AllExportsOf + "process":    takes(3*ms, 8*ms, "net"),
	AllExportsOf + "util":       takes(500*us, 17*ms),
}

var smallModule = takes(200*us, 2*ms)

// startUpModules are loaded before any snippet runs, or only pass on what is.
var startUpModules = strings.Fields(`async_hooks buffer console events fs path path/posix path/win32 process querystring timers
	url util util/types`)

// Libraries charges one thread for each of Node's libraries, once.
type Libraries struct {
	clock  engine.Clock
	loaded map[string]bool
}

// NewLibraries begins with the modules that Node loads as it starts.
func NewLibraries(clock engine.Clock) *Libraries { return &Libraries{clock, map[string]bool{}} }

// Charge spends the time in which Node compiles the libraries that are not loaded yet, as one duration.
func (l *Libraries) Charge(subject string, names ...string) {
	if typical, most := l.MarkLoaded(names...); most > 0 {
		l.clock.Spend(engine.Cost{Name: "loading " + subject, Typical: typical, Max: most})
	}
}

// MarkLoaded is for libraries that another cost includes. It returns how long those take that were not loaded yet.
func (l *Libraries) MarkLoaded(names ...string) (typical, most time.Duration) {
	for _, name := range names {
		if l.loaded[name] || slices.Contains(startUpModules, name) {
			continue
		}
		l.loaded[name] = true
		library, known := nodeLibraries[name]
		if !known && !strings.HasPrefix(name, AllExportsOf) {
			library = smallModule
		}
		typicalOfNeeds, mostOfNeeds := l.MarkLoaded(library.needs...)
		typical, most = typical+library.typical+typicalOfNeeds, most+library.most+mostOfNeeds
	}
	return typical, most
}
