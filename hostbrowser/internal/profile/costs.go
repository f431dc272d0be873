package profile

import (
	"time"

	"evloop/engine"
)

const (
	us = time.Microsecond
	ms = time.Millisecond

	// FramePeriod is the time from one frame of the display to the next.
	FramePeriod = time.Second / 60
	// FirstIdleTime is when a page that has just loaded is typically idle.
	FirstIdleTime = 15 * ms
)

func code(name string, least, typical, most time.Duration) engine.Cost {
	return engine.Cost{Name: name, Min: least, Typical: typical, Max: most}
}

func outside(name string, least, typical, most time.Duration) engine.Cost {
	return engine.Cost{Name: name, Min: least, Typical: typical, Max: most, Outside: true}
}

// The measured durations, as least, typical and most. A least value above 0 stays under ideal timing.
var (
	TurnCost      = code("a turn of the loop", 1*us, 10*us, 100*us)
	PrintCost     = code("console.log", 0, 20*us, 200*us)
	PostCost      = code("queueing a task", 0, 5*us, 50*us)
	SetTimerCost  = code("setting a timer", 1*us, 20*us, 100*us)
	TimerWakeCost = code("waking for a timer", 100*us, 300*us, 1*ms)

	FirstFrameCost = outside("the wait for the page's first frame", 0, 12*ms, 40*ms)
	IdleCost       = outside("the wait for an idle period", 0, 1500*us, 50*ms)
	// KeystrokeCost is the pause before the next key, as automated typing has it.
	KeystrokeCost = outside("the pause before a key", 1*ms, 4*ms, 20*ms)

	ParserCost       = code("the parser's own work", 0, 200*us, 12*ms)
	InlineModuleCost = outside("the wait for an inserted module", 0, 500*us, 5*ms)
	OtherOriginCost  = outside("the wait for a file from another origin", 0, 50*ms, 2000*ms)

	NewWorkerCost   = code("new Worker", 0, 300*us, 2*ms)
	WorkerStartCost = outside("the start of a worker whose script has arrived", 5*ms, 15*ms, 50*ms)
	SendCost        = code("sending a message to another thread", 1*us, 20*us, 100*us)
	MessageWakeCost = outside("waking for a message", 10*us, 100*us, 500*us)
	// EarlyMessageCost is a round trip to the parent, which hands over the messages that it held.
	EarlyMessageCost = outside("the wait for messages that were held until a worker's script had ended", 20*us, 200*us, 2*ms)
)

// Latencies are the costs that built-in libraries can name when they post a task.
var Latencies = map[string]engine.Cost{
	"relay":     outside("a message's way through another process", 0, 1*ms, 20*ms),
	"traversal": outside("the way back or forward in the history", 200*us, 5*ms, 50*ms),
	"load":      outside("the wait for messages that were held until the page had loaded", 0, 5*ms, 20*ms),
}

// NetworkCosts are the waits that js/host/network.js can name.
var NetworkCosts = map[string]engine.Cost{
	"remote": outside("a response whose latency is not stated", 1*ms, 50*ms, 30*time.Second),
	"file":   outside("a response from the page's own server", 1*ms, 6*ms, 60*ms),
	"body":   outside("the rest of a response", 0, 800*us, 10*ms),
	"memory": outside("reading bytes in another thread", 0, 800*us, 10*ms),
}

// StubCost is the wait for a response whose latency the user has stated.
func StubCost(stated engine.Latency) engine.Cost {
	return outside("a response from a stub", stated.Min+100*us, stated.Middle()+500*us, stated.Max+2*ms)
}

// What a page's work costs, in nanoseconds for each unit. The typical value is near Chromium's, and the range covers
// both browsers on a machine some times faster or slower. It starts at 0 where a browser may skip the work: it caches
// searches, shares strings, and lays out nothing that is hidden.
var (
	// DOMCallRate is for one call of "native/dom", of which a member of the DOM makes a few.
	DOMCallRate = engine.Rate{Min: 0, Typical: 10, Max: 100}

	StartParserRate    = engine.Rate{Min: 300, Typical: 1500, Max: 6000}
	ParseNodeRate      = engine.Rate{Min: 70, Typical: 320, Max: 2000}
	ParseAttributeRate = engine.Rate{Min: 40, Typical: 200, Max: 900}
	// TextRate is for a byte that is parsed, stored, read or serialised.
	TextRate = engine.Rate{Min: 0, Typical: 2, Max: 15}

	// MakeNodeRate is also for cloning one, and for the object by which a script first sees one.
	MakeNodeRate = engine.Rate{Min: 15, Typical: 150, Max: 1300}
	// ChangeRate is for one change of children, of a text or of an attribute.
	ChangeRate = engine.Rate{Min: 25, Typical: 350, Max: 3000}
	// These are for each node that joins or leaves the document.
	ConnectRate    = engine.Rate{Min: 5, Typical: 20, Max: 100}
	DisconnectRate = engine.Rate{Min: 5, Typical: 200, Max: 2000}

	MatchRate = engine.Rate{Min: 0, Typical: 15, Max: 200}
	// ReadNodeRate is for a node that is serialised, or whose text is collected.
	ReadNodeRate = engine.Rate{Min: 0, Typical: 40, Max: 500}

	// A layout after a change pays LayoutRate once and ReflowRate for every node of the document. It pays for the
	// nodes and bytes that are new, and for the nodes at and below an element whose attributes have changed.
	LayoutRate     = engine.Rate{Min: 0, Typical: 60_000, Max: 200_000}
	ReflowRate     = engine.Rate{Min: 0, Typical: 100, Max: 600}
	LayOutNodeRate = engine.Rate{Min: 0, Typical: 4200, Max: 20_000}
	LayOutTextRate = engine.Rate{Min: 0, Typical: 100, Max: 400}
	RestyleRate    = engine.Rate{Min: 0, Typical: 500, Max: 15_000}
)

// LibraryRates are those that built-in libraries can name, for one call each.
var LibraryRates = map[string]engine.Rate{
	"dispatch":  {Min: 0, Typical: 1700, Max: 8000},
	"draw":      {Min: 20, Typical: 800, Max: 20_000},
	"focus":     {Min: 0, Typical: 150_000, Max: 1_000_000},
	"setValue":  {Min: 100, Typical: 1500, Max: 5000},
	"storeByte": {Min: 0, Typical: 2, Max: 15},
	"store":     {Min: 0, Typical: 10_000, Max: 35_000},
}
