package uv

import (
	"fmt"
	"slices"
	"time"

	"evloop/engine"
	"evloop/hostnode/internal/cost"
)

const poolThreads = 4

// Pool is libuv's thread pool. Requests to another machine wait among its operations, but take no thread.
type Pool struct {
	// Connected says that a remote request has gone out.
	Connected bool

	loop  *Loop
	agent *engine.Agent
	// operations are in the order in which their present requests were made.
	operations []*operation
	// unsent remote requests go out when the loop next polls, so no response is there at that poll.
	unsent []*operation
	// threads holds the last request of each thread, until the loop has taken its result.
	threads [poolThreads]*operation
	// passedOn is the instant up to which the loop has acted on the results in forecasts.
	passedOn engine.Instant
	// busyTurns counts the turns in a row in which the loop had more to do than to wait for the pool.
	busyTurns   int
	submissions int
}

// operation is a chain of requests, such as readFile's open, stat, read and close. The loop makes
// each request when it takes the result of the one before, so each costs a turn.
type operation struct {
	task   *engine.Task
	done   func()
	holder string
	origin engine.Origin
	cost   engine.Cost
	// ready is when the present request has its result, and more is how many follow it.
	ready engine.Instant
	more  int
	// chained says that it began with several requests.
	chained bool
	// remote marks a wait for the network. It counts as chained, since it holds no thread.
	remote bool
	// forecast, if set, is when each of the following requests will have its result, should the loop stay idle.
	// Those up to Pool.passedOn have been made; ready and more then lag behind.
	forecast []engine.Instant
	// effect, if set, is to be called at ready, and says what follows. Once it has been, resume holds it for the next request.
	effect, resume Effect
	// isAnswered means that it is in the batch of results that the loop is working through.
	isAnswered bool
}

// goesOn reports whether another request follows the present one.
func (op *operation) goesOn() bool { return op.more > 0 || op.resume != nil }

// last is when the last request that is made or forecast has its result.
func (op *operation) last() engine.Instant {
	if len(op.forecast) > 0 {
		return op.forecast[len(op.forecast)-1]
	}
	return op.ready
}

// Submit starts an operation of consecutive requests, which share the work. A poll phase calls done after the last.
func (p *Pool) Submit(label string, requests int, work time.Duration, done func()) Submitted {
	op := p.newOperation(label, requests, work, done)
	if p.loop.IsLoose() {
		p.offer(op)
	} else {
		p.request(op)
	}
	p.agent.Spend(cost.PoolReturn)
	return Submitted{p, op}
}

func (p *Pool) newOperation(label string, requests int, work time.Duration, done func()) *operation {
	if requests > 1 {
		label = fmt.Sprintf("%s (%d pool requests)", label, requests)
	}
	p.agent.ActsOn(float64(work.Milliseconds()))
	p.agent.Spend(cost.PoolSubmit.Next(&p.submissions))
	origin := p.agent.Here()
	return &operation{
		task: p.agent.Queue("io", label, origin, 0), done: done, holder: "the thread pool request", origin: origin,
		more: requests - 1, chained: requests > 1, cost: cost.WithWork(cost.PoolRequest, "work in the thread pool", work/time.Duration(requests)),
	}
}

// SubmitRemote starts a request to another machine. A poll phase calls done once the latency has passed.
func (p *Pool) SubmitRemote(label string, latency engine.Cost, done func()) (cancel func()) {
	origin := p.agent.Here()
	op := &operation{task: p.agent.Queue("io", label, origin, 0), done: done, holder: "the network request", origin: origin, cost: latency, chained: true, remote: true}
	if p.loop.IsLoose() {
		return p.offerRemote(op)
	}
	p.unsent = append(p.unsent, op)
	return func() {
		op.done = func() {} // If the poll phase has taken it already, it still makes its step.
		for _, list := range []*[]*operation{&p.unsent, &p.operations} {
			if i := slices.Index(*list, op); i >= 0 {
				*list = slices.Delete(*list, i, i+1)
				p.agent.Drop(op.task)
			}
		}
	}
}

func (p *Pool) sendRemoteRequests() {
	for _, op := range take(&p.unsent) {
		op.ready = p.agent.After(p.agent.Now(), op.cost)
		p.operations, p.Connected = append(p.operations, op), true
	}
}

// Count returns how many operations are under way, and how many remote requests have yet to go out.
func (p *Pool) Count() (underWay, unsent int) { return len(p.operations), len(p.unsent) }

// Holders names the operations, all of which keep the loop alive.
func (p *Pool) Holders(hold func(noun string, origin engine.Origin)) {
	for _, op := range p.operations {
		hold(op.holder, op.origin)
	}
}

// request gives an operation's next request to an idle thread, or else to the first that will be.
func (p *Pool) request(op *operation) {
	p.operations, op.isAnswered = append(p.operations, op), false
	start, chosen := p.agent.Now(), slices.Index(p.threads[:], nil)
	switch {
	case chosen >= 0:
		op.ready, p.threads[chosen] = p.agent.After(start, op.cost), op
	case op.chained && p.agent.Reduces() && p.flows():
		op.ready = p.agent.After(start, p.costWithWait(op))
	default:
		p.settleForecasts()
		before := p.firstToFinish(p.threads[:])
		op.ready, p.threads[slices.Index(p.threads[:], before)] = p.agent.After(p.agent.Later(start, before.ready), op.cost), op
	}
}

