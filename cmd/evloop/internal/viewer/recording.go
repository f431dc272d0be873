package viewer

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// Recording is one run for a page. It observes a job at engine.WithStacks; then call End.
type Recording struct {
	host      hosts.Choice
	result    engine.Result
	tracer    *tracer
	explained *explain.Run
	loop      loop
}

// NewRecording lists the entry and the markup, which are worth showing even if no code of theirs runs.
func NewRecording(config engine.Config) *Recording {
	r := &Recording{tracer: newTracer(), explained: &explain.Run{}}
	r.tracer.list(engine.Listing{File: path.Base(config.Entry.Path), Text: config.Entry.Text})
	if page := config.Page; page != nil {
		if name, err := filepath.Rel(path.Dir(config.Entry.Path), page.Path); err == nil {
			r.tracer.list(engine.Listing{File: filepath.ToSlash(name), Text: page.Text})
		}
	}
	return r
}

// Start implements job.Observer.
func (r *Recording) Start(host hosts.Choice) { r.host = host }

// Event implements job.Observer. The reasons see beyond the page's last step, to what was waiting then.
func (r *Recording) Event(event engine.Event) {
	r.tracer.event(event)
	r.explained.Event(event)
}

// Flush implements job.Observer.
func (*Recording) Flush() error { return nil }

// End closes the recording.
func (r *Recording) End(result engine.Result) error {
	host, err := r.host.Host() // It only words its rules here, and runs nothing.
	if err != nil {
		return err
	}
	r.result, r.loop = result, loopOf(host, r.host.Spec)
	r.tracer.end(result.Time)
	r.explained.End(host)
	for i := range r.tracer.Steps {
		if i < len(r.explained.Steps) {
			r.tracer.Steps[i].Why = r.explained.WhyNext(i + 1).Text
		}
	}
	return nil
}

// Size is about how much of a page the run takes, in stops.
func (r *Recording) Size() int { return len(r.tracer.Stops) + len(r.tracer.Lines) }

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

func (r *Recording) data(page *pageData) runData {
	run := runData{Host: r.host.Spec.String(), Loop: r.loop, Ending: r.ending(), Files: r.tracer.resolve(page), trace: r.tracer.trace}
	for _, d := range r.result.Diagnoses {
		run.Diagnoses = append(run.Diagnoses, diagnosis{d.Kind, sentence(d.Text), d.Steps})
	}
	return run
}

func (r *Recording) ending() ending {
	result := r.result
	when := fmt.Sprintf("after %s, at %s", units.Plural(result.Steps, "step"), units.Millis(result.Time))
	e := ending{Answered: render.Answered(result.Status), Notes: result.Notes}
	switch cause := sentence(clip(result.Cause, longestLine)); result.Status {
	case engine.Finished:
		if e.Text = "Finished " + when + "."; !r.host.Spec.IsBrowser() {
			e.Text = fmt.Sprintf("Finished %s, with exit code %d.", when, result.Exit)
		}
	case engine.Crashed:
		e.Text = fmt.Sprintf("Crashed %s, with exit code %d: %s", when, result.Exit, cause)
	case engine.Stopped:
		e.Text = "Stopped by --until " + when + "."
	case engine.Refused:
		e.Text = "Refused " + when + ": " + cause
	default:
		e.Text = "Cut short " + when + ": " + cause
	}
	if held := len(r.tracer.Steps); r.tracer.full && held < result.Steps {
		e.Cut = fmt.Sprintf("This page holds the first %s of %s.", units.Grouped(int64(held)), units.Plural(result.Steps, "step"))
	} else if r.tracer.full {
		e.Cut = fmt.Sprintf("This page ends within step %s, which does more than a page can hold.", units.Grouped(int64(held)))
	}
	return e
}

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }
