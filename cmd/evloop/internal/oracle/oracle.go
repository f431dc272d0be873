// Package oracle answers the questions of the commands: in what order a snippet prints, whether another is possible,
// why, how hosts differ, and whether a guess is right. It writes nothing, and leaves the running to a runner.
//
// An error is an observer's, an *engine.SyntaxError, or says what else is wrong with the input. A run or a search that is
// cancelled or meets a backstop is no error: its findings say how far it got.
package oracle

import (
	"context"
	"errors"
	"math/bits"
	"strings"
	"time"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// Oracle puts its questions to a runner.
type Oracle struct {
	Runner runner.Runner
	// Progress, if set, is called now and then.
	Progress func(runner.Progress)
}

// Observer follows a run. Start and End are called once, and only if the snippet can be run.
type Observer interface {
	// Detail is the least that the engine must record.
	Detail() engine.Detail
	Start(hosts.Choice)
	Event(engine.Event)
	// Flush is called whenever the run keeps the observer waiting. An error abandons the run.
	Flush() error
	// End comes before any search.
	End(engine.Result)
}

// Findings are the first run of a snippet, the search that followed, and the terms on which that was made.
type Findings struct {
	// Host is set even with an error.
	Host   hosts.Choice
	Result engine.Result
	engine.Exploration
	Timing engine.Timing
	Jitter time.Duration
}

// Run runs a snippet once, and makes no search.
func (o Oracle) Run(ctx context.Context, request runner.Request, observer Observer) (Findings, error) {
	return o.ask(ctx, request, runner.RunOnly, observer, nil)
}

// Judge is Run with a verdict.
func (o Oracle) Judge(ctx context.Context, request runner.Request, observer Observer) (Findings, error) {
	return o.ask(ctx, request, runner.Verdict, observer, nil)
}

// Explore looks for every order. It finds at least the typical outcome, or its start.
func (o Oracle) Explore(ctx context.Context, request runner.Request) (Findings, error) {
	return o.ask(ctx, request, runner.Search, silent{}, nil)
}

var errEnough = errors.New("the findings are enough")

// ask shows the findings to enough, if that is set, after the first run, now and then during the search, and at its end.
func (o Oracle) ask(ctx context.Context, request runner.Request, goal runner.Goal, observer Observer, enough func(Findings) bool) (Findings, error) {
	request.Config.Detail = observer.Detail()
	c := &collector{goal: goal, observer: observer, progress: o.Progress, enough: enough}
	c.Timing, c.Jitter = request.Config.Timing, request.Bounds.Jitter
	err := o.Runner.Execute(ctx, request, goal, c)
	if c.Host == (hosts.Choice{}) {
		c.Host = request.Host.Presume(request.Config.Entry)
	}
	if halt, ok := errors.AsType[*runner.Halt](err); ok {
		if err = errors.Join(request.Host.Validate(request.Config.Entry), c.Host.Validate()); err == nil {
			c.salvage(halt)
		}
	} else if errors.Is(err, errEnough) {
		err = nil
	}
	return c.Findings, err
}

// silent is the observer where there is none.
type silent struct{}

func (silent) Detail() engine.Detail { return engine.OutputOnly }
func (silent) Start(hosts.Choice)    {}
func (silent) Event(engine.Event)    {}
func (silent) Flush() error          { return nil }
func (silent) End(engine.Result)     {}

// Printed returns all that one run prints, with the host's reports of uncaught errors.
func (o Oracle) Printed(ctx context.Context, request runner.Request) (string, error) {
	var printed transcript
	_, err := o.Run(ctx, request, &printed)
	return printed.text.String(), err
}

type transcript struct {
	silent
	text strings.Builder
}

func (t *transcript) Event(event engine.Event) {
	if event.Output != nil {
		t.text.WriteString(event.Output.Text)
	}
}

// collector turns a runner's messages into findings.
type collector struct {
	Findings
	goal     runner.Goal
	observer Observer
	progress func(runner.Progress)
	enough   func(Findings) bool
	started  bool
	// output and stdout are those of the first run, in case a search is halted before it has sent an outcome.
	output, stdout strings.Builder
}

func (c *collector) Idle() error { return c.observer.Flush() }

func (c *collector) Receive(m runner.Message) error {
	switch {
	case m.Host != nil:
		c.Host = *m.Host
	case m.Event != nil:
		c.event(*m.Event)
	case m.Result != nil:
		c.end(*m.Result)
	case m.FoundMore != nil:
		c.foundMore(*m.FoundMore)
	case m.Found != nil:
		c.Exploration = *m.Found
	case c.progress != nil:
		c.progress(*m.Progress)
	}
	// To weigh the findings takes as long as there are outcomes, so that is done ever more rarely.
	isMilestone := m.FoundMore != nil && bits.OnesCount(uint(c.Schedules)) == 1 && bits.TrailingZeros(uint(c.Schedules))%4 == 0
	if (m.Result != nil || m.Found != nil || isMilestone) && c.enough != nil && c.enough(c.Findings) {
		return errEnough
	}
	return nil
}

func (c *collector) foundMore(more engine.Exploration) {
	more.Outcomes = append(c.Outcomes, more.Outcomes...)
	if c.Exploration = more; c.progress != nil {
		c.progress(runner.Progress{Schedules: c.Schedules, Outcomes: len(c.Outcomes)})
	}
}

func (c *collector) event(event engine.Event) {
	if step := event.Step; step != nil {
		c.Result.Steps, c.Result.Time = step.ID, step.Time // A halted run sends no result.
	}
	if output := event.Output; output != nil && !output.Report && c.goal == runner.Search {
		if c.output.WriteString(output.Text); output.Stream == engine.Stdout {
			c.stdout.WriteString(output.Text)
		}
	}
	c.start()
	c.observer.Event(event)
}

func (c *collector) start() {
	if !c.started {
		c.started = true
		c.observer.Start(c.Host)
	}
}

func (c *collector) end(result engine.Result) {
	c.Result = result
	c.start()
	c.observer.End(result)
}

// salvage makes findings of what came before a halt.
func (c *collector) salvage(halt *runner.Halt) {
	reason := halt.Reason
	if c.Result.Status == "" {
		c.Result.Status, c.Result.Cause, reason = halt.Status, halt.Cause, halt.Cause
		if c.end(c.Result); c.goal == runner.Verdict {
			reason = runDidNotEnd
		}
	}
	if c.goal == runner.RunOnly || c.goal == runner.Verdict && c.Verdict.Certainty != "" {
		return
	}
	if c.Complete, c.Reason = false, reason; c.Verdict.Certainty == "" || c.Verdict.Certainty == engine.Unknown {
		c.Verdict.Certainty, c.Verdict.Reason = engine.Unknown, reason
	}
	if len(c.Outcomes) == 0 {
		typical := outcomeOf(c.Result, linesOf(c.output.String()))
		typical.Stdout, typical.Schedule = linesOf(c.stdout.String()), c.Result.Schedule
		c.Outcomes = []engine.Outcome{typical}
	}
}

const runDidNotEnd = "the run did not end"

func outcomeOf(result engine.Result, output []string) engine.Outcome {
	return engine.Outcome{Output: output, Page: result.Page, Exit: result.Exit, Status: result.Status, Cause: result.Cause}
}

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}
