package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"evloop/engine"
	"evloop/hostbrowser"
	"evloop/scripts/stateful"
)

func browserHost(t *testing.T, version string) engine.Host {
	t.Helper()
	host, err := hostbrowser.New(hostbrowser.Classic, version)
	if err != nil {
		t.Fatal(err)
	}
	return host
}

const proofPrelude = `const log = console.log, add = (name) => document.body.appendChild(document.createElement(name));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const race = (...callbacks) => callbacks.forEach((each) => fetch('https://example.com/stubbed').then(each));
const last = (callback) => setTimeout(callback, 1000), start = (code) => new Worker('data:text/javascript,' + code);
`

func proofConfig(text string) engine.Config {
	config := snippet(proofPrelude + text)
	if strings.HasPrefix(text, "<") {
		config.Entry = engine.Source{Path: "/snippets/page.html", Text: text}
	}
	config.Stubs = stateful.Stubs
	return config
}

// Each program has a second outcome that the loose runs would lose if they lacked what it is named for.
func TestABrowsersLooseRunsKeepEveryOutcome(t *testing.T) {
	for name, row := range map[string]struct{ version, text string }{
		"the choice of browser": {"", `Promise.all([new Response().text(), 0]).then(() => log('body')); setTimeout(log, 0, 'timer')`},
		"a late tick is nearer to the next": {"chromium", `let n = 0;
const id = setInterval(() => n++ ? (log('tick'), clearInterval(id)) : setTimeout(race, 30, () => log('response')), 64); new Request('https://example.com')`},
		"a timer's leeway":   {"chromium", `setTimeout(log, 40, 'long'); setTimeout(() => setTimeout(log, 24, 'short'), 23)`},
		"clearing a timer":   {"chromium", `const id = setTimeout(log, 15, 'timer'); race(() => clearTimeout(id))`},
		"cancelling a frame": {"firefox", `const id = requestAnimationFrame(() => log('frame')); setTimeout(cancelAnimationFrame, 5, id)`},
		"the nesting level after Promise.all": {"firefox", `const deep = new Promise(function nest(done, _, n = 8) { setTimeout(...(n ? [nest, 0, done, 0, n - 1] : [done])); });
Promise.all([deep, sleep(21), 0, 0]).then(() => { setTimeout(log, 11, 'long'); setTimeout(setTimeout, 0, setTimeout, 0, log, 0, 'chain'); })`},
		"closing a port":         {"chromium", `const { port1, port2 } = new MessageChannel(); port1.onmessage = () => log('heard'); race(() => port2.postMessage(0), () => port1.close())`},
		"starting a port":        {"firefox", `const { port1, port2 } = new MessageChannel(); port1.onmessage = ({ data }) => log(data); race(() => port2.postMessage(1), () => port2.postMessage(2))`},
		"aborting a request":     {"chromium", `fetch('https://example.com/stubbed', { signal: AbortSignal.timeout(15) }).then(() => log('answered'), () => log('aborted'))`},
		"a late handler":         {"chromium", `onunhandledrejection = () => log('unhandled'); let p; race(() => void (p = Promise.reject()), () => void p?.catch(() => {}))`},
		"window.event":           {"chromium", `let seen; onmessage = () => queueMicrotask(() => (seen ??= event.data)); race(() => postMessage(1), () => postMessage(2)); last(() => log(seen))`},
		"window.name":            {"chromium", `race(() => (window.name = 'a'), () => (window.name = 'b')); last(() => log(window.name))`},
		"the page's last text":   {"chromium", `const p = add('p'); race(() => (p.textContent = 'a'), () => (p.textContent = 'b'))`},
		"a node's sibling":       {"chromium", `const p = add('p'); let seen; race(() => (seen = p.nextSibling), () => add('b')); last(() => log(!seen))`},
		"a node's ancestors":     {"chromium", `const p = add('p'), b = p.appendChild(add('b')); let seen; race(() => (seen = b.isConnected), () => p.remove()); last(() => log(seen))`},
		"a node's descendants":   {"chromium", `const p = add('p'), b = p.appendChild(add('b')); let seen; race(() => (seen = p.innerHTML), () => (b.title = 'x')); last(() => log(seen))`},
		"an id":                  {"chromium", `const p = add('p'); let seen; race(() => (seen = document.getElementById('x')), () => (p.id = 'x')); last(() => log(!seen))`},
		"a named element":        {"chromium", `const p = add('p'); let seen; race(() => (seen = typeof x), () => (p.id = 'x')); last(() => log(seen))`},
		"a selector":             {"chromium", `const p = add('p'); let seen; race(() => (seen = document.querySelector('.x')), () => (p.className = 'x')); last(() => log(!seen))`},
		"a live list":            {"chromium", `const list = document.body.children; let seen; list.length; race(() => (seen = list.length), () => add('p')); last(() => log(seen))`},
		"two workers":            {"", `let first; for (const name of 'ab') start('postMessage(0)').onmessage = () => (first ??= name); last(() => log(first))`},
		"a worker's output":      {"chromium", `start('onmessage = () => console.log("worker")').postMessage(0); setTimeout(log, 30, 'page')`},
		"a pause of the parser":  {"chromium", `<script>setTimeout(() => console.log(document.querySelectorAll('p').length))</script><p>text</p>`},
		"the end of the parsing": {"chromium", `<script>setTimeout(() => console.log(document.readyState, document.querySelectorAll('p').length))</script><p>text</p>`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			host, config, bounds := browserHost(t, row.version), proofConfig(row.text), engine.Bounds{MaxSchedules: 1000}
			proof, exact := engine.Prove(host, config, bounds), engine.ExploreUnreduced(host, config, bounds)
			if !proof.Complete || len(exact.Outcomes) < 2 {
				t.Fatalf("this shows nothing: %q, and the search has %q", proof.Reason, orders(exact.Outcomes...))
			}
			if lost := lacking(outcomeTexts(proof.Outcomes), outcomeTexts(exact.Outcomes)); len(lost) > 0 {
				t.Errorf("the loose runs lack %q", lost)
			}
		})
	}
}

