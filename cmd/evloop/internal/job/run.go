package job

import (
	"context"
	"errors"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/engine"
)

// Run is the job of running a snippet once.
type Run struct {
	Host      hosts.Choice
	Config    engine.Config
	Backstops supervise.Limits
	// OnLoop, if set, is called in the parent now and then during heavy computation.
	OnLoop func(Loop)
}

// Loop is how far heavy computation has come.
type Loop struct {
	Place engine.Place
	// Done counts iterations and calls.
	Done int64
}

// Observer follows a run.
type Observer interface {
	// Start is called once, before any event, and only if the snippet can be run.
	Start(hosts.Choice)
	Event(engine.Event)
	// Flush is called whenever the run keeps the observer waiting. An error abandons the run.
	Flush() error
}

// Run runs a snippet. A run that meets a backstop or kills the child still has a result.
// The error is the observer's, an *engine.SyntaxError, or says what else is wrong with the input.
func (w *Worker) Run(ctx context.Context, run Run, observer Observer) (engine.Result, error) {
	r := runReceiver{observer: observer, host: run.Host, onLoop: run.OnLoop}
	err := w.child.Do(ctx, request{Run: &run}, run.Backstops, &r)
	if failure, ok := errors.AsType[*supervise.Failure](err); ok {
		r.result.Status, r.result.Cause = explain(failure, run.Backstops)
		err = nil
	}
	if err = errors.Join(err, r.err); err != nil {
		return engine.Result{}, err
	}
	r.start()
	return r.result, nil
}

type runReceiver struct {
	observer Observer
	host     hosts.Choice
	onLoop   func(Loop)
	started  bool
	// result follows the steps, in case the child does not live to send its own.
	result engine.Result
	err    error
}

func (r *runReceiver) Receive(m message) {
	switch {
	case m.Host != nil:
		r.host = *m.Host
	case m.Loop != nil:
		if r.onLoop != nil {
			r.onLoop(*m.Loop)
		}
	case m.Result != nil:
		r.result = *m.Result
	case m.Syntax != nil:
		r.err = m.Syntax
	default:
		r.err = errors.New(m.BadInput)
	}
}

func (r *runReceiver) ReceivePacket(packet []byte) {
	event := decodeEvent(packet)
	if step := event.Step; step != nil {
		r.result.Steps, r.result.Time = step.ID, step.Time
	}
	r.start()
	r.observer.Event(event)
}

func (r *runReceiver) Idle() error {
	return r.observer.Flush()
}

func (r *runReceiver) start() {
	if !r.started {
		r.started = true
		r.observer.Start(r.host)
	}
}

func serveRun(run Run, out *sender) {
	if host := settleHost(run, out); host != nil {
		hints := hosts.Hints{Host: host.Name()}
		result, err := engine.Run(host, reporting(run.Config, out), hints.Watch(eventSender(out)))
		sendEnd(hints.AddTo(result), err, out)
	}
}

// startExplorer is serveRun for a job that goes on to search. It returns nil if the snippet cannot be run.
func startExplorer(run Run, out *sender) *engine.Explorer {
	host := settleHost(run, out)
	if host == nil {
		return nil
	}
	hints := hosts.Hints{Host: host.Name()}
	explorer, err := engine.NewExplorer(host, reporting(run.Config, out), hints.Watch(eventSender(out)))
	if err != nil {
		sendEnd(engine.Result{}, err, out)
		return nil
	}
	sendEnd(hints.AddTo(explorer.Result()), nil, out)
	return explorer
}

// settleHost tells the parent the host, or why there is none.
func settleHost(run Run, out *sender) engine.Host {
	choice := run.Host.Settle(run.Config)
	host, err := choice.Host()
	if err != nil {
		sendEnd(engine.Result{}, err, out)
		return nil
	}
	out.Send(message{Host: &choice})
	return host
}

func reporting(config engine.Config, out *sender) engine.Config {
	config.Progress = func(at engine.Place, done int64) { out.Send(message{Loop: &Loop{at, done}}) }
	return config
}

// eagerOutputs is how many writes reach the parent at once, since the very next instruction may kill the process.
// A flood goes in batches, or else the system calls would take longer than the run.
const eagerOutputs = 50_000

func eventSender(out *sender) func(engine.Event) {
	var packet []byte
	outputs := 0
	return func(event engine.Event) {
		packet = appendEvent(packet[:0], event)
		out.SendPacket(packet)
		if event.Output != nil && outputs < eagerOutputs {
			outputs++
			out.Flush()
		}
	}
}

func sendEnd(result engine.Result, err error, out *sender) {
	if syntax, ok := errors.AsType[*engine.SyntaxError](err); ok {
		out.Send(message{Syntax: syntax})
	} else if err != nil {
		out.Send(message{BadInput: err.Error()})
	} else {
		out.Send(message{Result: &result})
	}
	out.Flush() // A search may follow, and kill the process.
}
