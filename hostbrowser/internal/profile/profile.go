// Package profile is the data of the browser host: how the browsers differ, which globals each has, and what things cost.
package profile

import (
	"embed"
	"sync"
	"time"

	"evloop/engine"
	"evloop/engine/surface"
	"evloop/engine/web"
)

// Profile is how one browser orders things.
type Profile struct {
	Name, Title string
	Dialect     engine.Dialect
	// These list the globals that the real browser has, with their members.
	WindowSurface, WorkerSurface func() *surface.List

	Scheduling Scheduling
	Messaging  Messaging
	Loading    Loading
	Workers    Workers
	DOM        DOM
}

// Scheduling is how a browser orders timers, frames, idle callbacks and the scheduler's tasks.
type Scheduling struct {
	// FirstClampedLevel is the first timer of a chain whose delay is at least 4 ms.
	FirstClampedLevel int
	// TimerBatch, if not 0, makes all due timers one task, which ends once it has taken this long.
	// Otherwise a zero delay is a task at once, and other timers join the queue only between two tasks.
	TimerBatch time.Duration
	// A timer of at least FlexibleDelay, or of the browser's own, is ordered as if it were Leeway longer.
	FlexibleDelay, Leeway time.Duration
	// IntervalsKeepGrid: the next tick is set before the callback, and a late tick does not shift the later ones.
	IntervalsKeepGrid bool
	// ZeroIdleTimeoutCounts: against the standard, an idle callback with a timeout of 0 times out at once.
	ZeroIdleTimeoutCounts bool
	// SchedulerPostsTurns: postTask queues a turn, which goes to whichever of the scheduler's tasks is first by then.
	SchedulerPostsTurns bool
	// OnlyPromisesCarryPriority: a callback of queueMicrotask inherits a priority only within the task that has it.
	OnlyPromisesCarryPriority bool
	// InputHurriesFrames: a frame that a listener for input asks for is ready at once.
	InputHurriesFrames bool
	// FrameStarvation is how long after the last frame the next one goes before other tasks.
	FrameStarvation time.Duration
	QuietFrameCost  engine.Cost
}

// Messaging is how a browser delivers messages.
type Messaging struct {
	// PortDrainsInOneGo: after a port's first message, all that wait behind it are queued together.
	PortDrainsInOneGo bool
	// ClosedPortDrains: a port that is closed still delivers the messages that it has.
	ClosedPortDrains bool
	// TransferredPortsAreRemote: a message that is queued stays behind, and later ones go through another process.
	TransferredPortsAreRemote bool
	// WindowMessagesWaitForLoad: they are held back until the page has loaded.
	WindowMessagesWaitForLoad bool
}

// Loading is how a browser orders the loading of a page, where the standard leaves it open or is not followed.
type Loading struct {
	// ParserBudget, if not 0, is how long the parser goes on before it lets other tasks run. Such a parser also
	// stops between its last script and its end, and mostly after an external script.
	ParserBudget time.Duration
	// QueuesContentLoaded: DOMContentLoaded is a task of its own. QueuesLoad: so is load, after a wait for a file.
	QueuesContentLoaded, QueuesLoad bool
	// DefersTimers: while a slow page loads, later tasks may overtake a timer.
	DefersTimers bool
	// SheetEventIsLate: a script that waited for a style sheet runs before the sheet's load event.
	SheetEventIsLate bool
	// ImportWaitsForCheckpoint: import() looks at a module's end only after the module's microtasks.
	ImportWaitsForCheckpoint bool
	// FileCost is the wait for a sibling file, and each that is asked for typically adds FileGap.
	FileCost engine.Cost
	FileGap  time.Duration
	// The messages for a specifier that is bare, which has a %s for it, and before the URL of an import() that fails.
	UnresolvedWording, UnfetchedWording string
	// ObserversGoByCreation orders resize observers so, and not by their first target. Intersection observers then have no order.
	ObserversGoByCreation bool
}

// Workers is how a browser starts, hears and ends its workers.
type Workers struct {
	// LoadThroughPage: a worker's scripts and blob URLs wait for the page's thread, whoever asks for them.
	LoadThroughPage bool
	// HoldsEarlyMessages: what is sent before the worker's script has ended is queued only after that.
	HoldsEarlyMessages bool
	// PageTakesOneAtATime: a worker's message joins the page's queue only as the one before it begins.
	PageTakesOneAtATime bool
	// Grace, if not 0, makes terminate a task of the worker's, which is stopped by force only after this long.
	Grace time.Duration
	// ChecksScriptType: a classic worker's file must be served as JavaScript. ChecksBlobType: so must an imported blob.
	ChecksScriptType, ChecksBlobType bool
	// ReportsSyntaxError: a classic script that does not parse throws. Otherwise it has failed to load.
	ReportsSyntaxError bool
	// CheckpointsAfterErrorListeners: in a worker, microtasks run after each listener for an uncaught exception.
	CheckpointsAfterErrorListeners bool
}

