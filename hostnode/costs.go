package hostnode

import (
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
	loopStartCost     = code("starting the loop", 50*us, 350*us, 2*ms)
	slowLoopStartCost = code("starting the loop", 50*us, 4*ms, 6*ms)
	pollWakeCost      = code("waking the loop", 0, 20*us, 200*us)
	loadFileCost      = code("loading a file", 0, 400*us, 3*ms)
	systemCallCost    = code("a system call", 0, 30*us, 500*us)
	poolReturnCost    = code("returning from a call to the thread pool", 0, 0, 200*us)
	poolRequestCost   = outside("a thread pool request", 10*us, 250*us, 1500*us)

	newWorkerCost      = code("new Worker", 0, 5*ms, 15*ms)
	workerCreationCost = outside("making a worker's thread", 3*ms, 20*ms, 60*ms)
	workerStartCost    = outside("starting a worker", 7*ms, 30*ms, 90*ms)
	workerExitCost     = outside("ending a worker's thread", 1*ms, 3*ms, 20*ms)
	forkCost           = code("starting a process", 0, 8*ms, 30*ms)
	processStartCost   = outside("Node's start in a new process", 20*ms, 80*ms, 250*ms)
	terminateCost      = code("terminating a worker", 0, 50*us, 1*ms)
	messageCost        = outside("a message between threads", 1*us, 30*us, 300*us)

	postCost = warmingCost{
		first: code("the first postMessage", 0, 100*us, 1*ms),
		early: code("postMessage", 0, 10*us, 100*us),
		warm:  code("postMessage", 0, 2*us, 10*us),
	}
	firstResponseCost = outside("the first response, whose latency is not stated", 8*ms, 50*ms, 30*time.Second)
	responseCost      = outside("a response whose latency is not stated", 500*us, 50*ms, 30*time.Second)
	lateBodyCost      = outside("the rest of a response", 50*us, 1*ms, 10*ms)

	loadNetCost    = code("the first use of net", 0, 2*ms, 10*ms)
	loadHTTPCost   = code("the first HTTP message", 0, 3*ms, 12*ms)
	loadParserCost = code("compiling the HTTP parser of fetch", 0, 12*ms, 50*ms)
	delayedAckCost = outside("a delayed acknowledgement", 40*ms, 42*ms, 48*ms)
	connectCost    = warmingCost{
		first: code("the first connect", 0, 1*ms, 4*ms),
		early: code("connecting", 0, 150*us, 1*ms),
		warm:  code("connecting", 0, 60*us, 300*us),
	}

	turnCost = warmingCost{
		first: code("a turn of the loop", 1*us, 50*us, 500*us),
		early: code("a turn of the loop", 1*us, 30*us, 200*us),
		warm:  code("a turn of the loop", 1*us, 2*us, 10*us),
	}
	printCost = warmingCost{
		first: code("the first console.log", 0, 8*ms, 25*ms),
		early: code("console.log", 0, 100*us, 500*us),
		warm:  code("console.log", 0, 15*us, 100*us),
	}
	setTimerCost = warmingCost{
		first: code("setting the first timer", 0, 600*us, 1500*us),
		early: code("setting a timer", 0, 10*us, 100*us),
		warm:  code("setting a timer", 0, 1*us, 5*us),
	}
	poolSubmitCost = warmingCost{
		first: code("starting the thread pool", 0, 800*us, 2*ms),
		early: code("a call to the thread pool", 0, 30*us, 200*us),
		warm:  code("a call to the thread pool", 0, 10*us, 50*us),
	}
)

// What work costs by its size, in nanoseconds for each byte.
var (
	compileRate     = engine.Rate{Min: 4, Typical: 18, Max: 100}
	printRate       = engine.Rate{Min: 0.2, Typical: 2, Max: 8}
	socketWriteRate = engine.Rate{Min: 0.05, Typical: 0.3, Max: 2}
	// estimateRate is for each nanosecond of a library's own estimate.
	estimateRate = engine.Rate{Min: 1.0 / machineSpread, Typical: 1, Max: machineSpread}
)

// machineSpread is the factor by which machines differ, either way.
const machineSpread = 3

// timerWakeCost is how late the loop wakes for a timer. It waits whole milliseconds from the middle
// of one, and the kernel adds a thousandth of the wait, up to 100 ms.
func timerWakeCost(delay time.Duration) engine.Cost {
	slack := min(delay/1000, 100*ms)
	return code("waking for a timer", 0, 500*us+slack, 1300*us+slack)
}

func statedResponseCost(latency time.Duration) engine.Cost {
	return outside("a response from a stub", latency+100*us, latency+500*us, latency+2*ms)
}

// withWork adds computation to a cost.
func withWork(cost engine.Cost, name string, typical time.Duration) engine.Cost {
	if typical == 0 {
		return cost
	}
	return outside(name, cost.Min+typical/machineSpread, cost.Typical+typical, cost.Max+machineSpread*typical)
}

// warmingCost falls as V8 compiles the code that is involved.
type warmingCost struct{ first, early, warm engine.Cost }

// next counts one more use.
func (w *warmingCost) next(uses *int) engine.Cost {
	const earlyUses = 50
	switch *uses++; {
	case *uses == 1:
		return w.first
	case *uses <= earlyUses:
		return w.early
	}
	return w.warm
}
