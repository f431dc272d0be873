package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
)

// threadsHost has no loop. Each agent runs one script, with spawn(code), stop(id), work(least, most) and join().
type threadsHost struct{}

func (threadsHost) Name() string            { return "threads" }
func (threadsHost) Dialect() engine.Dialect { return engine.Node24 }

func (threadsHost) Main(main *engine.Agent, config engine.Config) error {
	var children []*engine.Agent
	var ends []engine.Instant
	var run func(a *engine.Agent, source engine.Source, task *engine.Task)
	run = func(a *engine.Agent, source engine.Source, task *engine.Task) {
		set := func(name string, function any) { _ = a.Runtime().Set(name, function) }
		set("work", func(leastMs, mostMs int) {
			least, most := time.Duration(leastMs)*time.Millisecond, time.Duration(mostMs)*time.Millisecond
			a.Spend(engine.Cost{Min: least, Typical: least, Max: most})
		})
		set("spawn", func(code string) int {
			name := fmt.Sprint("child ", len(children))
			script := engine.Source{Path: "/snippets/" + name, Text: code}
			var first *engine.Task
			child := a.Spawn(engine.Child{Name: name, Start: a.Now(), Main: func(child *engine.Agent) {
				run(child, script, first)
				ends = append(ends, child.Now())
				main.Wake()
			}})
			first, children = child.Queue("script", name, a.Here(), 0), append(children, child)
			return len(children) - 1
		})
		set("stop", func(id int) { a.Stop(children[id]) })
		set("join", func() {
			for len(ends) < len(children) {
				if !a.Wait("its children") {
					a.Hang()
				}
			}
			for _, end := range ends {
				a.Sleep(end)
			}
		})
		set("block", func(goja.FunctionCall) goja.Value {
			for a.Wait("nobody") {
				continue
			}
			return nil
		})
		body, _ := a.CompileScript(source)
		a.Step(task, body)
	}
	run(main, config.Entry, main.Queue("script", "main", engine.StartOf(config.Entry), 0))
	return nil
}

func TestAgentsPrintInEveryOrderThatTheirCostsAllow(t *testing.T) {
	for code, want := range map[string][]string{
		`spawn("work(10, 20); console.log('a')"); spawn("work(50, 60); console.log('b')"); join(); console.log('c')`: {"a b c"},
		`spawn("work(10, 55); console.log('a')"); spawn("work(50, 60); console.log('b')"); join(); console.log('c')`: {"a b c", "b a c"},
		`spawn("work(10, 30); console.log('a')"); work(20, 20); console.log('b')`:                                    {"a b", "b"},
		`const id = spawn("work(10, 30); console.log('a')"); work(20, 20); stop(id); work(50, 50); console.log('b')`: {"a b", "b"},
		`const id = spawn("for (;;);"); work(0, 0); stop(id); console.log('stopped')`:                                {"stopped"},
		`for (const n of 'abc') spawn("work(10, 30); console.log('" + n + "')"); join()`:                             {"a b c", "a c b", "b a c", "b c a", "c a b", "c b a"},
	} {
		found := explorer(t, threadsHost{}, snippet(code)).Explore(engine.Bounds{})
		if got := orders(found.Outcomes...); !found.Complete || !slices.Equal(got, want) {
			t.Errorf("%s\ngives %q %s, want %q", code, got, found.Reason, want)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 3 {
			if seen := orders(engine.RunAtRandom(threadsHost{}, snippet(code), 0, random))[0]; !slices.Contains(want, seen) {
				t.Errorf("%s\ncan print %q", code, seen)
			}
		}
	}
}

func traceOfThreads(t *testing.T, config engine.Config) (rows []string, result engine.Result) {
	t.Helper()
	config.Detail = engine.WithSteps
	result, err := engine.Run(threadsHost{}, config, func(e engine.Event) {
		if e.Step != nil {
			rows = append(rows, fmt.Sprintf("#%d %s, by #%d", e.Step.ID, e.Step.Label, e.Step.QueuedBy))
		} else {
			rows = append(rows, fmt.Sprintf("#%d prints %s", e.Output.Step, strings.TrimSpace(e.Output.Text)))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return rows, result
}

func TestTheTraceOfSeveralAgentsIsInOrderOfTime(t *testing.T) {
	got, result := traceOfThreads(t, snippet(`
		spawn("work(30, 30); spawn('work(1, 1)')");
		work(10, 10);
		spawn("console.log('early')");
		join();
		console.log('late');`))
	want := []string{"#1 main, by #0", "#2 child 0, by #1", "#3 child 1, by #1", "#3 prints early", "#4 child 2, by #2", "#5 main goes on, by #1", "#5 prints late"}
	if !slices.Equal(got, want) || result.Steps != 5 {
		t.Errorf("got %q in %d steps\nwant %q", got, result.Steps, want)
	}
}

func TestAgentsThatWaitForGoodAreNamed(t *testing.T) {
	config := snippet(`spawn("block()"); join()`)
	_, result := traceOfThreads(t, config)
	if result.Status != engine.Limit || !strings.Contains(result.Cause, "main waits for its children; child 0 waits for nobody") {
		t.Errorf("got %s: %s", result.Status, result.Cause)
	}
	config.Until = time.Second
	if _, result = traceOfThreads(t, config); result.Status != engine.Stopped || result.Time != time.Second {
		t.Errorf("under Until, got %s at %v", result.Status, result.Time)
	}
}

func TestUntilWaitsForTheAgentsThatAreBehind(t *testing.T) {
	config := snippet(`spawn("work(50, 50); console.log('in time'); work(100, 100); console.log('too late')"); work(500, 500)`)
	config.Until = 100 * time.Millisecond
	got, result := traceOfThreads(t, config)
	if want := []string{"#1 main, by #0", "#2 child 0, by #1", "#2 prints in time"}; !slices.Equal(got, want) || result.Status != engine.Stopped {
		t.Errorf("got %q and %s, want %q", got, result.Status, want)
	}
}

func TestOutputAfterALongLoopFollowsWhatOtherAgentsDidMeanwhile(t *testing.T) {
	got, _ := traceOfThreads(t, snippet(`
		spawn("work(5, 5); spawn('')");
		work(1, 1);
		for (let i = 0; i < 1e7; i++);
		console.log('counted');`))
	want := []string{"#1 main, by #0", "#2 child 0, by #1", "#3 child 1, by #2", "#4 main goes on, by #1", "#4 prints counted"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