// DOM is where one browser's DOM and input differ from the other's.
type DOM struct {
	// HasTerseErrors: messages start as in "Node.appendChild:".
	HasTerseErrors bool
	// RemovalBlurs: the focused element gets blur as it is removed.
	RemovalBlurs bool
	// ChecksFocusAfterBlur: an element that a blur listener hides or disables does not get the focus.
	ChecksFocusAfterBlur bool
	// UpgradesMarkupFirst: innerHTML constructs its custom elements before the old ones hear that they are disconnected.
	UpgradesMarkupFirst bool
	// FollowsLinksInATask: the URL has not changed yet when a link's click() returns.
	FollowsLinksInATask bool
	// InsertsEmptyBody: a table's insertRow adds the missing <tbody> before its row.
	InsertsEmptyBody bool
	// PointerEntersDocument: the document itself gets pointerenter and mouseenter.
	PointerEntersDocument bool
	// MovesEachDeviceInTurn: pointermove precedes mouseover, and a pointer that stays in place has no move.
	MovesEachDeviceInTurn bool
	// EditingHoldsMicrotasks: no checkpoint runs from a typed character's beforeinput to the end of its input event.
	EditingHoldsMicrotasks bool
	// EveryCharacterHasAKey: a character that a US keyboard lacks has key events too.
	EveryCharacterHasAKey bool
	// NumberFieldsRejectLetters: typing one has a beforeinput event and no other effect.
	NumberFieldsRejectLetters bool
	// ReadOnlyFieldsHearBeforeInput, although their text stays.
	ReadOnlyFieldsHearBeforeInput bool

	// DisplacedSlotChangesFirst: when a slot takes the nodes of another, that one gets slotchange first.
	DisplacedSlotChangesFirst bool
	// DisconnectsShadowsLast: custom elements in a shadow tree hear of their removal after the host's children.
	DisconnectsShadowsLast bool
	// ShadowRootsSeeWindowEvent: window.event is set for the listeners of a shadow root, though not for those below it.
	ShadowRootsSeeWindowEvent bool
	// AnyHostBlurs: blur() on a host takes the focus from its shadow tree, even if it does not delegate the focus.
	AnyHostBlurs bool
	// DialogsCloseInAFrame: the close event comes before the callbacks of the next frame, and not in a task.
	DialogsCloseInAFrame bool
	// DialogsSearchTheFlatTree: a dialog gives the focus to the first element that it shows, in the tab order or not.
	DialogsSearchTheFlatTree bool
	// KeepsRequestedValue: requestClose without a value takes that of an earlier call which was cancelled.
	KeepsRequestedValue bool
	// ButtonWithoutValueClearsResult: submitting a dialog's form with such a button empties its returnValue.
	ButtonWithoutValueClearsResult bool

	// ReleaseCost is how long a button or a key stays down.
	ReleaseCost engine.Cost
}

// Exports is "native/profile", which "native/dom" also has as its quirks.
func (p *Profile) Exports() web.Native {
	q := &p.DOM
	return web.Native{
		"name": p.Name, "terminatesAtOnce": p.Workers.Grace == 0,
		"closedPortDrains": p.Messaging.ClosedPortDrains, "windowMessagesWaitForLoad": p.Messaging.WindowMessagesWaitForLoad,
		"hasTerseErrors": q.HasTerseErrors, "removalBlurs": q.RemovalBlurs, "checksFocusAfterBlur": q.ChecksFocusAfterBlur,
		"upgradesMarkupFirst": q.UpgradesMarkupFirst, "followsLinksInATask": q.FollowsLinksInATask, "insertsEmptyBody": q.InsertsEmptyBody,
		"pointerEntersDocument": q.PointerEntersDocument, "movesEachDeviceInTurn": q.MovesEachDeviceInTurn,
		"editingHoldsMicrotasks": q.EditingHoldsMicrotasks, "everyCharacterHasAKey": q.EveryCharacterHasAKey,
		"numberFieldsRejectLetters": q.NumberFieldsRejectLetters, "readOnlyFieldsHearBeforeInput": q.ReadOnlyFieldsHearBeforeInput,
		"shadowRootsSeeWindowEvent": q.ShadowRootsSeeWindowEvent, "anyHostBlurs": q.AnyHostBlurs,
		"dialogsCloseInAFrame": q.DialogsCloseInAFrame, "dialogsSearchTheFlatTree": q.DialogsSearchTheFlatTree,
		"keepsRequestedValue": q.KeepsRequestedValue, "buttonWithoutValueClearsResult": q.ButtonWithoutValueClearsResult,
	}
}