// flows reports whether two threads or more are left to the short requests of chains. Any chain can then
// overtake any other, so it does not matter which thread takes a request.
func (p *Pool) flows() bool { return p.threadsForChains() >= 2 }

func (p *Pool) threadsForChains() int {
	left := poolThreads
	for _, op := range p.operations {
		if !op.chained {
			if left--; left == 0 {
				break
			}
		}
	}
	return left
}

// costWithWait adds the longest wait for a thread to a request's cost. The pool must flow or have a thread for each operation.
func (p *Pool) costWithWait(op *operation) engine.Cost {
	total := op.cost
	if ahead := len(p.operations) - poolThreads; ahead > 0 {
		total.Max *= time.Duration(2 + (ahead-1)/p.threadsForChains())
	}
	return total
}

func (p *Pool) freeThread(op *operation) {
	if thread := slices.Index(p.threads[:], op); thread >= 0 {
		p.threads[thread] = nil
	}
}

func (p *Pool) includeResults(first *earliest) {
	for _, op := range p.operations {
		first.include(p.agent, op.ready)
	}
}

// poll is the form of the poll phase in which no handle takes part.
func (p *Pool) poll() {
	if p.busyTurns++; p.loop.onlyWaitingRemains() || len(p.operations) == 0 {
		p.busyTurns = 0
	}
	if p.canForecast() {
		p.pollByForecast()
		return
	}
	if p.settleForecasts(); p.loop.pollMayWait() {
		p.wait()
	}
	if len(p.operations) > 0 {
		p.deliverResults(p.agent.Now())
	}
}

// wait sleeps until the first result or expiry.
func (p *Pool) wait() {
	first := p.firstToFinish(p.operations)
	if next := p.loop.Timer.Next(); next != nil {
		woken := p.agent.After(p.loop.Timer.Alarm(), next.Wake)
		if first == nil || !p.agent.NotAfter(first.ready, woken, first.againstTimer(next)) {
			p.loop.Sleep(woken)
			return
		}
	}
	p.loop.Sleep(first.ready)
	p.agent.Spend(cost.PollWake)
}

// deliverResults handles the batch of results that were there at an instant, in the order in which they came.
func (p *Pool) deliverResults(polled engine.Instant) {
	var batch []*operation
	p.TakeEffects(polled)
	p.operations = slices.DeleteFunc(p.operations, func(op *operation) bool {
		if op.effect != nil || !p.agent.NotAfter(op.ready, polled, op.againstPoll()) {
			return false
		}
		// An operation that goes on runs no code of the snippet's, so its place among the others does not show.
		at := len(batch)
		for !op.goesOn() && at > 0 && (batch[at-1].goesOn() || !p.agent.NotAfter(batch[at-1].ready, op.ready, batch[at-1].against(op))) {
			at--
		}
		batch, op.isAnswered = slices.Insert(batch, at, op), true
		p.freeThread(op)
		return true
	})
	for _, op := range batch {
		p.takeResult(op)
	}
}

// takeResult makes an operation's next request, or else its callback.
func (p *Pool) takeResult(op *operation) {
	switch {
	case op.resume != nil:
		op.effect, op.resume = op.resume, nil
	case op.more > 0:
		op.more--
	default:
		p.loop.callbacks.MakeCallback(op.task, op.done)
		return
	}
	p.request(op)
}

// firstToFinish decides nothing about the order of the others. It returns nil if there are none.
func (p *Pool) firstToFinish(ops []*operation) *operation {
	if len(ops) == 0 {
		return nil
	}
	rest := make([]engine.Instant, len(ops))
	rest[len(ops)-1] = ops[len(ops)-1].last()
	for i := len(ops) - 2; i > 0; i-- {
		rest[i] = p.agent.Earlier(ops[i].last(), rest[i+1])
	}
	for i, op := range ops[:len(ops)-1] {
		question := engine.Question{A: op.task, Yes: "the pool finished {a} before the other work", No: "other work in the pool overtook {a}"}
		if i == len(ops)-2 {
			question = op.against(ops[i+1])
		} else if op.remote {
			question = arrivalRace(op.task, nil)
		}
		if p.agent.NotAfter(op.last(), rest[i+1], question) {
			return op
		}
	}
	return ops[len(ops)-1]
}

func (op *operation) against(other *operation) engine.Question {
	if op.remote || other.remote {
		return arrivalRace(op.task, other.task)
	}
	return engine.Question{
		A: op.task, B: other.task, Yes: "the pool worked faster for {a} than for {b}", No: "the pool worked faster for {b} than for {a}",
	}
}

func (op *operation) againstTimer(next *Expiry) engine.Question {
	if op.remote {
		return arrivalRace(op.task, next.About)
	}
	return engine.Question{
		A: op.task, B: next.About, Yes: "the pool answered for {a} before {b} woke the loop", No: "{b} woke the loop before the pool answered for {a}",
	}
}

func (op *operation) againstPoll() engine.Question {
	if op.remote {
		return arrivalRace(op.task, nil)
	}
	return engine.Question{A: op.task, Yes: "the pool had answered for {a} by the poll phase", No: "the pool had not answered for {a} yet at the poll phase"}
}

// arrivalRace words a comparison that involves the network, of which b may be nil.
func arrivalRace(a, b *engine.Task) engine.Question {
	if b == nil {
		return engine.Question{A: a, Yes: "{a} arrived early", No: "{a} arrived late"}
	}
	return engine.Question{A: a, B: b, Yes: "{a} was ready before {b}", No: "{b} was ready before {a}"}
}
