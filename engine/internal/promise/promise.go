// Package promise is ECMAScript's promises, async functions and async generators, with every job
// handed to a scheduler under a label. Functions carry the names of the specification's operations:
// https://tc39.es/ecma262/#sec-promise-objects
package promise

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/asynccontext"
	"evloop/engine/internal/footprint"
	"evloop/engine/internal/js"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/touches"
)

// Scheduler is the agent that owns the job queue.
type Scheduler interface {
	Here() snippet.Origin
	Enqueue(label string, origin snippet.Origin, job func())
	// Park shows that a job waits for a pending promise. Unless it returns 0, Unpark is called when that settles.
	Park(label string, origin snippet.Origin) (id int)
	Unpark(id int)
	// HoldStack keeps a coroutine on the shown stack while its suspension runs, by when its frame is gone.
	HoldStack(hold bool)
	// Track is HostPromiseRejectionTracker.
	Track(promise *goja.Object, reason goja.Value, handled bool)
	// NewJoin is for a combinator that is being called. It is nil unless what follows that may be an event of its own.
	NewJoin() Join
}

// Join is a combinator's wait for its elements, in a loose run.
type Join interface {
	// Arrive is told of each. It reports whether that is the last thing that the running event does.
	Arrive() (endsEvent bool)
	// Postpone makes an event of what follows the last, if that has ended its own.
	Postpone(finish func())
}

// Quirks are the ways in which engines depart from today's specification.
type Quirks struct {
	// AwaitWrapsPromises makes await adopt even a native promise, which costs three jobs.
	AwaitWrapsPromises bool
	// YieldStarReturnsAtOnce does not await the value of return() again when the inner iterator lacks that method.
	YieldStarReturnsAtOnce bool
	// YieldStarAwaitsValues awaits each value that yield* passes on.
	YieldStarAwaitsValues bool
	// YieldStarResumesAfterRejectedReturn calls the inner next when return is given a rejected promise.
	YieldStarResumesAfterRejectedReturn bool
	// RejectionLeavesSyncIteratorOpen does not close a sync iterator whose value rejects.
	RejectionLeavesSyncIteratorOpen bool
}

// System is the promise machinery of one realm.
type System struct {
	*js.Realm
	scheduler Scheduler
	contexts  *asynccontext.Contexts
	touches   *touches.Tracker
	footprint *footprint.Recorder

	// Constructor is the built-in Promise.
	Constructor *goja.Object
	prototype   *goja.Object
	builtInThen goja.Value
	// via names the built-in that is calling then, and adopter is the resolve function of the
	// promise that is adopting another. Both serve only to label jobs.
	via     string
	adopter *goja.Object
	// running is what the running job serves, and nextDependant what the next call of then will.
	running, nextDependant dependant
	// slot leads from a promise object to its Promise.
	slot  js.Slot
	Async Async
}

// State is the state of a promise, by the name that JavaScript programmers use.
type State string

// The states of a promise.
const (
	Pending   State = "pending"
	Fulfilled State = "fulfilled"
	Rejected  State = "rejected"
)

// Promise is the internal slots of a promise object.
type Promise struct {
	js.Opaque
	handled bool

	Object *goja.Object
	State  State
	Result goja.Value
	// Resource is its own context, if promises have one.
	Resource *snippet.Context

	// newest is the last of the reactions that wait.
	newest *reaction
	cell   footprint.Cell
	// waiver is that of Result.
	waiver touches.Waiver
}

// New makes a pending promise.
func (s *System) New() *Promise { return s.adopt(s.CreateObject(s.prototype)) }

func (s *System) adopt(object *goja.Object) *Promise {
	p := &Promise{Opaque: js.NewOpaque(), Object: object, State: Pending, Resource: s.contexts.ForPromise()}
	s.slot.Add(object, p)
	return p
}

// Of returns the promise that v is, or nil.
func (s *System) Of(v goja.Value) *Promise {
	p, _ := s.slot.Of(v).(*Promise)
	return p
}

