package engine_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
)

// kiosk is a host with one API: request(callback) calls back after 10 to 30 ms.
type kiosk struct{}

var requestCost = engine.Cost{Name: "a request", Min: 10 * time.Millisecond, Typical: 20 * time.Millisecond, Max: 30 * time.Millisecond, Outside: true}

type request struct {
	task     *engine.Task
	answered engine.Instant
	callback goja.Value
}

func (kiosk) Name() string            { return "kiosk" }
func (kiosk) Dialect() engine.Dialect { return engine.Node24 }

func (kiosk) Main(a *engine.Agent, config engine.Config) error {
	var requests []request
	if err := a.Runtime().Set("request", func(callback goja.Value) {
		requests = append(requests, request{a.Queue("io", "request callback", a.Here(), 0), a.After(a.Now(), requestCost), callback})
	}); err != nil {
		return err
	}
	crash := func(thrown goja.Value) { a.Crash(1, thrown, "") }
	run := func(task *engine.Task, body func()) {
		if thrown := a.Step(task, body); thrown != nil {
			crash(thrown)
		}
		a.RunMicrotasks(crash)
	}

	script, err := a.CompileScript(config.Entry)
	if err != nil {
		return err
	}
	a.EnterPhase("main")
	run(a.Queue("script", "the script", engine.StartOf(config.Entry), 0), script)

	a.EnterPhase("answers")
	for len(requests) > 0 {
		// Comparing instants through NotAfter is all that the search needs from a host.
		first := 0
		for i, other := range requests {
			question := engine.Question{A: requests[first].task, B: other.task, Yes: "{a} came first", No: "{b} overtook {a}"}
			if !a.NotAfter(requests[first].answered, other.answered, question) {
				first = i
			}
		}
		next := requests[first]
		requests = slices.Delete(requests, first, first+1)
		a.Sleep(next.answered)
		run(next.task, func() { a.Call(next.callback, nil) })
	}
	return nil
}

// A host of one's own gets the trace and the search from the engine.
func Example_host() {
	config := engine.Config{Detail: engine.WithSteps, Entry: engine.Source{Path: "/order.js", Text: `request(() => console.log('tea'));
request(() => console.log('cake'));
Promise.resolve().then(() => console.log('ordered'));`}}

	explorer, err := engine.NewExplorer(kiosk{}, config, func(event engine.Event) {
		if step := event.Step; step != nil {
			fmt.Printf("%d %s: %s, line %d\n", step.ID, step.Phase, step.Label, step.Place.Line)
		}
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, outcome := range explorer.Explore(engine.DefaultBounds()).Outcomes {
		fmt.Println(outcome.Output, outcome.Choices)
	}
	// Output:
	// 1 main: the script, line 1
	// 2 main: then callback, line 3
	// 3 answers: request callback, line 1
	// 4 answers: request callback, line 2
	// [ordered tea cake] []
	// [ordered cake tea] [request callback of line 2 overtook request callback of line 1]
}
