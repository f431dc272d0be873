// Package explain says why a run printed in the order that it did. It knows the language's rules, and
// asks the host for those of the loop.
package explain

import (
	"slices"
	"strings"
	"time"

	"evloop/engine"
)

// MostRecorded is how many steps, and how many lines, a Run holds.
const MostRecorded = 500_000

// Line is one line of a run's output.
type Line struct {
	// Number counts from 1.
	Number int
	Text   string
	// Step is the one that ended the line or, if none did, the last that added to it.
	Step int
	// Unfinished means that no step ended the line.
	Unfinished bool
}

// Run is a recorded run. Give it every event of a trace at engine.WithQueues, and then call End.
type Run struct {
	Steps []engine.Step
	Lines []Line
	// Cut means that the run went on beyond MostRecorded.
	Cut bool
	// Missing is the host's first uncaught complaint of a name that it does not have, such as "process is not defined".
	Missing string
	// MissingIn is the step that was running then, or had run last.
	MissingIn int

	rules   engine.Rules
	dialect engine.Dialect
	// due has an entry for each timer that was set, by its task.
	due        map[int]time.Duration
	unfinished map[engine.Stream]Line
	// rivals holds, for each step, the next step of its agent's that was waiting when it ran, or 0.
	rivals []int
}

// Event records one event.
func (r *Run) Event(event engine.Event) {
	switch {
	case r.Cut:
	case event.Step != nil && len(r.Steps) == MostRecorded:
		r.Cut = true
	case event.Step != nil:
		r.Steps = append(r.Steps, *event.Step)
	case event.Queued != nil && event.Queued.Due != 0:
		if r.due == nil {
			r.due = map[int]time.Duration{}
		}
		r.due[event.Queued.ID] = event.Queued.Due
	case event.Dropped != 0:
		delete(r.due, event.Dropped)
	case event.Output != nil && event.Output.Report:
		if r.Missing == "" {
			r.Missing, r.MissingIn = missingName(event.Output.Text), event.Output.Step
		}
	case event.Output != nil:
		r.write(event.Output)
	}
}

func (r *Run) write(output *engine.Output) {
	for chunk := range strings.Lines(output.Text) {
		text, ended := strings.CutSuffix(chunk, "\n")
		line := Line{Text: r.unfinished[output.Stream].Text + text, Step: output.Step}
		if ended {
			delete(r.unfinished, output.Stream)
			r.addLine(line)
			continue
		}
		if r.unfinished == nil {
			r.unfinished = map[engine.Stream]Line{}
		}
		r.unfinished[output.Stream] = line
	}
}

func (r *Run) addLine(line Line) {
	if r.Cut = r.Cut || len(r.Lines) == MostRecorded; !r.Cut {
		line.Number = len(r.Lines) + 1
		r.Lines = append(r.Lines, line)
	}
}

// End closes the recording of a run on host.
func (r *Run) End(host engine.Host) {
	r.rules, _ = host.(engine.Rules)
	r.dialect = host.Dialect()
	for _, stream := range []engine.Stream{engine.Stdout, engine.Stderr} {
		if line, ok := r.unfinished[stream]; ok {
			line.Unfinished = true
			r.addLine(line)
		}
	}
	r.unfinished = nil

	r.rivals = make([]int, len(r.Steps))
	laterOf := map[string][]engine.Step{}
	for i, step := range slices.Backward(r.Steps) {
		if goesOn(step) {
			continue
		}
		later := laterOf[step.Agent]
		for len(later) > 0 && later[len(later)-1].QueuedBy >= step.ID {
			later = later[:len(later)-1]
		}
		if len(later) > 0 {
			r.rivals[i] = later[len(later)-1].ID
		}
		laterOf[step.Agent] = append(later, step)
	}
}

// Output returns the text of the lines.
func (r *Run) Output() []string {
	texts := make([]string, len(r.Lines))
	for i, line := range r.Lines {
		texts[i] = line.Text
	}
	return texts
}

// step returns the zero Step for an ID of 0.
func (r *Run) step(id int) engine.Step {
	if id < 1 || id > len(r.Steps) {
		return engine.Step{}
	}
	return r.Steps[id-1]
}

// chain returns a step and its causes, oldest first.
func (r *Run) chain(id int) (steps []engine.Step) {
	for step := r.step(id); step.ID != 0; step = r.step(step.QueuedBy) {
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return steps
}
