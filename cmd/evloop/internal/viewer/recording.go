package viewer

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// recording is one run for a page. It is an oracle.Observer.
type recording struct {
	host      hosts.Choice
	result    engine.Result
	tracer    *tracer
	explained *explain.Run
	loop      loop
	folders   folderHider
}

// newRecording lists the entry and the markup, which are worth showing even if no code of theirs runs.
func newRecording(config engine.Config) *recording {
	r := &recording{tracer: newTracer(), explained: &explain.Run{}, folders: newFolderHider(config)}
	r.tracer.list(engine.Listing{File: path.Base(config.Entry.Path), Text: config.Entry.Text})
	if page := config.Page; page != nil {
		if name, err := filepath.Rel(path.Dir(config.Entry.Path), page.Path); err == nil {
			r.tracer.list(engine.Listing{File: filepath.ToSlash(name), Text: page.Text})
		}
	}
	return r
}

// record runs a snippet again, since only a page needs the call stacks. Outcome is what the run is known to come to.
func record(ctx context.Context, ask oracle.Oracle, request runner.Request, outcome *engine.Outcome) (*recording, error) {
	if ctx.Err() != nil && outcome.Status.IsAnswer() {
		// Ctrl-C has ended the search, whose findings are still to be shown. This run is known to end.
		ctx = context.WithoutCancel(ctx)
	}
	r := newRecording(request.Config)
	_, err := ask.Run(ctx, request, r)
	return r, err
}

func (*recording) Detail() engine.Detail { return engine.WithStacks }

func (r *recording) Start(host hosts.Choice) { r.host = host }

// Event lets the reasons see beyond the page's last step, to what was waiting then.
func (r *recording) Event(event engine.Event) {
	r.tracer.event(r.folders.hideInEvent(event))
	r.explained.Event(event)
}

func (*recording) Flush() error { return nil }

func (r *recording) End(result engine.Result) {
	host := r.host.Host() // It only words its rules here, and runs nothing.
	r.result, r.loop = result, loopOf(host, r.host.Spec)
	r.tracer.end(result.Time)
	r.explained.End(host)
	for i := range r.tracer.Steps {
		if i < len(r.explained.Steps) {
			r.tracer.Steps[i].Why = r.explained.WhyNext(i + 1).Text
		}
	}
}

// size is about how much of a page the run takes, in stops.
func (r *recording) size() int { return len(r.tracer.Stops) + len(r.tracer.Lines) }

func loopOf(host engine.Host, spec hosts.Spec) loop {
	l := loop{Drained: []string{"microtask"}, Queues: []string{"microtask", "timer"}}
	if !spec.IsBrowser() {
		l = loop{
			Before:  phase{"main", "the script itself, before the loop starts"},
			After:   phase{"exit", "the process is about to end"},
			Drained: []string{"nextTick", "microtask"}, Queues: []string{"nextTick", "microtask", "timer", "io", "immediate"},
		}
	}
	if rules, ok := host.(engine.Rules); ok {
		for _, p := range rules.Phases() {
			l.Phases = append(l.Phases, phase(p))
		}
	}
	return l
}

func (r *recording) data(page *Page) runData {
	run := runData{Host: r.host.Spec.String(), Loop: r.loop, Ending: r.ending(), Files: r.tracer.resolve(page), trace: r.tracer.trace}
	for _, line := range r.explained.Lines[:min(len(r.explained.Lines), mostPrinted)] {
		run.printed = append(run.printed, clip(r.folders.hide(line.Text), longestQuote))
	}
	for _, d := range r.result.Diagnoses {
		run.Diagnoses = append(run.Diagnoses, diagnosis{d.Kind, units.Sentence(d.Text), d.Steps})
	}
	return run
}

func (r *recording) ending() ending {
	result := r.result
	e := ending{Answered: result.Status.IsAnswer(), Rest: ".", Notes: slices.Clone(result.Notes)}
	e.Time = max(units.Milliseconds(result.Time), r.tracer.Stops[len(r.tracer.Stops)-1].Time)
	cause, uncaught := units.Sentence(clip(result.Cause, longestLine)), r.tracer.uncaught
	switch result.Status {
	case engine.Finished:
		if e.Lead = "Finished"; !r.host.Spec.IsBrowser() {
			e.Rest = fmt.Sprintf(", with exit code %d.", result.Exit)
		} else if uncaught.count > 0 {
			e.Lead, e.Thrown = "Ended", &uncaught.first
			e.Rest = fmt.Sprintf(", with %s, after which a browser goes on. %s", units.Plural(uncaught.count, "uncaught error"), uncaught.firstText)
		}
	case engine.Crashed:
		if e.Lead, e.Rest = "Crashed", fmt.Sprintf(", with exit code %d: %s", result.Exit, cause); uncaught.count > 0 {
			e.Thrown = &uncaught.last
		}
	case engine.Stopped:
		e.Lead = "Stopped by --until"
	case engine.Listening:
		e.Lead, e.Rest = "Listening", ": only a connection could make more happen."
	case engine.Refused:
		e.Lead, e.Rest = "Refused", ": "+cause
	default:
		e.Lead, e.Rest = "Cut short", ": "+cause
	}
	e.Lead += " after " + units.Plural(result.Steps, "step") + ", at "
	if held := len(r.tracer.Steps); r.tracer.full && held < result.Steps {
		e.Cut = fmt.Sprintf("This page holds the first %s of %s.", units.Grouped(int64(held)), units.Plural(result.Steps, "step"))
	} else if r.tracer.full {
		e.Cut = fmt.Sprintf("This page ends within step %s, which does more than a page can hold.", units.Grouped(int64(held)))
	}
	return e
}
