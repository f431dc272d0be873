// Package profile has the differences between the versions of Node, as data.
package profile

import (
	"time"

	"evloop/engine"
)

// Profile is how one version of Node orders things. A false field stands for Node 24's behaviour.
type Profile struct {
	Major int
	// Release is the one that was measured.
	Release string
	Dialect engine.Dialect

	LacksESModules bool
	// TimersBeforePoll is the turn of libuv before 1.45, which begins with timers instead of ending with them.
	TimersBeforePoll bool
	// TimerPhaseRepeats: libuv 1.46 and older go on while any timer is overdue by their last clock reading.
	TimerPhaseRepeats bool
	// HandlePerTimerList is the design before Node 11: libuv calls each list of timers, and the batch of immediates,
	// as one callback, with no drain inside.
	HandlePerTimerList bool
	// CheckStartsWithoutDrain: ticks that a handled exception left behind wait for the first immediate.
	CheckStartsWithoutDrain bool
	// StartUpTasks is how many tasks of V8's usually wait for the first poll phase.
	StartUpTasks int
	// SlowLoopStart: several milliseconds pass between the script and the loop.
	SlowLoopStart bool

	// AcceptsAllAtOnce: libuv before 1.45 accepts every waiting connection in one poll phase, not one in each.
	AcceptsAllAtOnce bool
	// ReadsEndWithData: if both directions have ended, the end is read in the same poll phase as the last data.
	ReadsEndWithData bool

	QuietOnOddDelays bool

	// LacksNodePrefix: "node:fs" names no module.
	LacksNodePrefix      bool
	FetchIsAsyncFunction bool
	// RequireReadsAllExports: like an import, it calls the getters of a built-in module.
	RequireReadsAllExports bool
	// OwnsMessageEvent: neither MessageEvent nor an export of http comes from undici, the library of fetch.
	OwnsMessageEvent bool
	// PromisifySymbolIsPrivate: util.promisify.custom is not in the registry of symbols.
	PromisifySymbolIsPrivate bool

	// WorkerLosesHeldOutput: what a worker's streams still hold as it exits is never printed.
	WorkerLosesHeldOutput bool

	// ContextLivesOnResources: AsyncLocalStorage stands on async hooks.
	ContextLivesOnResources bool

	RejectionsOnlyWarn bool
	// SkipsRejectionsHandledMidBatch: a listener that handles a later rejection of the same batch is in time.
	SkipsRejectionsHandledMidBatch bool
	// LateUnsettledExitCode: exit listeners are told 0 although an unsettled top-level await makes the status 13.
	LateUnsettledExitCode bool
}

// All has the profile of each version, oldest first.
var All = []Profile{
	{
		Major: 10, Release: "v10.22.0", Dialect: engine.Node10, LacksESModules: true, TimersBeforePoll: true,
		HandlePerTimerList: true, CheckStartsWithoutDrain: true, LacksNodePrefix: true, PromisifySymbolIsPrivate: true,
		QuietOnOddDelays: true, RejectionsOnlyWarn: true, SkipsRejectionsHandledMidBatch: true,
	},
	{
		Major: 18, Release: "v18.20.5", Dialect: engine.Node18, TimersBeforePoll: true, TimerPhaseRepeats: true,
		SlowLoopStart: true, QuietOnOddDelays: true, SkipsRejectionsHandledMidBatch: true, LateUnsettledExitCode: true,
		AcceptsAllAtOnce: true, ReadsEndWithData: true, RequireReadsAllExports: true, OwnsMessageEvent: true,
		FetchIsAsyncFunction: true, StartUpTasks: 1, WorkerLosesHeldOutput: true, ContextLivesOnResources: true,
	},
	{
		Major: 20, Release: "v20.20.2", Dialect: engine.Node20, ReadsEndWithData: true, TimerPhaseRepeats: true, QuietOnOddDelays: true,
		LateUnsettledExitCode: true, ContextLivesOnResources: true, OwnsMessageEvent: true,
	},
	{Major: 22, Release: "v22.22.3", Dialect: engine.Node22, StartUpTasks: 3, QuietOnOddDelays: true, ContextLivesOnResources: true},
	{Major: 24, Release: "v24.16.0", Dialect: engine.Node24, StartUpTasks: 3},
	{Major: 26, Release: "v26.10.0", Dialect: engine.Node26, StartUpTasks: 3, CheckStartsWithoutDrain: true},
}