// recordedSurfaces are written by scripts/record-window.
//
//go:embed surface/*.txt
var recordedSurfaces embed.FS

func recorded(name string) func() *surface.List {
	return sync.OnceValue(func() *surface.List {
		text, err := recordedSurfaces.ReadFile("surface/" + name + ".txt")
		web.Must(err)
		return surface.Parse(string(text))
	})
}

// All lists the browsers. The first is the typical one.
var All = []*Profile{chromium, firefox}

var chromium = &Profile{
	Name: "chromium", Title: "Chromium", Dialect: engine.Chromium, WindowSurface: recorded("chromium"), WorkerSurface: recorded("chromium-worker"),
	Scheduling: Scheduling{
		FirstClampedLevel: 7, FlexibleDelay: 32 * ms, Leeway: 8 * ms, IntervalsKeepGrid: true,
		InputHurriesFrames: true, FrameStarvation: 100 * ms, QuietFrameCost: outside("the wait for a frame", 0, 1200*us, FramePeriod),
	},
	Messaging: Messaging{PortDrainsInOneGo: true},
	Loading: Loading{
		ParserBudget: 10 * ms, QueuesLoad: true, SheetEventIsLate: true, ImportWaitsForCheckpoint: true,
		FileCost: outside("the wait for a file of the page's", 0, 3*ms, 40*ms), ObserversGoByCreation: true,
		UnresolvedWording: "Failed to resolve module specifier '%s'",
		UnfetchedWording:  "Failed to fetch dynamically imported module: ",
	},
	Workers: Workers{HoldsEarlyMessages: true, Grace: 2 * time.Second, ReportsSyntaxError: true},
	DOM: DOM{
		RemovalBlurs: true, UpgradesMarkupFirst: true, ChecksFocusAfterBlur: true, PointerEntersDocument: true,
		NumberFieldsRejectLetters: true, ReadOnlyFieldsHearBeforeInput: true,
		AnyHostBlurs: true, DialogsCloseInAFrame: true, DialogsSearchTheFlatTree: true,
		ReleaseCost: outside("the time that a button or a key is held", 0, 0, 20*ms),
	},
}

var firefox = &Profile{
	Name: "firefox", Title: "Firefox", Dialect: engine.Firefox, WindowSurface: recorded("firefox"), WorkerSurface: recorded("firefox-worker"),
	Scheduling: Scheduling{
		FirstClampedLevel: 5, TimerBatch: 4 * ms, SchedulerPostsTurns: true, OnlyPromisesCarryPriority: true, ZeroIdleTimeoutCounts: true,
		QuietFrameCost: outside("the wait for a frame", 0, 0, FramePeriod),
	},
	Messaging: Messaging{WindowMessagesWaitForLoad: true, ClosedPortDrains: true, TransferredPortsAreRemote: true},
	Loading: Loading{
		QueuesContentLoaded: true, DefersTimers: true,
		FileCost: outside("the wait for a file of the page's", 0, 8*ms, 40*ms), FileGap: 1 * ms,
		UnresolvedWording: "The specifier “%s” was a bare specifier, but was not remapped to anything. " +
			"Relative module specifiers must start with “./”, “../” or “/”.",
		UnfetchedWording: "error loading dynamically imported module: ",
	},
	Workers: Workers{LoadThroughPage: true, PageTakesOneAtATime: true, ChecksScriptType: true, ChecksBlobType: true, CheckpointsAfterErrorListeners: true},
	DOM: DOM{
		HasTerseErrors: true, MovesEachDeviceInTurn: true, EditingHoldsMicrotasks: true, EveryCharacterHasAKey: true,
		FollowsLinksInATask: true, InsertsEmptyBody: true,
		DisplacedSlotChangesFirst: true, DisconnectsShadowsLast: true, ShadowRootsSeeWindowEvent: true,
		KeepsRequestedValue: true, ButtonWithoutValueClearsResult: true,
		ReleaseCost: outside("the time that a button or a key is held", 0, 3*ms, 20*ms),
	},
}
