package language

import (
	"time"

	"evloop/engine/internal/disposal"
	"evloop/engine/internal/libm"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/v8"
	"evloop/engine/surface"
)

// Dialect is the JavaScript of one runtime: its syntax, built-ins, tick counts and console.
type Dialect int

// The dialects.
const (
	Node10 Dialect = iota + 1
	Node18
	Node20
	Node22
	Node24
	Node26
	Chromium
	Firefox
)

// Profile is what sets a dialect apart.
type Profile struct {
	// Node is the Node version whose built-ins and console the dialect has.
	Node int
	// ES2018 rejects later syntax.
	ES2018 bool
	// InBrowser and SpiderMonkey are as in v8.Host.
	InBrowser, SpiderMonkey bool
	// builtIns lists the built-ins, and Borrowed those that it lacks and the engine's libraries use.
	builtIns func() *surface.List
	Borrowed string
	// ImportersRejectFirst is as in module.System.
	ImportersRejectFirst bool
	// Resolution is the step of performance.now(), if a snippet can notice it.
	Resolution time.Duration
	sorting    v8.Sorting
	Math       libm.Library
	Promises   promise.Quirks
	Usings     lower.UsingQuirks
	Disposal   disposal.Quirks
}

// HasUsing reports whether the dialect has using declarations, and the built-ins that go with them.
func (p *Profile) HasUsing() bool { return p.Node >= 24 }

const (
	builtInsAfter20 = "detached"
	builtInsAfter10 = builtInsAfter20 + " at findLast findLastIndex flat flatMap fromEntries globalThis hasOwn matchAll replaceAll"
)

// ProfileOf reports false for an unknown dialect.
func ProfileOf(d Dialect) (Profile, bool) {
	profile, ok := dialects[d]
	return profile, ok
}

var dialects = map[Dialect]Profile{
	Node10: {Node: 10, builtIns: recorded("node10"), Math: libm.Node10, Borrowed: builtInsAfter10, ES2018: true, Promises: promise.Quirks{
		AwaitWrapsPromises: true, YieldStarReturnsAtOnce: true, YieldStarAwaitsValues: true, RejectionLeavesSyncIteratorOpen: true,
	}},
	Node18: {
		Node: 18, builtIns: recorded("node18"), Math: libm.Node18, Borrowed: builtInsAfter20, ImportersRejectFirst: true,
		Promises: promise.Quirks{YieldStarAwaitsValues: true, RejectionLeavesSyncIteratorOpen: true},
	},
	Node20: {
		Node: 20, builtIns: recorded("node20"), Math: libm.Node18, Borrowed: builtInsAfter20, ImportersRejectFirst: true,
		Promises: promise.Quirks{RejectionLeavesSyncIteratorOpen: true},
	},
	Node22: {
		Node: 22, builtIns: recorded("node22"), Math: libm.Node18, ImportersRejectFirst: true,
		Promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true, RejectionLeavesSyncIteratorOpen: true},
	},
	Node24: {
		Node: 24, builtIns: recorded("node24"), Math: libm.Node24, ImportersRejectFirst: true,
		Usings:   lower.UsingQuirks{LeavesExported: true, RepeatsUsing: true, RepeatsAwaitUsing: true},
		Promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true},
	},
	Node26: {
		Node: 26, builtIns: recorded("node26"), Math: libm.Node24, sorting: v8.Sorting{ShortestWithRuns: 8},
		Usings:   lower.UsingQuirks{LeavesExported: true, RepeatsUsing: true},
		Promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true},
	},

	Chromium: {
		Node: 26, builtIns: recorded("chromium"), Math: libm.Chromium, InBrowser: true, sorting: v8.Sorting{ShortestWithRuns: 16},
		Resolution: 100 * time.Microsecond, Disposal: disposal.Quirks{ReturnGetsNoArgument: true},
		Usings:   lower.UsingQuirks{LeavesExported: true},
		Promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true},
	},
	Firefox: {
		Node: 26, builtIns: recorded("firefox"), Math: libm.Firefox, sorting: v8.Sorting{BottomUp: true},
		InBrowser: true, SpiderMonkey: true, Resolution: time.Millisecond, Disposal: disposal.Quirks{SpiderMonkey: true},
	},
}