// Look returns what a script's inspector may see of a value, if that is a promise.
func (s *System) Look(v goja.Value) (state State, result goja.Value, isPromise bool) {
	p := s.Of(v)
	if p == nil {
		return "", nil, false
	}
	s.footprint.Read(&p.cell)
	s.touches.Claim(p.waiver)
	return p.State, p.Result, true
}

// get reads a property that a script may have changed.
func (s *System) get(object *goja.Object, name string) goja.Value {
	s.touches.ReadProperty(object, name)
	return js.Get(object, name)
}

// closure makes a nameless function that notes what it touches.
func (s *System) closure(length int, body js.Native) *goja.Object {
	function := s.Function("", length, body)
	s.touches.Trust(function)
	return function
}

// handler continues a chain; it may throw.
type handler func(goja.Value) goja.Value

type reaction struct {
	fulfilledLabel, rejectedLabel string
	origin                        snippet.Origin
	onFulfilled, onRejected       handler
	// It settles derived, or custom if a subclass made the promise, or neither.
	derived   *Promise
	custom    *capability
	dependant dependant
	parked    int
	link      *reaction
}

// label names a reaction by its callback, before the outcome is known.
func (r *reaction) label() string {
	if r.onFulfilled == nil && r.onRejected != nil {
		return r.rejectedLabel
	}
	return r.fulfilledLabel
}

func (s *System) settle(p *Promise, state State, result goja.Value) {
	s.footprint.Write(&p.cell)
	var oldest *reaction
	for p.newest != nil {
		r := p.newest
		p.newest, r.link, oldest = r.link, oldest, r
	}
	p.State, p.Result = state, result
	if state == Rejected && !p.handled {
		s.scheduler.Track(p.Object, result, false)
	}
	for r := oldest; r != nil; r = r.link {
		if r.parked != 0 {
			s.scheduler.Unpark(r.parked)
		}
		s.enqueueReaction(p, r)
	}
}

// Reject is RejectPromise.
func (s *System) Reject(p *Promise, reason goja.Value) { s.settle(p, Rejected, reason) }

// conclude rejects a promise, or else resolves it.
func (s *System) conclude(p *Promise, result goja.Value, rejected bool) {
	if rejected {
		s.Reject(p, result)
	} else {
		s.Resolve(p, result)
	}
}

// Resolve is what a promise's resolve function does on its first call.
func (s *System) Resolve(p *Promise, resolution goja.Value) {
	thenable, ok := resolution.(*goja.Object)
	if !ok {
		s.settle(p, Fulfilled, resolution)
		return
	}
	if thenable == p.Object {
		s.Reject(p, s.NewError("TypeError", "Chaining cycle detected for promise "+js.Describe(thenable)))
		return
	}
	var method goja.Value
	if thrown := s.Catch(func() { method = s.get(thenable, "then") }); thrown != nil {
		s.Reject(p, thrown)
		return
	}
	then := js.Callable(method)
	if then == nil {
		s.settle(p, Fulfilled, resolution)
		return
	}
	label, inner := "call then() of the thenable", s.Of(thenable)
	if inner != nil {
		label = "wait for the inner promise"
	}
	s.scheduler.Enqueue(label, s.originFor(p), func() {
		if inner != nil && method == s.builtInThen {
			s.follow(p, inner)
			return
		}
		resolve, reject := s.createResolvingFunctions(p)
		s.adopter = resolve
		if thrown := s.Catch(func() { js.Invoke(then, thenable, resolve, reject) }); thrown != nil {
			s.Call(reject, nil, thrown)
		}
	})
}

// originFor is the origin of a job that resolves p.
func (s *System) originFor(p *Promise) snippet.Origin {
	origin := s.scheduler.Here()
	if p != nil && s.contexts.PromisesAreResources() {
		origin.Context = p.Resource
	}
	return origin
}

