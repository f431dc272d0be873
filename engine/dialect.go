package engine

import "evloop/engine/internal/promise"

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
	// hidesSharedMemory: only a page that is served with special headers has SharedArrayBuffer.
	hidesSharedMemory bool
	// importersRejectFirst is as in module.System.
	importersRejectFirst bool
	promises             promise.Quirks
}

var dialects = map[Dialect]dialectProfile{
	Node10: {node: 10, es2018: true, promises: promise.Quirks{
		AwaitWrapsPromises: true, YieldStarReturnsAtOnce: true, YieldStarAwaitsValues: true, RejectionLeavesSyncIteratorOpen: true,
	}},
	Node18: {node: 18, importersRejectFirst: true, promises: promise.Quirks{YieldStarAwaitsValues: true, RejectionLeavesSyncIteratorOpen: true}},
	Node20: {node: 20, importersRejectFirst: true, promises: promise.Quirks{RejectionLeavesSyncIteratorOpen: true}},
	Node22: {node: 22, importersRejectFirst: true, promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true, RejectionLeavesSyncIteratorOpen: true}},
	Node24: {node: 24, importersRejectFirst: true, promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true}},
	Node26: {node: 26, promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true}},

	Chromium: {node: 26, hidesSharedMemory: true, promises: promise.Quirks{YieldStarResumesAfterRejectedReturn: true}},
	Firefox:  {node: 26, hidesSharedMemory: true},
}
