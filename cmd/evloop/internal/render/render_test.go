package render

import (
	"strings"
	"testing"
	"time"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/engine"
)

// madeRun feeds made-up events to a renderer.
type madeRun struct {
	Renderer
	out   *strings.Builder
	steps int
	clock time.Duration
}

func begin(format func(Options) Renderer, o Options) *madeRun {
	out := &strings.Builder{}
	o.Stdout, o.Stderr, o.Name, o.Entry = out, out, "quiz.js", "quiz.js"
	o.Screen.Width = max(o.Screen.Width, 80)
	r := &madeRun{Renderer: format(o), out: out}
	r.Start(hosts.Choice{Spec: hosts.Spec{Name: "node-cjs", Version: "24"}, Reason: "--host"})
	return r
}

// step starts a step that prints lines.
func (r *madeRun) step(label string, lines ...string) {
	r.steps++
	r.Event(engine.Event{Step: &engine.Step{
		ID: r.steps, Agent: "main", Time: r.clock, Phase: "main", Queue: "microtask",
		Label: label, Place: engine.Place{File: "quiz.js", Line: 7}, QueuedBy: r.steps - 1,
	}})
	for _, line := range lines {
		r.write(engine.Stdout, line+"\n")
	}
}

func (r *madeRun) write(stream engine.Stream, text string) {
	r.Event(engine.Event{Output: &engine.Output{Step: r.steps, Stream: stream, Text: text}})
}

func (r *madeRun) report(text string) {
	r.Event(engine.Event{Output: &engine.Output{Step: r.steps, Stream: engine.Stderr, Text: text, Report: true}})
}

func (r *madeRun) end(tb testing.TB, status engine.Status) string {
	tb.Helper()
	r.End(engine.Result{Status: status, Steps: r.steps, Time: r.clock})
	if err := r.Conclude(engine.Verdict{Certainty: engine.Fixed}); err != nil {
		tb.Fatal(err)
	}
	return r.out.String()
}

// wantInOrder checks that text holds the parts, one after another.
func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, clip(text, 5000))
		}
	}
}

func TestPlainKeepsBytesAndOrder(t *testing.T) {
	r := begin(Plain, Options{})
	r.step("f")
	r.write(engine.Stdout, "a")
	r.write(engine.Stderr, "\x1b[1m\xff\n")
	r.write(engine.Stdout, "b")
	r.report("dump\n")
	if got, want := r.end(t, engine.Crashed), "a\x1b[1m\xff\nbdump\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkStep(b *testing.B) {
	for name, format := range map[string]func(Options) Renderer{"trace": Trace, "json": JSON} {
		b.Run(name, func(b *testing.B) {
			r := begin(format, Options{})
			for b.Loop() {
				r.step("load() resumes after await", "tick 1")
				r.out.Reset()
			}
		})
	}
}
