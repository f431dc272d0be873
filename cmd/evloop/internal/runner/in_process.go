package runner

import (
	"cmp"
	"context"
	"time"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/looks"
	"evloop/engine"
)

// InProcess is the Runner that calls the engine. Some snippets exhaust the stack or the memory of its process.
type InProcess struct{}

// Execute implements Runner.
func (InProcess) Execute(parent context.Context, request Request, goal Goal, to Receiver) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	var abandoned error
	err := execute(ctx, request, goal, func(m Message) {
		if ctx.Err() != nil {
			return // The engine's last words are those of a cancelled run.
		}
		if abandoned = to.Receive(m); abandoned == nil && m.Event == nil {
			abandoned = to.Idle()
		}
		if abandoned != nil {
			cancel()
		}
	})
	if parent.Err() != nil {
		return Interrupted()
	}
	return cmp.Or(abandoned, err)
}

func execute(ctx context.Context, request Request, goal Goal, send func(Message)) error {
	choice, err := request.Host.Choose(request.Config)
	if err != nil {
		return err
	}
	send(Message{Host: &choice})

	config, hints := request.Config, hosts.Hints{Host: choice.Spec}
	if looks.AreObserved() {
		config.Consults = lookAt
	}
	var record func(engine.Event)
	if goal != QuietSearch && goal != TypicalOutcome {
		record = hints.Watch(func(event engine.Event) { send(Message{Event: &event}) })
		config.Progress = func(at engine.Place, done int64) { send(Message{Progress: &Progress{Place: at, Iterations: done}}) }
		config.StepProgress = func(steps int, now time.Duration) { send(Message{Progress: &Progress{Steps: steps, Time: now}}) }
	}
	if goal == RunOnly {
		result, err := engine.RunContext(ctx, choice.Host(), config, record)
		if err == nil {
			send(Message{Result: new(hints.AddTo(result))})
		}
		return err
	}
	explorer, err := engine.NewExplorerContext(ctx, choice.Host(), config, record)
	if err != nil {
		return err
	}
	send(Message{Result: new(hints.AddTo(explorer.Result()))})

	switch goal {
	case Verdict:
		send(Message{Found: &engine.Exploration{Verdict: explorer.Verdict(request.Bounds)}})
	case Search:
		search(explorer, request.Bounds, 1, send)
	case TypicalOutcome:
		found := explorer.Explore(engine.Bounds{Jitter: request.Bounds.Jitter, MaxSchedules: 1})
		if explorer.Result().Status.IsAnswer() {
			found = engine.Exploration{Outcomes: found.Outcomes, Schedules: 1, Complete: true}
		}
		send(Message{Found: &found})
	default:
		const shortSearch = 32
		search(explorer, request.Bounds, shortSearch, send)
	}
	return nil
}

func lookAt(path string, isListing bool) {
	if isListing {
		looks.At(path, looks.Listing)
	} else {
		looks.At(path, looks.Entry)
	}
}

// search sends what it has found as it goes, from some schedule on, so that a halt loses nothing.
func search(explorer *engine.Explorer, bounds engine.Bounds, from int, send func(Message)) {
	sent := 0
	bounds.Progress = func(soFar engine.Exploration) {
		if soFar.Schedules >= from {
			soFar.Outcomes, sent = soFar.Outcomes[sent:], len(soFar.Outcomes)
			send(Message{FoundMore: &soFar})
		}
	}
	send(Message{Found: new(explorer.Explore(bounds))})
}
