package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"evloop/engine"
	"evloop/hostbrowser"
	"evloop/scripts/racy"
)

// checkReductions holds a complete search to the same one on a host that merges no branches. It returns how many
// schedules the reductions saved.
func checkReductions(t *testing.T, c racyCase) (saved int) {
	t.Helper()
	c.bounds.MaxSchedules = unreducedSchedules
	unreduced := engine.ExploreUnreduced(c.host, c.config, c.bounds)
	got, want := c.found.Outcomes, unreduced.Outcomes
	if c.found.Reason != c.found.Doubt || unreduced.Reason != unreduced.Doubt {
		t.Fatalf("only complete searches can be compared: %q with reductions, %q without", c.found.Reason, unreduced.Reason)
	}
	if len(got) != len(want) || !listsAll(got, want) || !listsAll(want, got) {
		t.Fatalf("with reductions %q\nwithout %q", orders(got...), orders(want...))
	}
	return unreduced.Schedules - c.found.Schedules
}

const unreducedSchedules = 20_000

func listsAll(list, others []engine.Outcome) bool {
	return !slices.ContainsFunc(others, func(other engine.Outcome) bool { return !racy.Lists(list, other.Output) })
}

func TestReductionsChangeNoOutcome(t *testing.T) {
	forRacyPrograms(t, 4, 2, func(t *testing.T, c racyCase) { checkReductions(t, c) })
}

func browserCase(t *testing.T, version, text string) racyCase {
	t.Helper()
	host := browserHost(t, version)
	const prelude = "const log = console.log, start = (code) => new Worker(URL.createObjectURL(new Blob([code])));\n"
	c := racyCase{host: host, config: snippet(prelude + text), bounds: engine.Bounds{Jitter: time.Millisecond}}
	c.found = explorer(t, host, c.config).Explore(c.bounds)
	return c
}

// Each program is named for the reduction that it sets off, which is why it must be cheaper with them.
func TestEachBrowserReductionChangesNoOutcome(t *testing.T) {
	for name, row := range map[string]struct{ version, text string }{
		"a task that nothing notices goes first":          {"", `Promise.reject(1); scheduler.postTask(() => log('a'), { priority: 'background' })`},
		"a task that nothing notices is no option":        {"", `Promise.reject(1); setTimeout(log, 0, 'timer'); postMessage(''); onmessage = () => log('message')`},
		"a timer with no rival needs no place in a batch": {"firefox", `setTimeout(log, 1, 'a'); setTimeout(log, 2, 'b'); setTimeout(log, 3, 'c')`},
		"a batch with no rival may take any time":         {"firefox", `setTimeout(() => { for (let i = 0; i < 1e6; i++); }); setTimeout(log, 0, 'b')`},
		"a large change is rendered at once within a chain of tasks": {"chromium", `let n = 0;
(function next() { document.body.innerHTML = '<p>text</p>'.repeat(500); n++ < 2 ? setTimeout(next) : log('end') })()`},
		"a loop that expects no message does not wait": {"chromium", `start('postMessage(1); setTimeout(close, 1)').onmessage = ({ data }) => log(data);
const spin = (n) => n && setTimeout(spin, 4, n - 1); spin(2)`},
		"a page runs ahead of a worker that it does not hear": {"chromium", `const { port1, port2 } = new MessageChannel();
start('onmessage = ({ ports }) => { postMessage(0); ports[0].postMessage(1) }').postMessage('', [port2]);
port1.onmessage = ({ data }) => log(data); setTimeout(log, 10, 'timer')`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if saved := checkReductions(t, browserCase(t, row.version, row.text)); saved <= 0 {
				t.Errorf("the reductions saved %d schedules, so this shows nothing of them", saved)
			}
		})
	}
}

func TestBrowserReductionsChangeNoOutcomeTogether(t *testing.T) {
	t.Parallel()
	sources := []string{
		"setTimeout(%s)", "setTimeout(%s, 2)", "setTimeout(%s, 5)", "requestAnimationFrame(%s)", "scheduler.postTask(%s)", "queueMicrotask(%s)",
		"{ const c = new MessageChannel(); c.port1.onmessage = %s; c.port2.postMessage(0) }",
		"addEventListener('message', %s, { once: true }); postMessage(0)", "Promise.reject(); queueMicrotask(%s)",
		"document.body.append('x'); setTimeout(%s, 1)",
	}
	for seed := range *racyPrograms {
		random, names := rand.New(rand.NewPCG(seed, 3)), 0
		var task func(depth int) string
		task = func(depth int) string {
			names++
			body := fmt.Sprintf("log(%d);", names)
			if depth > 0 {
				body += task(depth - 1)
			}
			return fmt.Sprintf(sources[random.IntN(len(sources))], "() => { "+body+" }") + ";\n"
		}
		version, text := append(hostbrowser.Versions(), "")[seed%3], task(1)+task(0)+task(random.IntN(2))
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			t.Logf("browser@%s:\n%s", version, text)
			checkReductions(t, browserCase(t, version, text))
		})
	}
}

// The response overtakes the read only if each of its requests, and each waking of the loop for one, is at its slowest.
func TestAForecastLetsAChainBeAsSlowAsWithoutOne(t *testing.T) {
	t.Parallel()
	c := racyCase{host: nodeHost(t, 22), bounds: engine.Bounds{Jitter: 2 * time.Millisecond}, config: snippet(`setTimeout(console.log, 100, 'timer');
fetch('https://example.com').then(() => console.log('response'));
require('fs').promises.readFile(__filename).then(() => console.log('read'));`)}
	c.found = explorer(t, c.host, c.config).Explore(c.bounds)
	checkReductions(t, c)
}

func TestAForecastEndsWhenACallbackOpensAHandle(t *testing.T) {
	t.Parallel()
	c := racyCase{host: nodeHost(t, 24), config: snippet(`const fs = require('fs');
fs.stat(__filename, () => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => { console.log('message'); port1.close(); };
  port2.postMessage(0);
});
fs.readFile(__filename, () => console.log('read'));`)}
	c.found = explorer(t, c.host, c.config).Explore(c.bounds)
	if checkReductions(t, c); len(c.found.Outcomes) != 2 {
		t.Errorf("got %q, want both orders", orders(c.found.Outcomes...))
	}
}

func TestLooseRunsKeepAMessageThatGetsThroughAClose(t *testing.T) {
	t.Parallel()
	c := compareSearches(nodeHost(t, 24), `const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => { console.log(data); port1.close(); };
port2.postMessage('first');
setTimeout(() => port2.postMessage('second'));`, 0)
	if c.fault != "" || !c.isCompared || c.isFixed {
		t.Errorf("%+v", c)
	}
}

func TestLooseRunsKeepTheEndBeforeAnUnreferencedExit(t *testing.T) {
	t.Parallel()
	c := compareSearches(nodeHost(t, 24), `setTimeout(() => process.exit(1), 1).unref(); setImmediate(() => {})`, 0)
	if c.fault != "" || !c.isCompared || c.isFixed {
		t.Errorf("%+v", c)
	}
}
