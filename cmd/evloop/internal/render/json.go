package render

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// Schema is the version of every JSON format.
const Schema = 1

// jsonQueueFront bounds the tasks listed for a queue, without which the size would be quadratic.
const jsonQueueFront = 100

type jsonStep struct {
	ID       int             `json:"id"`
	Agent    string          `json:"agent"`
	Time     float64         `json:"time_ms"`
	Phase    string          `json:"phase"`
	Queue    string          `json:"queue"`
	Label    string          `json:"label"`
	File     string          `json:"file"`
	Line     int             `json:"line"`
	QueuedBy *int            `json:"queued_by"`
	Internal bool            `json:"internal,omitzero"`
	Package  string          `json:"package,omitzero"`
	Output   json.RawMessage `json:"output,omitzero"`
	Effects  json.RawMessage `json:"effects,omitzero"`
	Queues   []jsonQueue     `json:"queues,omitzero"`
}

type jsonEffect struct {
	Kind engine.EffectKind `json:"kind"`
	Time float64           `json:"time_ms,omitzero"`
	Text string            `json:"text"`
}

func jsonStepOf(s engine.Step) jsonStep {
	step := jsonStep{
		ID: s.ID, Agent: s.Agent, Time: units.Milliseconds(s.Time), Phase: s.Phase, Queue: s.Queue,
		Label: s.Label, File: s.Place.File, Line: s.Place.Line, Internal: s.Internal, Package: s.Package,
	}
	if s.QueuedBy != 0 {
		step.QueuedBy = &s.QueuedBy
	}
	return step
}

type jsonQueue struct {
	Agent string     `json:"agent"`
	Queue string     `json:"queue"`
	Size  int        `json:"size"`
	Tasks []jsonTask `json:"tasks"`
}

type jsonTask struct {
	Label string  `json:"label"`
	File  string  `json:"file"`
	Line  int     `json:"line"`
	Due   float64 `json:"due_ms,omitzero"`
}

// jsonRun writes each step as it ends, and after the steps whatever is known only at the end.
type jsonRun struct {
	options Options
	out     *bufio.Writer
	encoder jsonEncoder
	queues  queues

	step      *engine.Step
	separator string
	own       ownOutcome

	stepEffects                          jsonLines
	stdout, stderr, output, stepOutput   jsonLines
	streamLines, consoleLines, stepLines lineSplitter
}

// JSON writes a run as one JSON object.
func JSON(o Options) Renderer {
	j := &jsonRun{options: o, out: bufio.NewWriterSize(o.Stdout, 64<<10)}
	j.streamLines.emit = func(stream engine.Stream, line string) {
		if stream == engine.Stderr {
			j.stderr.add(j.encoder.encode(line))
		} else {
			j.stdout.add(j.encoder.encode(line))
		}
	}
	j.consoleLines.emit = func(_ engine.Stream, line string) { j.output.add(j.encoder.encode(line)) }
	j.stepLines.emit = func(_ engine.Stream, line string) { j.stepOutput.add(j.encoder.encode(line)) }
	return listingQueues(o, j, &j.queues)
}

func (j *jsonRun) Detail() engine.Detail { return j.options.stepDetail() }

func (j *jsonRun) Start(host hosts.Choice) {
	j.options.host = host.Spec
	_, _ = fmt.Fprintf(j.out, "{\n  \"schema\": %d", Schema)
	j.field("host", j.encoder.encode(host.Spec.String()))
	j.field("steps", []byte("["))
}

func (j *jsonRun) Event(event engine.Event) {
	switch {
	case event.Step != nil:
		j.endStep()
		j.step = event.Step
	case event.Effect != nil:
		j.stepEffects.add(j.encoder.encode(jsonEffect{event.Effect.Kind, units.Milliseconds(event.Effect.Time), event.Effect.Text}))
	case event.Output != nil:
		j.streamLines.write(event.Output)
		j.own.write(event.Output)
		if !event.Output.Report {
			j.consoleLines.write(event.Output)
			j.stepLines.write(event.Output)
		}
	}
}

func (j *jsonRun) endStep() {
	s := j.step
	if s == nil {
		return
	}
	j.stepLines.flush()
	step := jsonStepOf(*s)
	step.Output = j.stepOutput.take()
	if len(j.stepEffects) > 0 {
		step.Effects = j.stepEffects.take()
	}
	if j.options.Queues {
		step.Queues = jsonQueues(j.queues.snapshot(jsonQueueFront))
	}
	_, _ = j.out.WriteString(j.separator)
	_, _ = j.out.WriteString("\n    ")
	_, _ = j.out.Write(j.encoder.encode(&step))
	j.separator = ","
}