// ListDelay is the delay by which Node groups a timer that asks for these milliseconds.
func (p *Profile) ListDelay(milliseconds float64) time.Duration {
	delay := time.Duration(milliseconds * float64(time.Millisecond))
	if p.HandlePerTimerList {
		return delay
	}
	return delay.Truncate(time.Millisecond)
}

// Pipeline is the shape of the promises through which a release loads an ES module.
type Pipeline int

const (
	// NoModules rejects every import().
	NoModules Pipeline = iota
	// PooledAndTranslated reads on the thread pool, and makes each module in an asynchronous function.
	PooledAndTranslated
	// Pooled reads on the thread pool.
	Pooled
	// LinkedLater reads at once, and finds a module's dependencies in microtasks.
	LinkedLater
	// LinkedAtOnce reads the whole graph within the call of import().
	LinkedAtOnce
)

// UsesPool reports whether files are read on the thread pool.
func (p Pipeline) UsesPool() bool { return p == PooledAndTranslated || p == Pooled }

// Modules is how a release's loaders differ from the others'.
type Modules struct {
	Pipeline Pipeline
	// TracesImports puts one more asynchronous function around an import, the entry's too.
	TracesImports bool
	// WrapsCommonJSImports makes import() in CommonJS await the loader once more.
	WrapsCommonJSImports bool

	// ReadsManifests means that "type", "exports" and "imports" count.
	ReadsManifests      bool
	HasNodeScheme       bool
	RequiresModules     bool
	DetectsModuleSyntax bool
	StripsTypes         bool
	AcceptsAssertKey    bool
	WarnsOfCycles       bool
	ExportsWholeObject  bool
	MetaHasPaths        bool
	MetaHasMain         bool

	// LegacyModuleObject has an own parent and no path.
	LegacyModuleObject bool
	ListsRequireStack  bool
	QuotesImportHint   bool
	Schemes            string
	MissingTypeCode    string
	MissingTypeText    string
	WrongTypeCode      string
	// AsyncGraphText takes the required file and its parent.
	AsyncGraphText string
	// ReportsAmbiguity: a name of CommonJS's in a module with top-level await has an error of its own.
	// That blames require, unless it NamesAmbiguousName.
	ReportsAmbiguity, NamesAmbiguousName bool
}

// Modules returns the profile of the version's loaders.
func (p *Profile) Modules() *Modules {
	major := p.Major
	return &Modules{
		Pipeline:             since(major, map[int]Pipeline{18: PooledAndTranslated, 20: Pooled, 22: LinkedLater, 24: LinkedAtOnce}),
		TracesImports:        major >= 22,
		WrapsCommonJSImports: major < 20,

		ReadsManifests:      major >= 18,
		HasNodeScheme:       major >= 18,
		RequiresModules:     major >= 20,
		DetectsModuleSyntax: major >= 20,
		StripsTypes:         major >= 22,
		AcceptsAssertKey:    major < 22,
		WarnsOfCycles:       major >= 18,
		ExportsWholeObject:  major >= 24,
		MetaHasPaths:        major >= 20,
		MetaHasMain:         major >= 22,

		LegacyModuleObject: major < 18,
		ListsRequireStack:  major >= 18,
		QuotesImportHint:   major >= 20,
		Schemes:            since(major, map[int]string{18: "file, data, and node", 22: "file and data"}),
		MissingTypeCode:    since(major, map[int]string{18: "ERR_IMPORT_ASSERTION_TYPE_MISSING", 22: "ERR_IMPORT_ATTRIBUTE_MISSING"}),
		MissingTypeText:    since(major, map[int]string{18: `type "json"`, 22: `"type: json"`}),
		WrongTypeCode:      since(major, map[int]string{18: "ERR_IMPORT_ASSERTION_TYPE_FAILED", 22: "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE"}),
		AsyncGraphText:     since(major, map[int]string{20: "\n  From %[2]s \n  Requiring %[1]s ", 26: "\nRequired module: %[1]s\nRequire stack:\n- %[2]s"}),
		ReportsAmbiguity:   major >= 22,
		NamesAmbiguousName: major >= 24,
	}
}

// since picks from values that each hold from a major version on.
func since[T any](major int, changes map[int]T) T {
	for ; major > 0; major-- {
		if value, ok := changes[major]; ok {
			return value
		}
	}
	return changes[0]
}
