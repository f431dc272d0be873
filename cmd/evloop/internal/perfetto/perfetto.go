// Package perfetto writes a run as Chrome's trace events, which ui.perfetto.dev and chrome://tracing open.
// It streams, and keeps only where each step began.
package perfetto

import (
	"bufio"
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/render"
	"evloop/engine"
)

// Renderer returns the renderer of the format.
func Renderer(options render.Options) render.Renderer {
	return &renderer{out: bufio.NewWriter(options.Stdout), name: options.Name, byAgent: map[string]*track{}}
}

type renderer struct {
	out        *bufio.Writer
	name, host string
	written    bool
	err        error

	tracks  []*track
	byAgent map[string]*track
	// starts has an entry for each step, in order.
	starts []point
	result engine.Result
}

// point is a moment on a track.
type point struct {
	thread int
	at     time.Duration
}

func (*renderer) Detail() engine.Detail { return engine.WithStacks }

func (r *renderer) Start(host hosts.Choice) {
	r.host = host.Spec.String()
	r.out.WriteString(`{"displayTimeUnit":"ms","traceEvents":[`)
	r.write(event{Type: metadata, Name: "process_name", Args: args{Name: r.name + " on " + r.host}})
}

func (r *renderer) Event(e engine.Event) {
	switch {
	case e.Step != nil:
		r.begin(e.Step)
	case e.Returned:
		r.endStep(r.track(e.Stack.Agent), e.Stack.Time)
	case e.Output != nil:
		r.mark(e.Stack, string(e.Output.Stream), strings.TrimSuffix(e.Output.Text, "\n"))
	case e.Effect != nil && e.Effect.Kind == engine.Paint:
		t := r.track(e.Stack.Agent)
		if t.running == 0 {
			r.endPhase(t)
		}
		r.mark(&engine.Stack{Agent: e.Stack.Agent, Time: e.Effect.Time}, string(engine.Paint), e.Effect.Text)
	case e.Effect != nil:
		r.mark(e.Stack, string(e.Effect.Kind), e.Effect.Text)
	}
}

func (r *renderer) Flush() error { return cmp.Or(r.err, r.out.Flush()) }

// End closes the spans of the steps in which the run ended.
func (r *renderer) End(result engine.Result) {
	r.result = result
	for _, t := range r.tracks {
		for t.running > 0 {
			r.endStep(t, result.Time)
		}
		r.endPhase(t)
	}
}

func (r *renderer) Conclude(verdict engine.Verdict) error {
	r.out.WriteString("\n],\"metadata\":")
	r.encode(summary{
		Host: r.host, Status: r.result.Status, Exit: r.result.Exit, Cause: r.result.Cause,
		Verdict: verdict.Certainty, Schedule: r.result.Schedule,
	})
	r.out.WriteString("}\n")
	return r.Flush()
}

func (r *renderer) write(e event) {
	if r.written {
		r.out.WriteByte(',')
	}
	r.written, e.Process = true, 1
	r.out.WriteByte('\n')
	r.encode(e)
}

func (r *renderer) encode(value any) {
	text, err := json.Marshal(value)
	r.err = cmp.Or(r.err, err)
	r.out.WriteString(string(render.InertJSON(text)))
}