func (j *jsonRun) Flush() error { return j.out.Flush() }

func (j *jsonRun) End(result engine.Result) {
	j.own.result = result
	j.endStep()
	j.streamLines.flush()
	j.consoleLines.flush()
	notes := []string{}
	if !result.Status.IsAnswer() {
		notes = append(notes, result.Cause)
	}
	_, _ = j.out.WriteString("\n  ]")
	j.field("status", j.encoder.encode(result.Status))
	j.field("exit", j.encoder.encode(result.Exit))
	j.field("cause", j.encoder.encode(result.Cause))
	if result.IsEndless {
		j.field("endless", j.encoder.encode(true))
	}
	j.field("stdout", j.stdout.take())
	j.field("stderr", j.stderr.take())
	j.field("output", j.output.take())
	j.field("schedule", j.encoder.encode(result.Schedule))
	j.field("notes", j.encoder.encode(append(notes, result.Notes...)))
	j.field("diagnoses", j.encoder.encode(jsonDiagnoses(result.Diagnoses)))
}

func (j *jsonRun) Conclude(v engine.Verdict) error {
	j.field("verdict", j.encoder.encode(v.Certainty))
	j.field("reason", j.encoder.encode(v.Reason))
	j.field("assumptions", j.encoder.encode(neverNull(v.Assumptions)))
	j.field("approximate", j.encoder.encode(len(v.Approximate) > 0))
	j.field("approximate_lines", j.encoder.encode(neverNull(v.Approximate)))
	own := j.own.against(v)
	describe := func(name string, outcome *engine.Outcome) {
		if outcome != nil {
			j.field(name, j.encoder.encode(j.options.jsonOutcome(outcome, own)))
		}
	}
	describe("other", v.Other)
	describe("textbook", v.Textbook)
	describe("breach", v.Breach)
	_, _ = j.out.WriteString("\n}\n")
	return j.Flush()
}

func (j *jsonRun) field(name string, value []byte) {
	_, _ = fmt.Fprintf(j.out, ",\n  %q: ", name)
	_, _ = j.out.Write(value)
}

func jsonQueues(states []queueState) []jsonQueue {
	list := make([]jsonQueue, len(states))
	for i, state := range states {
		list[i] = jsonQueue{Agent: state.agent, Queue: state.name, Size: state.size}
		for _, w := range state.front {
			list[i].Tasks = append(list[i].Tasks, jsonTask{w.Label, w.Place.File, w.Place.Line, units.Milliseconds(w.Due)})
		}
	}
	return list
}

type jsonDiagnosis struct {
	Kind   string         `json:"kind"`
	Text   string         `json:"text"`
	Agents []string       `json:"agents"`
	Steps  []int          `json:"steps"`
	Lines  []engine.Place `json:"lines"`
}

func jsonDiagnoses(diagnoses []engine.Diagnosis) []jsonDiagnosis {
	list := make([]jsonDiagnosis, len(diagnoses))
	for i, d := range diagnoses {
		list[i] = jsonDiagnosis{d.Kind, d.Text, d.Agents, append([]int{}, d.Steps...), append([]engine.Place{}, d.Places...)}
	}
	return list
}

// jsonLines is an array that is held encoded, which takes far less memory than a slice of short strings.
type jsonLines []byte

func (l *jsonLines) add(encoded []byte) {
	*l = append(append(*l, ','), encoded...)
}

// take returns the array, which is valid until the next add, and empties it.
func (l *jsonLines) take() json.RawMessage {
	if len(*l) == 0 {
		return json.RawMessage("[]")
	}
	array := append(*l, ']')
	array[0] = '['
	*l = array[:0]
	return json.RawMessage(array)
}

// jsonEncoder is json.Marshal with one buffer and without the escapes for HTML.
type jsonEncoder struct {
	buffer  bytes.Buffer
	encoder *json.Encoder
}

// encode returns bytes that are valid until the next call.
func (e *jsonEncoder) encode(value any) []byte {
	if e.encoder == nil {
		e.encoder = json.NewEncoder(&e.buffer)
		e.encoder.SetEscapeHTML(false)
	}
	e.buffer.Reset()
	if err := e.encoder.Encode(value); err != nil {
		panic(err) // Only strings, finite numbers and structs of them come here.
	}
	return InertJSON(bytes.TrimSuffix(e.buffer.Bytes(), []byte("\n")))
}