// follow calls the built-in then with p's resolving functions, and makes none of the objects that no script can see.
// They would take most of the memory of an endless chain of promises.
func (s *System) follow(p, inner *Promise) {
	r := &reaction{
		dependant:   p,
		onFulfilled: func(value goja.Value) goja.Value { s.Resolve(p, value); return goja.Undefined() },
		onRejected:  func(reason goja.Value) goja.Value { s.Reject(p, reason); return goja.Undefined() },
	}
	if thrown := s.Catch(func() {
		if species := s.speciesConstructor(inner.Object); species != goja.Value(s.Constructor) {
			r.custom = s.newPromiseCapability(species)
		}
	}); thrown != nil {
		s.Reject(p, thrown)
		return
	}
	r.fulfilledLabel, r.rejectedLabel, r.origin = takeValue, takeRejection, s.scheduler.Here()
	s.performThen(inner, r)
}

// latch lets only the first of several calls through.
type latch struct {
	isClosed bool
	cell     footprint.Cell
}

// close reports whether this is that call. The others only read, so the losers of a race do not conflict.
func (l *latch) close(recorder *footprint.Recorder) bool {
	if recorder.Read(&l.cell); l.isClosed {
		return false
	}
	recorder.Write(&l.cell)
	l.isClosed = true
	return true
}

func (s *System) createResolvingFunctions(p *Promise) (resolve, reject *goja.Object) {
	var alreadyResolved latch
	once := func(settle func(*Promise, goja.Value)) *goja.Object {
		return s.closure(1, func(c goja.FunctionCall) goja.Value {
			if alreadyResolved.close(s.footprint) {
				settle(p, c.Argument(0))
			}
			return goja.Undefined()
		})
	}
	return once(s.Resolve), once(s.Reject)
}

func (s *System) performThen(p *Promise, r *reaction) {
	if s.footprint.Read(&p.cell); p.State == Pending || p.State == Rejected && !p.handled {
		s.footprint.Write(&p.cell)
	}
	if p.State == Pending {
		r.link, p.newest = p.newest, r
		r.parked = s.scheduler.Park(r.label(), r.origin)
	} else {
		if p.State == Rejected && !p.handled {
			s.scheduler.Track(p.Object, p.Result, true)
		}
		s.enqueueReaction(p, r)
	}
	p.handled = true
}

// MarkHandled keeps a rejection of p from being reported, and takes no job.
func (s *System) MarkHandled(p *Promise) {
	if s.footprint.Write(&p.cell); p.State == Rejected && !p.handled {
		s.scheduler.Track(p.Object, p.Result, true)
	}
	p.handled = true
}

func (s *System) enqueueReaction(p *Promise, r *reaction) {
	handle, label := r.onFulfilled, r.fulfilledLabel
	if p.State == Rejected {
		handle, label = r.onRejected, r.rejectedLabel
	}
	// The job does not hold on to the promise, since a million may wait.
	argument, wasRejected, waived := p.Result, p.State == Rejected, p.waiver
	s.scheduler.Enqueue(label, r.origin, func() {
		result, rejected, waiver := argument, wasRejected, waived
		if handle != nil || r.derived == nil {
			s.touches.Claim(waiver)
		}
		if handle != nil {
			s.running = r.dependant
			thrown := s.Catch(func() { result = handle(argument) })
			s.running, waiver = nil, touches.Waiver{}
			if rejected = thrown != nil; rejected {
				result = thrown
			} else if r.derived != nil {
				waiver = s.touches.Waive(result)
			}
		}
		switch {
		case r.derived != nil:
			r.derived.waiver = waiver
			s.conclude(r.derived, result, rejected)
		case r.custom != nil && rejected:
			r.custom.reject(result)
		case r.custom != nil:
			r.custom.resolve(result)
		}
	})
}

// Watch calls done in a job once p has settled, and counts as handling a rejection.
func (s *System) Watch(p *Promise, label string, origin snippet.Origin, done func(result goja.Value, rejected bool)) {
	s.watchFor(nil, p, label, origin, done)
}

func (s *System) watchFor(served dependant, p *Promise, label string, origin snippet.Origin, done func(result goja.Value, rejected bool)) {
	origin.Context = s.contexts.ForAwait()
	react := func(result goja.Value) goja.Value {
		done(result, p.State == Rejected)
		return nil
	}
	s.performThen(p, &reaction{onFulfilled: react, onRejected: react, dependant: served, fulfilledLabel: label, rejectedLabel: label, origin: origin})
}
