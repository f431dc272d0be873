package hostbrowser_test

import (
	"testing"

	"evloop/engine"
	"evloop/hostbrowser"
)

// prelude lets the snippets below stay on one line.
const prelude = `const log = (text) => () => console.log(text);
const send = (callback) => { const c = new MessageChannel(); c.port1.onmessage = callback; c.port2.postMessage(0); };
const busy = (delay) => { for (const end = performance.now() + delay; performance.now() < end; ); };
`

func startSnippet(t *testing.T, browser, text string, record func(engine.Event)) (*hostbrowser.Host, *engine.Explorer) {
	t.Helper()
	host, err := hostbrowser.New(hostbrowser.Classic, browser)
	if err != nil {
		t.Fatal(err)
	}
	config := engine.Config{Entry: engine.Source{Path: "/snippet.js", Text: prelude + text}, Detail: engine.WithQueues}
	explorer, err := engine.NewExplorer(host, config, record)
	if err != nil {
		t.Fatal(err)
	}
	return host, explorer
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	const fixed, timing, race = engine.Fixed, engine.TimingDependent, engine.Race
	// A small budget shows that nothing here multiplies the search.
	bounds := engine.Bounds{Jitter: engine.DefaultBounds().Jitter, MaxSchedules: 30}
	for _, c := range []struct {
		name, text              string
		bare, chromium, firefox engine.Certainty
	}{
		{"distant timers", `setTimeout(log(1), 1000); setTimeout(log(2), 0)`, fixed, fixed, fixed},
		{"timer and port", `setTimeout(log(1), 0); send(log(2))`, race, fixed, fixed},
		{"one then zero", `setTimeout(log(1), 1); setTimeout(log(2), 0)`, timing, fixed, timing},
		{"frame and timer", `requestAnimationFrame(log(1)); setTimeout(log(2), 0)`, race, race, race},
		{"ten rising delays", `for (let i = 0; i < 10; i++) setTimeout(log(i), i)`, fixed, fixed, fixed},
		{"fifty equal delays", `for (let i = 0; i < 50; i++) setTimeout(log(i), 100)`, fixed, fixed, fixed},
		{"nested zeros", `for (let i = 0; i < 5; i++) setTimeout(() => { log(i)(); setTimeout(log(-i), 0); }, 0)`, fixed, fixed, fixed},
		{"long interval", `const id = setInterval(log(1), 100); setTimeout(clearInterval, 2080, id)`, fixed, fixed, fixed},
		{"timeout at a tick", `const id = setInterval(log(1), 1000); setTimeout(clearInterval, 5000, id)`, race, fixed, timing},
		{"priorities", `scheduler.postTask(log(1), { priority: 'background' }); scheduler.postTask(log(2))`, fixed, fixed, fixed},
		{"unheard rejections", `for (let i = 0; i < 5; i++) setTimeout(() => Promise.reject(log(i)()), 0)`, fixed, fixed, fixed},
		{"late rejection listener", `Promise.reject(); send(() => send(() => addEventListener('unhandledrejection', log(1))))`, engine.Unknown, fixed, fixed},
	} {
		for browser, want := range map[string]engine.Certainty{"": c.bare, "chromium": c.chromium, "firefox": c.firefox} {
			t.Run(c.name+"@"+browser, func(t *testing.T) {
				t.Parallel()
				_, explorer := startSnippet(t, browser, c.text, nil)
				if got := explorer.Verdict(bounds); got.Certainty != want {
					t.Errorf("the verdict is %s, want %s; %s", got.Certainty, want, got.Reason)
				}
			})
		}
	}
}
