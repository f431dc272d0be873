package engine

import (
	"time"

	"evloop/engine/internal/libm"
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

type dialectProfile struct {
	// node is the Node version whose built-ins and console the dialect has.
	node int
	// es2018 rejects later syntax.
	es2018 bool
	// inBrowser and spiderMonkey are as in v8.Host.
	inBrowser, spiderMonkey bool
	// language lists the built-ins, and borrowed those that it lacks and the engine's libraries use.
	language func() *surface.List
	borrowed string
	// importersRejectFirst is as in module.System.
	importersRejectFirst bool
	// resolution is the step of performance.now(), if a snippet can notice it.
	resolution time.Duration
	sorting    v8.Sorting
	math       libm.Library
	promises   promise.Quirks
}

const (
	builtInsAfter20 = "detached"
	builtInsAfter10 = builtInsAfter20 + " at findLast findLastIndex flat flatMap fromEntries globalThis hasOwn matchAll replaceAll"
)

var dialects = map[Dialect]dialectProfile{
	Node10: {node: 10, language: recordedLanguage("node10"), math: libm.Node10, borrowed: builtInsAfter10, es2018: true, promises: promise.Quirks{
		AwaitWrapsPromises: true, YieldStarReturnsAtOnce: true, YieldStarAwaitsValues: true, RejectionLeavesSyncIteratorOpen: true,
	}},
	Node18: {
		node: 18, language: recordedLanguage("node18"), math: libm.Node18, borrowed: builtInsAfter20, importersRejectFirst: true,
		promises: promise.Quirks{YieldStarAwaitsValues: true, RejectionLeavesSyncIteratorOpen: true},
	},
	Node20: {
		node: 20, language: recordedLanguage("node20"), math: libm.Node18, borrowed: builtInsAfter20, importersRejectFirst: true,
		promises: promise.Quirks{RejectionLeavesSyncIteratorOpen: true},
	},
	Node22: {
		node: 22, language: recordedLanguage("node22"), math: libm.Node18, importersRejectFirst: true,
		promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true, RejectionLeavesSyncIteratorOpen: true},
	},
	Node24: {
		node: 24, language: recordedLanguage("node24"), math: libm.Node24, importersRejectFirst: true,
		promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true},
	},
	Node26: {
		node: 26, language: recordedLanguage("node26"), math: libm.Node24, sorting: v8.Sorting{ShortestWithRuns: 8},
		promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true},
	},

	Chromium: {
		node: 26, language: recordedLanguage("chromium"), math: libm.Chromium, inBrowser: true, sorting: v8.Sorting{ShortestWithRuns: 16},
		resolution: 100 * time.Microsecond,
		promises:   promise.Quirks{YieldStarResumesAfterRejectedReturn: true},
	},
	Firefox: {
		node: 26, language: recordedLanguage("firefox"), math: libm.Firefox, sorting: v8.Sorting{BottomUp: true},
		inBrowser: true, spiderMonkey: true, resolution: time.Millisecond,
	},
}
