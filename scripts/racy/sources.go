package racy

import "evloop/scripts/internal/hazard"

// expression is code that some versions of Node can run.
type expression struct {
	hazard.Limit
	code string
}

func since(node int, code string) expression { return expression{hazard.Limit{Since: node}, code} }

// clocks read in milliseconds.
var clocks = []expression{
	{code: "Date.now()"},
	{code: "Date.now()"},
	{code: "new Date().getTime()"},
	{code: "+new Date()"},
	since(18, "performance.now()"),
	since(18, "performance.now()"),
	{code: "Number(process.hrtime.bigint()) / 1e6"},
	{code: "process.hrtime().reduce((seconds, nanoseconds) => seconds * 1e3 + nanoseconds / 1e6)"},
	{code: "process.uptime() * 1000"},
}

// fractions are in [0, 1), and differ from run to run.
var fractions = []expression{
	{code: "Math.random()"},
	{code: "Math.random()"},
	{code: "Math.random()"},
	{code: "require('crypto').randomBytes(1)[0] / 256"},
	{code: "require('crypto').randomFillSync(Buffer.alloc(16))[12] / 256"},
	since(18, "require('crypto').randomInt(100) / 100"),
	since(18, "parseInt(require('crypto').randomUUID().slice(-2), 16) / 256"),
	since(20, "crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32"),
	{code: "(process.pid % 7) / 7"},
	{code: "(Date.now() % 10) / 10"},
	{code: "new Date().getMilliseconds() / 1000"},
	{code: "(process.hrtime()[1] % 997) / 997"},
	since(18, "performance.now() % 1"),
}

var identifiers = []expression{
	{code: "Math.random().toString(36).slice(2)"},
	{code: "require('crypto').randomBytes(8).toString('hex')"},
	since(18, "require('crypto').randomUUID()"),
	{code: "process.pid"},
	{code: "Date.now()"},
	{code: "Date.now().toString(36)"},
	{code: "new Date().toISOString()"},
}

// loads make Node compile a part of itself.
var loads = []expression{
	{code: "require('assert')"},
	{code: "require('child_process')"},
	{code: "require('crypto')"},
	{code: "require('http')"},
	{code: "require('net')"},
	{code: "require('os')"},
	{code: "require('perf_hooks')"},
	{code: "require('readline')"},
	{code: "require('stream')"},
	{code: "require('string_' + 'decoder')"},
	since(18, "require('fs').promises"),
	since(18, "require('timers/promises')"),
	since(18, "require('worker_threads')"),
	since(18, "new AbortController()"),
	since(18, "new Blob(['text'])"),
	since(18, "new Headers()"),
	since(18, "new URL('http://example.com/?a=1').searchParams.get('a')"),
	since(18, "performance.mark('here')"),
}
