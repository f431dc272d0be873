package hostbrowser

import (
	"time"

	"evloop/engine"
)

// profile is how one browser orders things.
type profile struct {
	name, title string
	dialect     engine.Dialect

	// firstClampedLevel is the first timer of a chain whose delay is at least 4 ms.
	firstClampedLevel int
	// timerBatch, if not 0, makes all due timers one task, which ends once it has taken this long.
	// Otherwise a zero delay is a task at once, and other timers join the queue only between two tasks.
	timerBatch time.Duration
	// A timer of at least flexibleDelay, or of the browser's own, is ordered as if it were leeway longer.
	flexibleDelay, leeway time.Duration
	// intervalsKeepGrid: the next tick is set before the callback, and a late tick does not shift the later ones.
	intervalsKeepGrid bool

	// zeroIdleTimeoutCounts: against the standard, an idle callback with a timeout of 0 times out at once.
	zeroIdleTimeoutCounts bool

	// frameStarvation is how long after the last frame the next one goes before other tasks.
	frameStarvation time.Duration

	// portDrainsInOneGo: after a port's first message, all that wait behind it are queued together.
	portDrainsInOneGo bool
	// closedPortDrains: a port that is closed still delivers the messages that it has.
	closedPortDrains bool
	// transferredPortsAreRemote: a message that is queued stays behind, and later ones go through another process.
	transferredPortsAreRemote bool
	// schedulerPostsTurns: postTask queues a turn, which goes to whichever of the scheduler's tasks is first by then.
	schedulerPostsTurns bool
	// onlyPromisesCarryPriority: a callback of queueMicrotask inherits a priority only within the task that has it.
	onlyPromisesCarryPriority bool
	// windowMessagesWaitForLoad: they are held back until the page has loaded.
	windowMessagesWaitForLoad bool

	loading loadingProfile
	workers workerProfile

	dom domQuirks

	timerWakeCost, quietFrameCost engine.Cost
}

var profiles = []*profile{
	{
		name: "chromium", title: "Chromium", dialect: engine.Chromium, dom: chromiumDOM, loading: chromiumLoading, workers: chromiumWorkers,
		firstClampedLevel: 7, flexibleDelay: 32 * ms, leeway: 8 * ms, intervalsKeepGrid: true,
		frameStarvation: 100 * ms, portDrainsInOneGo: true,
		timerWakeCost:  code("waking for a timer", 100*us, 300*us, 1*ms),
		quietFrameCost: outside("the wait for a frame", 0, 1200*us, framePeriod),
	},
	{
		name: "firefox", title: "Firefox", dialect: engine.Firefox, dom: firefoxDOM, loading: firefoxLoading, workers: firefoxWorkers,
		firstClampedLevel: 5, timerBatch: 4 * ms, windowMessagesWaitForLoad: true,
		closedPortDrains: true, transferredPortsAreRemote: true,
		schedulerPostsTurns: true, onlyPromisesCarryPriority: true, zeroIdleTimeoutCounts: true,
		timerWakeCost:  code("waking for a timer", 100*us, 300*us, 1*ms),
		quietFrameCost: outside("the wait for a frame", 0, 0, framePeriod),
	},
}
