package network

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/uv"
)

// warmUpCosts is what the first use of each part costs.
var warmUpCosts = map[string]engine.Cost{
	"net": cost.LoadNet, "http": cost.LoadHTTP, "fetch": cost.FirstFetch,
	"fetch connection": cost.FirstFetchConnection, "fetch response": cost.FirstFetchResponse, "fetch body": cost.FirstFetchBody,
}

// SocketExports gives a loop its Poller, and returns native/sockets, on which js/internal/net stands. A socket is opaque there.
func SocketExports(a *engine.Agent, version *profile.Profile, loop *uv.Loop, callbacks uv.Callbacks, shared *Loopback) web.Native {
	e := &epoll{agent: a, profile: version, loop: loop, callbacks: callbacks}
	t := &tcp{epoll: e, shared: shared}
	loop.Handles.Poller = e
	portOf := func(at endpoint) any {
		if within, ok := t.loopback().handedOut[at.port]; ok {
			return a.MakeUp(engine.FreePort, within)
		}
		return at.port
	}
	isWarm := map[string]bool{}
	return web.Native{
		"listen": t.listen, "connect": t.connect, "write": t.write, "doubt": a.Doubt,

		"assume": func(clause string) {
			a.Footprint.Accounted()
			a.Assume(clause)
		},
		"create": func() *socket {
			a.Footprint.Accounted()
			return &socket{keepsLoop: true}
		},
		"renewContext": func(s *socket) {
			e.configure(s)
			s.Context = a.NewResource()
		},
		"setNoDelay": func(s *socket, noDelay bool) {
			e.configure(s)
			s.noDelay = noDelay
		},
		"hasListened": func(port int) bool {
			a.Footprint.Read(t.loopback().portCell(port))
			return slices.Contains(shared.served, port)
		},
		// serialOf depends on the order of events, and is only for an order that cannot be seen.
		"serialOf": func(s *socket) int {
			a.Footprint.Accounted()
			return s.serial
		},
		"warmUp": func(part string) {
			if a.Footprint.Accounted(); !isWarm[part] {
				isWarm[part] = true
				a.Spend(warmUpCosts[part])
			}
		},
		"spendOnFetch": func() {
			a.Footprint.Accounted()
			a.Spend(cost.FetchMessage)
		},
		"defer": func(label string, done goja.Value) {
			a.Footprint.Accounted()
			loop.Defer(a.Queue("io", label, a.Here(), 0), func() { a.Call(done, nil) })
		},
		"claim": func(ticket int) *socket { return t.loopback().parked[ticket] },
		"park": func(s *socket) (ticket int) {
			a.Loose.GiveUpProof("a connection goes to another process")
			l := t.loopback()
			l.parked = append(l.parked, s)
			return len(l.parked) - 1
		},
		// attach gives a socket to this thread's loop, where its steps get the present line, or else renames it.
		"attach": func(s *socket, name string, emit goja.Value) {
			e.configure(s)
			if s.name, s.emit = name, emit; s.Loop == nil {
				loop.Handles.Open(s)
				s.epoll, s.Origin, s.IsSocket, s.Holder, s.Awaited = e, a.Here(), true, "the socket", "data on a socket"
			}
		},
		"ends": func(s *socket) goja.Value {
			a.Footprint.Read(&s.Setup)
			return a.Runtime().NewArray(s.local.host, portOf(s.local), s.remote.host, portOf(s.remote))
		},
		"setReading": func(s *socket, reading bool) {
			s.wantsInput = reading
			e.update(s)
		},
		"setReferenced": func(s *socket, referenced bool) {
			s.keepsLoop = referenced
			e.update(s)
		},
		// shutdown ends a socket's output in the pending phase, as libuv does.
		"shutdown": func(s *socket, done goja.Value) {
			a.Footprint.Accounted()
			loop.Defer(a.Queue("io", s.name+" shuts down its output", a.Here(), 0), func() {
				if a.Footprint.Read(&s.Setup); !s.closed {
					t.sendEnd(s)
					a.Call(done, nil)
				}
			})
		},
		// close closes the descriptor at once, and calls back in the close phase.
		"close": func(s *socket, resets bool, done goja.Value) {
			a.Spend(cost.SystemCall)
			t.close(s, resets)
			closed := func() {}
			if _, ok := goja.AssertFunction(done); ok {
				task := a.Queue("close", s.name+" emits 'close'", a.Here().In(s.Context), 0)
				closed = func() { callbacks.MakeCallback(task, func() { a.Call(done, nil) }) }
			}
			loop.Close(closed)
		},
	}
}

// FetchExports is native/network, which js/host/network.js uses. Its send and awaitBody return a function that cancels.
func FetchExports(a *engine.Agent, loop *uv.Loop, libraries *cost.Libraries) web.Native {
	await := func(label string, latency engine.Cost, done goja.Value) func() {
		a.Footprint.Accounted()
		cancel := loop.Pool.SubmitRemote(label, latency, func() { a.Call(done, nil) })
		return func() {
			a.Footprint.Accounted()
			cancel()
		}
	}
	return web.Native{
		"now": func() engine.Instant {
			a.Footprint.Accounted()
			return a.Now()
		},
		"loadLibrary": func() {
			a.Footprint.Accounted()
			libraries.Charge("fetch", cost.Undici)
		},
		// send takes a stub's latency, or undefined.
		"send": func(label string, stated, done goja.Value) func() {
			latency := cost.Response
			if !goja.IsUndefined(stated) {
				latency = cost.StatedResponse(web.LatencyOf(stated))
			} else if !loop.Pool.Connected {
				latency = cost.FirstResponse
			}
			return await(label, latency, done)
		},
		"awaitBody": func(label string, done goja.Value) func() { return await(label, cost.LateBody, done) },
		"awaitCoarseTimer": func(done goja.Value) func() {
			return await("fetch closes an idle connection", cost.FetchCoarseTimer, done)
		},
		// awaitParser calls back at once if the parser is there before the loop next polls. In a loose run its event can be first.
		"awaitParser": func(done goja.Value) {
			question := func(int) engine.Question {
				return engine.Question{Yes: "fetch had compiled its parser before it connected"}
			}
			if !loop.IsLoose() && a.Choose(2, question) == 1 {
				a.Call(done, nil)
			} else {
				await("fetch has compiled its parser", cost.FetchParser, done)
			}
		},
		// bodyLags decides whether a body came apart from its headers. That shows only if something else could run between.
		"bodyLags": func(headers engine.Instant, label string) bool {
			// A packet that may come at once covers both ways, if nothing else waits to run in between.
			if loop.IsLoose() && loop.IsDrained() {
				a.Footprint.Accounted()
				return true
			}
			if a.Loose.GiveUpProof("it matters whether a body comes with its headers"); a.Reduces() && loop.IsDone() {
				return false
			}
			soon := engine.Question{Yes: label + " was called soon after the headers came", No: label + " was called once the body had come"}
			return a.NotAfter(a.Now(), headers.Add(cost.LateBody.Max), soon) && a.Choose(2, func(int) engine.Question {
				return engine.Question{Yes: "the body for " + label + " arrived later than its headers"}
			}) == 1
		},
	}
}
