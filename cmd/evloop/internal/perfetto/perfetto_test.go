package perfetto

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/render"
	"evloop/engine"
	"evloop/hostnode"
)

type span struct {
	event
	end    float64
	parent string
}

// read runs a snippet, and fails unless every track is in order of time with its spans nested.
func read(t *testing.T, snippet string, timing engine.Timing) (events []event, spans []span) {
	t.Helper()
	host, err := hostnode.New(hostnode.CommonJS, 24)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	r := Renderer(render.Options{Stdout: &out, Name: "main.js"})
	r.Start(hosts.Choice{})
	result, err := engine.Run(host, engine.Config{Entry: engine.Source{Path: "/main.js", Text: snippet}, Detail: r.Detail(), Timing: timing}, r.Event)
	if err != nil {
		t.Fatal(err)
	}
	r.End(result)
	var file struct{ TraceEvents []event }
	if err := r.Conclude(engine.Verdict{}); err != nil {
		t.Fatal(err)
	} else if err := json.Unmarshal(out.Bytes(), &file); err != nil {
		t.Fatal(err)
	}

	open, now := map[int][]span{}, map[int]float64{}
	for _, e := range file.TraceEvents {
		if e.Type != spanBegin && e.Type != spanEnd {
			continue
		}
		if e.Time < now[e.Thread] {
			t.Errorf("%+v goes back in time", e)
		}
		now[e.Thread] = e.Time
		stack := open[e.Thread]
		if e.Type == spanBegin {
			open[e.Thread] = append(stack, span{event: e})
			continue
		}
		ended := stack[len(stack)-1]
		if ended.end, open[e.Thread] = e.Time, stack[:len(stack)-1]; len(stack) > 1 {
			ended.parent = stack[len(stack)-2].Name
		}
		spans = append(spans, ended)
	}
	for thread, stack := range open {
		if len(stack) > 0 {
			t.Errorf("thread %d leaves %v open", thread, stack)
		}
	}
	return file.TraceEvents, spans
}

func stepOf(spans []span, id int) span {
	return spans[slices.IndexFunc(spans, func(s span) bool { return s.Args.Step == id })]
}

func TestAStepIsAsWideAsItRunsWithinItsPhase(t *testing.T) {
	_, spans := read(t, "setTimeout(() => { const end = Date.now() + 50; while (Date.now() < end); process.exit() }, 100)", engine.Typical)
	script, timer := stepOf(spans, 1), stepOf(spans, 2)
	if script.parent != "main" || script.end > 10_000 {
		t.Errorf("the script is %+v", script)
	}
	if width := timer.end - timer.Time; timer.parent != "timers" || timer.Time < 100_000 || width < 49_000 || width > 52_000 {
		t.Errorf("the timer is %+v", timer)
	}
}

func TestAnArrowLeadsToEachStepFromTheOneThatQueuedIt(t *testing.T) {
	const snippet = `const { Worker } = require('worker_threads');
new Worker("require('worker_threads').parentPort.postMessage(1)", { eval: true }).on('message', async (n) => console.log(await n));`
	for _, timing := range []engine.Timing{engine.Typical, engine.Ideal} {
		events, spans := read(t, snippet, timing)
		var threads []string
		arrows, crossing := 0, 0
		for _, e := range events {
			if e.Name == "thread_name" {
				threads = append(threads, e.Args.Name)
			}
			if e.Type != flowStart && e.Type != flowEnd {
				continue
			}
			within := stepOf(spans, e.ID)
			if e.Type == flowStart {
				if arrows++; e.Thread != within.Thread {
					crossing++
				}
				within = stepOf(spans, within.Args.QueuedBy)
			}
			if e.Thread != within.Thread || e.Time <= within.Time || e.Time >= within.end {
				t.Errorf("%+v is outside %+v", e, within)
			}
		}
		caused := slices.DeleteFunc(spans, func(s span) bool { return s.Args.QueuedBy == 0 })
		if !slices.Equal(threads, []string{"main", "worker 1"}) || arrows != len(caused) || crossing < 2 {
			t.Errorf("threads %q; %d arrows for %d steps, %d between threads", threads, arrows, len(caused), crossing)
		}
	}
}
