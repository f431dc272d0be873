package engine

import (
	"slices"

	"evloop/engine/internal/promise"
)

// Diagnosis is something that held a loop up, or kept it from ending. Only a run that records steps looks for any.
type Diagnosis struct {
	// Kind is "blocking", "starvation", "kept-alive" or "deadlock".
	Kind string `json:"kind"`
	// Text is one sentence, without a capital or a full stop.
	Text   string   `json:"text"`
	Agents []string `json:"agents"`
	// Steps and Places name the cause first, and then what suffered from it.
	Steps  []int   `json:"steps"`
	Places []Place `json:"places"`
}

// mostFindings bounds the memory of a run in which ever new lines block.
const mostFindings = 10

// findings is what a run has gathered towards its diagnoses.
type findings struct {
	holdUps []*holdUp
	// atEnd are those that the run's last moment gave.
	atEnd []Diagnosis
	// hung says that every agent waits, and unstarted is the task that the limit on steps kept from running.
	hung      bool
	unstarted *Task
}

// examineEnd looks at each agent as the run ends.
func (r *run) examineEnd(status Status) {
	if r.config.Detail < WithSteps {
		return
	}
	cutShort := status == Stopped || status == Limit
	var turning []*agent
	for _, a := range r.live {
		if a.stopped || a.promises == nil {
			continue
		}
		if stuck := a.watch.finish(status); cutShort && !stuck {
			turning = append(turning, a)
		}
	}
	if r.findings.hung && !slices.ContainsFunc(r.live, func(a *agent) bool { return a.watch.endless != nil }) {
		r.findDeadlock()
	}
	r.findHolders(turning)
}

// diagnoses words the findings, once the steps have their last numbers.
func (r *run) diagnoses() (list []Diagnosis) {
	for _, h := range r.findings.holdUps {
		if d, ok := h.diagnose(r); ok {
			list = append(list, d)
		}
	}
	for _, d := range r.findings.atEnd {
		steps := d.Steps
		d.Steps = nil
		for _, id := range steps {
			d.addStep(r.shownStep(id))
		}
		list = append(list, d)
	}
	return list
}

// shownStep returns a step's number in the trace, or 0 if an agent ran it ahead of its own end.
func (r *run) shownStep(id int) int {
	if r.merger == nil || id <= r.merger.base {
		return id
	}
	return r.merger.shownID(id)
}

func (d *Diagnosis) addStep(id int) {
	if id != 0 && !slices.Contains(d.Steps, id) {
		d.Steps = append(d.Steps, id)
	}
}

func (d *Diagnosis) addPlace(r *run, at line) {
	if place := r.place(at.origin()); at.number != 0 && !slices.Contains(d.Places, place) {
		d.Places = append(d.Places, place)
	}
}

// line is an origin without the values that it would keep in memory.
type line struct {
	file   string
	number int
}

func lineOf(origin promise.Origin) line { return line{origin.File, origin.Line} }

func (l line) origin() promise.Origin { return promise.Origin{File: l.file, Line: l.number} }

// subject is something of the snippet's, such as "the loop" of line 3.
type subject struct {
	noun string
	line
}

func (r *run) describeSubject(s subject) string { return s.noun + " of " + r.describeLine(s.origin()) }

var queueNouns = map[string]string{
	"nextTick": "the tick", microtaskQueue: "the microtask", "timer": "the timer", "immediate": "the immediate",
	"io": "the I/O callback", "message": "the message handler", "close": "the close callback", "script": "the script",
	"animation-frame": "the animation frame", "idle": "the idle callback",
}

func (t *Task) subject() subject {
	noun, known := queueNouns[t.queue]
	if !known {
		noun = "the " + t.queue + " task"
	}
	return subject{noun, lineOf(t.origin)}
}

// isDrained reports whether a task runs before the loop gets its turn again.
func (t *Task) isDrained() bool { return t.queue == microtaskQueue || t.queue == "nextTick" }
