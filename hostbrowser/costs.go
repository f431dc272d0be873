package hostbrowser

import (
	"time"

	"evloop/engine"
)

const (
	us = time.Microsecond
	ms = time.Millisecond

	framePeriod = time.Second / 60
	// firstIdleTime is when a page that has just loaded is typically idle.
	firstIdleTime = 15 * ms
)

func code(name string, least, typical, most time.Duration) engine.Cost {
	return engine.Cost{Name: name, Min: least, Typical: typical, Max: most}
}

func outside(name string, least, typical, most time.Duration) engine.Cost {
	return engine.Cost{Name: name, Min: least, Typical: typical, Max: most, Outside: true}
}

// The measured durations, as least, typical and most. A least value above 0 stays under ideal timing.
var (
	turnCost     = code("a turn of the loop", 1*us, 10*us, 100*us)
	printCost    = code("console.log", 0, 20*us, 200*us)
	postCost     = code("queueing a task", 0, 5*us, 50*us)
	setTimerCost = code("setting a timer", 1*us, 20*us, 100*us)

	firstFrameCost = outside("the wait for the page's first frame", 0, 12*ms, 40*ms)
	idleCost       = outside("the wait for an idle period", 0, 1500*us, 50*ms)
)

// latencies are the costs that built-in libraries can name when they post a task.
var latencies = map[string]engine.Cost{
	"relay":     outside("a message's way through another process", 0, 1*ms, 20*ms),
	"traversal": outside("the way back or forward in the history", 200*us, 5*ms, 50*ms),
	"load":      outside("the wait for messages that were held until the page had loaded", 0, 5*ms, 20*ms),
}
