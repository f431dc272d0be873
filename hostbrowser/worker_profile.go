package hostbrowser

import "time"

// workerProfile is how a browser starts, hears and ends its workers.
type workerProfile struct {
	// loadThroughPage: a worker's scripts and blob URLs wait for the page's thread, whoever asks for them.
	loadThroughPage bool
	// holdsEarlyMessages: what is sent before the worker's script has ended is queued only after that.
	holdsEarlyMessages bool
	// pageTakesOneAtATime: a worker's message joins the page's queue only as the one before it begins.
	pageTakesOneAtATime bool
	// grace, if not 0, makes terminate a task of the worker's, which is stopped by force only after this long.
	grace time.Duration
	// checksScriptType: a classic worker's file must be served as JavaScript. checksBlobType: so must an imported blob.
	checksScriptType, checksBlobType bool
	// reportsSyntaxError: a classic script that does not parse throws. Otherwise it has failed to load.
	reportsSyntaxError bool
	// checkpointsAfterErrorListeners: in a worker, microtasks run after each listener for an uncaught exception.
	checkpointsAfterErrorListeners bool
}

var (
	chromiumWorkers = workerProfile{holdsEarlyMessages: true, grace: 2 * time.Second, reportsSyntaxError: true}
	firefoxWorkers  = workerProfile{
		loadThroughPage: true, pageTakesOneAtATime: true, checksScriptType: true, checksBlobType: true, checkpointsAfterErrorListeners: true,
	}
)

var (
	newWorkerCost   = code("new Worker", 0, 300*us, 2*ms)
	workerStartCost = outside("the start of a worker whose script has arrived", 5*ms, 15*ms, 50*ms)
	sendCost        = code("sending a message to another thread", 1*us, 20*us, 100*us)
	messageWakeCost = outside("waking for a message", 10*us, 100*us, 500*us)
	// earlyMessageCost is a round trip to the parent, which hands over the messages that it held.
	earlyMessageCost = outside("the wait for messages that were held until a worker's script had ended", 20*us, 200*us, 2*ms)
)
