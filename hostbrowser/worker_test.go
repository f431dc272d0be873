package hostbrowser_test

import (
	"slices"
	"strings"
	"testing"

	"evloop/engine"
	"evloop/hostbrowser"
)

const workerPrelude = "const start = (source) => new Worker(URL.createObjectURL(new Blob([source])));\n"

// The recorder cannot hear a worker's console, so these orders are not among the recordings.
// A small budget shows that nothing here multiplies the search.
func TestOrdersWithWorkers(t *testing.T) {
	t.Parallel()
	const echo = "const w = start('onmessage = (e) => postMessage(e.data)'); w.onmessage = (e) => console.log(e.data);"
	const tenNumbers = "0 1 2 3 4 5 6 7 8 9"
	for _, c := range []struct {
		name, text        string
		chromium, firefox []string
	}{
		{name: "the script ends first", text: `start('console.log("worker")'); busy(200); console.log('page')`, chromium: []string{"page worker"}},
		{name: "both print", text: `start('postMessage(0); console.log("worker")').onmessage = log('page')`, chromium: []string{"page worker", "worker page"}},
		{name: "a burst", text: echo + `for (let i = 0; i < 10; i++) w.postMessage(i)`, chromium: []string{tenNumbers}},
		{
			name: "a burst that the worker prints", chromium: []string{tenNumbers},
			text: `const w = start('onmessage = (e) => console.log(e.data)'); for (let i = 0; i < 10; i++) w.postMessage(i)`,
		},
		{
			name: "a burst at a port", chromium: []string{tenNumbers},
			text: `const { port1, port2 } = new MessageChannel(); port1.onmessage = (e) => console.log(e.data);
				start('onmessage = ({ data: port }) => port.onmessage = (e) => port.postMessage(e.data)').postMessage(port2, [port2]);
				for (let i = 0; i < 10; i++) port1.postMessage(i)`,
		},
		{
			name: "terminate during a task", chromium: []string{"late"}, firefox: []string{""},
			text: "const w = start(`postMessage(0); (${busy})(100); console.log('late')`); w.onmessage = () => w.terminate()",
		},
		{
			name: "terminate during a long task", chromium: []string{""},
			text: "const w = start(`postMessage(0); (${busy})(2500); console.log('late')`); w.onmessage = () => w.terminate()",
		},
		{
			name: "importScripts while the page is busy", chromium: []string{"imported page"}, firefox: []string{"page imported"},
			text: "const w = start(`onmessage = (e) => { importScripts(e.data); console.log('imported'); }; postMessage(0)`);" +
				`w.onmessage = () => { w.postMessage('data:text/javascript,'); busy(300); console.log('page'); }`,
		},
		{
			name: "a listener that comes too late", chromium: []string{"1"},
			text: `const w = start('postMessage(0); setTimeout(postMessage, 500, 1)');
				send(() => {}); setTimeout(() => w.onmessage = (e) => console.log(e.data), 300)`,
		},
		{name: "processors", text: `start('console.log(navigator.hardwareConcurrency)')`, chromium: []string{"2"}},
	} {
		if c.firefox == nil {
			c.firefox = c.chromium
		}
		for browser, want := range map[string][]string{"chromium": c.chromium, "firefox": c.firefox} {
			t.Run(c.name+"@"+browser, func(t *testing.T) {
				t.Parallel()
				_, explorer := startSnippet(t, browser, workerPrelude+c.text, nil)
				found := explorer.Explore(engine.Bounds{Jitter: engine.DefaultBounds().Jitter, MaxSchedules: 40})
				var got []string
				for _, outcome := range found.Outcomes {
					got = append(got, strings.Join(outcome.Output, " "))
				}
				if slices.Sort(got); !found.Complete || !slices.Equal(got, want) {
					t.Errorf("got %q %s, want %q", got, found.Reason, want)
				}
			})
		}
	}
}

func TestUserWaitsForABusyWorker(t *testing.T) {
	t.Parallel()
	host, _ := hostbrowser.New(hostbrowser.Classic, "")
	config := engine.Config{
		Entry:  engine.Source{Path: "/snippet.js", Text: prelude + workerPrelude + "onclick = log('click'); start(`(${busy})(2000); postMessage(0)`).onmessage = log('answer')"},
		Page:   &engine.Source{Path: "/page.html", Text: "<button>Go</button>"},
		Inputs: []engine.Input{{Selector: "button"}},
	}
	var got string
	if _, err := engine.Run(host, config, func(event engine.Event) {
		if event.Output != nil {
			got += event.Output.Text
		}
	}); err != nil || got != "answer\nclick\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestOtherWorkersAreRefused(t *testing.T) {
	t.Parallel()
	for text, name := range map[string]string{
		`new SharedWorker('a.js')`:                 "SharedWorker",
		`navigator.serviceWorker.register('a.js')`: "navigator.serviceWorker",
		`start('requestAnimationFrame(() => {})')`: "requestAnimationFrame",
	} {
		_, explorer := startSnippet(t, "chromium", workerPrelude+text, nil)
		if result := explorer.Result(); result.Status != engine.Refused || !strings.Contains(result.Cause, name) {
			t.Errorf("%s ends as %s: %s", text, result.Status, result.Cause)
		}
	}
}

func TestAWorkersListenerAsksForNoInput(t *testing.T) {
	t.Parallel()
	_, explorer := startSnippet(t, "chromium", workerPrelude+`start("addEventListener('click', () => {})")`, nil)
	if result := explorer.Result(); !result.Status.IsAnswer() || len(result.Notes) > 0 {
		t.Errorf("ends as %s, with the notes %q", result.Status, result.Notes)
	}
}
