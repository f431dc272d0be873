package job

import (
	"context"
	"errors"
	"strings"
	"time"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/engine"
)

// Search bounds a search for a snippet's other orders.
type Search struct {
	Jitter       time.Duration
	MaxSchedules int
}

// Bounds returns the same for the engine.
func (s Search) Bounds() engine.Bounds {
	return engine.Bounds{Jitter: s.Jitter, MaxSchedules: s.MaxSchedules}
}

// Explore is the job of finding every order of a snippet.
type Explore struct {
	Run
	Search
}

// Progress is how far a search has come.
type Progress struct {
	// Loop is set instead while the first run is computing.
	Loop                *Loop
	Schedules, Outcomes int
}

// Watch follows a search. Either function may be nil.
type Watch struct {
	// Progress is called now and then.
	Progress func(Progress)
	// Enough is shown what has been found so far, and ends the search by returning true.
	Enough func(engine.Exploration) bool
}

var errEnough = errors.New("the search has found enough")

// Explore searches a snippet's schedules.
// A search that meets a backstop or is cancelled is incomplete, and has at least the typical outcome or its start.
// The error is an *engine.SyntaxError, or says what else is wrong with the input.
func (w *Worker) Explore(ctx context.Context, explore Explore, watch Watch) (hosts.Choice, engine.Exploration, error) {
	return w.search(ctx, request{Explore: &explore}, &explore, watch)
}

// search makes a request, of which explore is a part.
func (w *Worker) search(ctx context.Context, asked request, explore *Explore, watch Watch) (hosts.Choice, engine.Exploration, error) {
	var printed printedSoFar
	explore.Config.Detail = engine.OutputOnly
	r := exploreReceiver{runReceiver: runReceiver{observer: &printed, host: explore.Host}, watch: watch}
	err := w.child.Do(ctx, asked, explore.Backstops, &r)
	if errors.Is(err, errEnough) {
		return r.host, r.found, nil
	}
	if failure, ok := errors.AsType[*supervise.Failure](err); ok {
		if r.result.Status == "" {
			r.result.Status, r.result.Cause = explain(failure, explore.Backstops)
			r.found.Reason = r.result.Cause
		} else {
			r.found.Reason = explainSearch(failure, explore.Backstops)
		}
		if len(r.found.Outcomes) == 0 {
			r.found.Outcomes = []engine.Outcome{printed.outcome(r.result)}
		}
		if verdict := &r.found.Verdict; verdict.Certainty == "" || verdict.Certainty == engine.Unknown {
			verdict.Certainty, verdict.Reason = engine.Unknown, r.found.Reason
		}
		r.found.Complete, err = false, nil
	}
	return r.host, r.found, errors.Join(err, r.err)
}

type exploreReceiver struct {
	runReceiver
	watch    Watch
	furthest Progress
	found    engine.Exploration
	enough   bool
}

func (r *exploreReceiver) Receive(m message) {
	switch {
	case m.Exploration != nil:
		r.found = *m.Exploration
		r.enough = r.enough || r.watch.Enough != nil && r.watch.Enough(r.found)
	case m.Loop != nil && r.watch.Progress != nil:
		r.watch.Progress(Progress{Loop: m.Loop})
	case m.Progress == nil:
		r.runReceiver.Receive(m)
	case r.watch.Progress != nil && m.Progress.Schedules > r.furthest.Schedules:
		r.furthest = *m.Progress
		r.watch.Progress(r.furthest)
	}
}

func (r *exploreReceiver) Idle() error {
	if r.enough {
		return errEnough
	}
	return nil
}

// printedSoFar keeps the output of the first run, in case the child dies before it sends an outcome.
type printedSoFar struct {
	output, stdout strings.Builder
}

func (*printedSoFar) Start(hosts.Choice) {}
func (*printedSoFar) Flush() error       { return nil }

func (p *printedSoFar) Event(event engine.Event) {
	if output := event.Output; output != nil && !output.Report {
		p.output.WriteString(output.Text)
		if output.Stream == engine.Stdout {
			p.stdout.WriteString(output.Text)
		}
	}
}

func (p *printedSoFar) outcome(result engine.Result) engine.Outcome {
	split := func(text string) (lines []string) {
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
		return lines
	}
	return engine.Outcome{
		Output: split(p.output.String()), Stdout: split(p.stdout.String()),
		Exit: result.Exit, Status: result.Status, Cause: result.Cause, Schedule: result.Schedule,
	}
}

// stageGrowth is how many times larger each stage of a search is than the one before.
const stageGrowth = 16

// serveExplore searches in stages that each start afresh. A backstop kills the child, and the parent
// is then left with the outcomes of the last stage.
func serveExplore(explore Explore, out *sender) {
	explorer := startExplorer(explore.Run, out)
	if explorer == nil {
		return
	}
	bounds := explore.Bounds()
	bounds.Progress = func(schedules, outcomes int) {
		out.Send(message{Progress: &Progress{Schedules: schedules, Outcomes: outcomes}})
	}
	for stage, last := 1, false; !last; stage *= stageGrowth {
		if bounds.MaxSchedules = stage; stage > explore.MaxSchedules/(stageGrowth/2) {
			bounds.MaxSchedules, last = explore.MaxSchedules, true
		}
		found := explorer.Explore(bounds)
		last = last || found.Complete && found.Verdict.Certainty != engine.Unknown
		out.Send(message{Exploration: &found})
		out.Flush()
	}
}
