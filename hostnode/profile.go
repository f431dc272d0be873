package hostnode

import "evloop/engine"

// profile is how one version of Node orders things. A false field stands for Node 24's behaviour.
type profile struct {
	major int
	// release is the one that was measured.
	release string
	dialect engine.Dialect

	lacksESModules bool
	// timersBeforePoll is the turn of libuv before 1.45, which begins with timers instead of ending with them.
	timersBeforePoll bool
	// timerPhaseRepeats: libuv 1.46 and older go on while any timer is overdue by their last clock reading.
	timerPhaseRepeats bool
	// handlePerTimerList is the design before Node 11: libuv calls each list of timers, and the batch of immediates,
	// as one callback, with no drain inside.
	handlePerTimerList bool
	// checkStartsWithoutDrain: ticks that a handled exception left behind wait for the first immediate.
	checkStartsWithoutDrain bool
	// startUpTasks is how many tasks of V8's usually wait for the first poll phase.
	startUpTasks int
	// slowLoopStart: several milliseconds pass between the script and the loop.
	slowLoopStart bool

	// acceptsAllAtOnce: libuv before 1.45 accepts every waiting connection in one poll phase, not one in each.
	acceptsAllAtOnce bool
	// readsEndWithData: if both directions have ended, the end is read in the same poll phase as the last data.
	readsEndWithData bool

	quietOnOddDelays bool

	// lacksNodePrefix: "node:fs" names no module.
	lacksNodePrefix      bool
	fetchIsAsyncFunction bool
	// requireReadsAllExports: like an import, it calls the getters of a built-in module.
	requireReadsAllExports bool
	// ownsMessageEvent: neither MessageEvent nor an export of http comes from undici, the library of fetch.
	ownsMessageEvent bool
	// promisifySymbolIsPrivate: util.promisify.custom is not in the registry of symbols.
	promisifySymbolIsPrivate bool

	// workerLosesHeldOutput: what a worker's streams still hold as it exits is never printed.
	workerLosesHeldOutput bool

	// contextLivesOnResources: AsyncLocalStorage stands on async hooks.
	contextLivesOnResources bool

	rejectionsOnlyWarn bool
	// skipsRejectionsHandledMidBatch: a listener that handles a later rejection of the same batch is in time.
	skipsRejectionsHandledMidBatch bool
	// lateUnsettledExitCode: exit listeners are told 0 although an unsettled top-level await makes the status 13.
	lateUnsettledExitCode bool
}

var profiles = []profile{
	{
		major: 10, release: "v10.22.0", dialect: engine.Node10, lacksESModules: true, timersBeforePoll: true,
		handlePerTimerList: true, checkStartsWithoutDrain: true, lacksNodePrefix: true, promisifySymbolIsPrivate: true,
		quietOnOddDelays: true, rejectionsOnlyWarn: true, skipsRejectionsHandledMidBatch: true,
	},
	{
		major: 18, release: "v18.20.5", dialect: engine.Node18, timersBeforePoll: true, timerPhaseRepeats: true,
		slowLoopStart: true, quietOnOddDelays: true, skipsRejectionsHandledMidBatch: true, lateUnsettledExitCode: true,
		acceptsAllAtOnce: true, readsEndWithData: true, requireReadsAllExports: true, ownsMessageEvent: true,
		fetchIsAsyncFunction: true, startUpTasks: 1, workerLosesHeldOutput: true, contextLivesOnResources: true,
	},
	{
		major: 20, release: "v20.20.2", dialect: engine.Node20, readsEndWithData: true, timerPhaseRepeats: true, quietOnOddDelays: true,
		lateUnsettledExitCode: true, contextLivesOnResources: true, ownsMessageEvent: true,
	},
	{major: 22, release: "v22.22.3", dialect: engine.Node22, startUpTasks: 3, quietOnOddDelays: true, contextLivesOnResources: true},
	{major: 24, release: "v24.16.0", dialect: engine.Node24, startUpTasks: 3},
	{major: 26, release: "v26.10.0", dialect: engine.Node26, startUpTasks: 3, checkStartsWithoutDrain: true},
}