func TestABrowserGivesUpAProofThatItCannotOffer(t *testing.T) {
	t.Parallel()
	for text, reason := range map[string]string{
		`log(setTimeout(() => {}))`:                                          "looks at a timer's id",
		`setTimeout(() => {}); clearTimeout(1)`:                              "guesses a timer's id",
		`clearTimeout(requestAnimationFrame(() => {}))`:                      "guesses a timer's id",
		`requestAnimationFrame((time) => {})`:                                "frame's time",
		`requestIdleCallback((deadline) => {})`:                              "its deadline",
		`scheduler.postTask(() => {}, { priority: 'background', delay: 5 })`: "has a priority",
		`new ResizeObserver(() => {}).observe(document.body)`:                "observer",
		`add('input').focus(); setTimeout(add, 0, 'p')`:                      "focus",
		`postMessage(0, '*', [new MessageChannel().port1])`:                  "transferred",
		`start('').terminate()`:                                              "terminated",
		`start('close()')`:                                                   "closes itself",
	} {
		if proof := engine.Prove(browserHost(t, "chromium"), proofConfig(text), engine.Bounds{}); !strings.Contains(proof.Reason, reason) {
			t.Errorf("%s: the reason is %q, want %q", text, proof.Reason, reason)
		}
	}
}

func TestABrowsersIndependentTasksTakeFewLooseRuns(t *testing.T) {
	for name, job := range map[string]string{
		"responses": `fetch('https://example.com/' + i).then((response) => response.json()).then(done)`,
		"timers":    `setTimeout(done, Math.random() * 50)`,
		"frames":    `race(() => requestAnimationFrame(() => done()))`,
		"nodes":     `add('p').id = 'p' + i; race(() => { document.getElementById('p' + i).innerHTML += '<b>x</b>'; done(); })`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := proofConfig(`Promise.all(Array.from({ length: 20 }, (_, i) => new Promise((done) => { ` + job + ` }))).then(() => log('done'))`)
			proof := engine.Prove(browserHost(t, ""), config, engine.Bounds{Jitter: 4 * time.Millisecond, MaxSchedules: 10})
			if !proof.Complete || !slices.Equal(orders(proof.Outcomes...), []string{"done"}) {
				t.Errorf("got %q, %s", orders(proof.Outcomes...), proof.Reason)
			}
		})
	}
}
