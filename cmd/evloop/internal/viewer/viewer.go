// Package viewer writes runs as one web page that steps through them. The page replays the trace, and runs none of
// the snippet's code.
package viewer

import (
	"context"
	"fmt"
	"strings"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// Recorder is the oracle.Observer that makes a page of one run.
type Recorder struct {
	*recording
	options render.Options
}

// NewRecorder returns the recorder for a run with the options' Config.
func NewRecorder(options render.Options) *Recorder {
	return &Recorder{newRecording(options.Config), options}
}

// Page comes after the run's end.
func (r *Recorder) Page(v engine.Verdict) *Page {
	page := &Page{}
	run := r.data(page)
	run.Verdict = verdictOf(v)
	page.Runs = []runData{run}
	return page.finish(r.options)
}

// The bounds of a page of outcomes. It takes no further one once their sizes add up to mostSize.
const (
	mostOutcomes = 12
	mostSize     = 200_000
)

// OfOutcomes makes a page with a switch between the outcomes of a search.
func OfOutcomes(ctx context.Context, o render.Options, ask oracle.Oracle, request runner.Request, found oracle.Findings) (*Page, error) {
	page := &Page{Switch: "Order"}
	request.Host = hosts.Request{Spec: found.Host.Spec}
	var sides []side
	for size := 0; len(sides) < min(len(found.Outcomes), mostOutcomes) && size < mostSize; {
		outcome := &found.Outcomes[len(sides)]
		if len(sides) > 0 {
			request.Config.Schedule = outcome.Schedule
		}
		recorded, err := record(ctx, ask, request, outcome)
		if err != nil {
			return nil, err
		}
		s := side{fmt.Sprintf("order %d", len(sides)+1), recorded, outcome}
		run := recorded.data(page)
		run.Name, run.Verdict, run.Note = fmt.Sprint(len(sides)+1), verdictOf(found.Verdict), conditionOf(s.outcome)
		if outcome.Race != nil {
			first, second := render.Race(outcome.Race, o.Entry)
			run.Race = []string{first, second}
		}
		if len(sides) == 0 {
			run.Name = "1 (typical)"
		}
		page.Runs, sides, size = append(page.Runs, run), append(sides, s), size+recorded.size()
	}
	if len(sides) < len(found.Outcomes) {
		page.Remark = fmt.Sprintf("This page holds the first %d of %s. ", len(sides), units.Plural(len(found.Outcomes), "order"))
	}
	if !found.Complete {
		page.Remark += "There may be more orders: " + units.Sentence(found.Reason)
	}
	page.addForks(sides)
	return page.finish(o), nil
}

// OfHosts makes a page with a switch between hosts.
func OfHosts(ctx context.Context, o render.Options, ask oracle.Oracle, request runner.Request, trials []explain.Trial) (*Page, error) {
	page := &Page{Switch: "Host"}
	var sides []side
	for _, trial := range trials {
		s, run := side{name: trial.Host, outcome: trial.Typical()}, runData{Host: trial.Host, Rejection: trial.Rejection}
		if trial.Rejection == "" {
			spec, err := hosts.Parse(trial.Host)
			if request.Host = (hosts.Request{Spec: spec}); err == nil {
				s.run, err = record(ctx, ask, request, s.outcome)
			}
			if err != nil {
				return nil, err
			}
			run = s.run.data(page)
			run.Verdict = verdictOf(trial.Found.Verdict)
		}
		run.Name = trial.Host
		page.Runs, sides = append(page.Runs, run), append(sides, s)
	}
	page.addForks(sides)
	return page.finish(o), nil
}

func (p *Page) finish(o render.Options) *Page {
	p.Title, p.Internals = o.Name, o.Internals
	newFolderHider(o.Config).hideInSentences(p)
	return p
}

const mostPrinted = 200

// Printed returns the first lines of each run's output, without the host's reports, numbered as why numbers them.
func (p *Page) Printed() (runs [][]string) {
	for _, run := range p.Runs {
		runs = append(runs, append([]string{}, run.printed...))
	}
	return runs
}

func (p *Page) addForks(sides []side) {
	for i, s := range sides {
		for _, other := range sides {
			p.Runs[i].Forks = append(p.Runs[i].Forks, s.forkFrom(other))
		}
	}
}

func conditionOf(outcome *engine.Outcome) string {
	const mostChoices = 4
	choices := outcome.Choices
	if len(choices) == 0 {
		return ""
	}
	text := "This order comes about when "
	if hidden := len(choices) - mostChoices; hidden > 1 {
		text, choices = text+units.Plural(hidden, "earlier choice")+" went otherwise, and ", choices[hidden:]
	}
	if text += units.Sentence(strings.Join(choices, ", and ")); outcome.Stall > 0 {
		text += " That takes a stall of about " + units.Millis(outcome.Stall) + "."
	}
	return text
}

func meaningOfFixed(v engine.Verdict) string {
	meaning := "no other order is possible"
	if v.Breach != nil {
		meaning = "no other order, short of a stall of about " + units.Millis(v.Breach.Stall)
	}
	if len(v.Assumptions) > 0 {
		meaning += ", if " + strings.Join(v.Assumptions, " and ")
	}
	if len(v.Approximate) > 0 {
		const mostLines = 8
		var numbers []string
		for _, i := range v.Approximate[:min(len(v.Approximate), mostLines)] {
			numbers = append(numbers, fmt.Sprint(i+1))
		}
		if len(v.Approximate) > mostLines {
			numbers = append(numbers, "and more")
		}
		meaning += "; made-up values show in output line " + strings.Join(numbers, ", ")
	}
	return meaning
}

func verdictOf(v engine.Verdict) verdict {
	switch v.Certainty {
	case engine.Fixed:
		return verdict{"Fixed", meaningOfFixed(v)}
	case engine.TimingDependent:
		return verdict{"Timing", "the order depends on how long the code takes"}
	case engine.Race:
		return verdict{"Race", "the order can differ from run to run"}
	}
	return verdict{"Unknown", strings.TrimSuffix(v.Reason, ".")}
}
