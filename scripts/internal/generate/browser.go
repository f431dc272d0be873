package generate

import (
	"strings"

	"evloop/scripts/internal/hazard"
)

// A browser program sets this many tasks, so that all its orders can be listed.
const fewestBrowserTasks, mostBrowserTasks = 3, 8

const browserOutline = `const log = (label) => console.log(label);
const waiting = new Map();
const run = (label) => waiting.get(label)();
const port = (channel, label, body) => (waiting.set(label, body), channel.port2.postMessage(label));
const post = (label, body) => (waiting.set(label, body), postMessage(label, '*'));
const reject = (label, body) => (waiting.set(label, body), void Promise.reject(label));
function repeat(left, delay, body) { const id = setInterval(() => { if (--left === 0) clearInterval(id); body(); }, delay); }
function nest(left, body) { setTimeout(left > 1 ? () => nest(left - 1, body) : body, 0); }
function busy(delay) { for (const end = performance.now() + delay; performance.now() < end; ); }
const first = new MessageChannel(), second = new MessageChannel(), controller = new TaskController();
first.port1.onmessage = second.port1.onmessage = ({ data }) => run(data);
addEventListener('message', ({ data }) => run(data));
addEventListener('unhandledrejection', (event) => waiting.has(event.reason) && run(event.reason));
const root = globalThis;
let doomed;
function main() {
  $statement
  $statement
  $statement
  $statements
}
$start
`

var browserTasks = grammar{
	"start": {{weight: 1, text: "main();"}, {weight: 2, text: "setTimeout(main, 100);"}},
	"statements": {
		{weight: 6, text: ""},
		{weight: 3, text: "$statement"},
		{weight: 2, text: "$statement\n$statement"},
	},
	"callback": {{weight: 1, text: "() => {\n  log($label);\n  $statements\n}"}},
	"statement": {
		{weight: 8, text: "setTimeout($callback, 0);"},
		{weight: 7, text: "setTimeout($callback, $delay);"},
		{weight: 1, text: "doomed = setTimeout($callback, $delay);"},
		{weight: 1, text: "clearTimeout(doomed);"},
		{weight: 2, text: "repeat(2, $delay, $callback);"},
		{weight: 1, text: "nest($levels, $callback);"},
		{weight: 1, text: "AbortSignal.timeout($delay).onabort = $callback;"},
		{weight: 5, text: "port(first, $label, $callback);"},
		{weight: 2, text: "port(second, $label, $callback);"},
		{weight: 3, text: "post($label, $callback);"},
		{weight: 2, text: "reject($label, $callback);"},
		{weight: 5, text: "scheduler.postTask($callback, $options);"},
		{weight: 2, text: "scheduler.yield().then($callback);"},
		{weight: 1, text: "controller.setPriority($priority);"},
		{weight: 3, text: "requestAnimationFrame($callback);"},
		{weight: 1, text: "requestIdleCallback($callback);"},
		{weight: 1, text: "requestIdleCallback($callback, { timeout: $delay });"},
		{weight: 2, text: "queueMicrotask($callback);"},
		{weight: 2, text: "Promise.resolve().then($callback);"},
		{weight: 2, text: "busy($delay);"},
	},
	"options": {
		{weight: 2, text: "{}"},
		{weight: 4, text: "{ priority: $priority }"},
		{weight: 2, text: "{ signal: controller.signal }"},
		{weight: 1, text: "{ delay: $delay, priority: $priority }"},
	},
	"priority": equallyLikely("'user-blocking'", "'user-visible'", "'background'"),
	"delay":    equallyLikely("0", "1", "2", "5", "10", "10", "20", "40"),
	"levels":   equallyLikely("2", "4", "5", "6", "7"),
}

func equallyLikely(texts ...string) (rules []*rule) {
	for _, text := range texts {
		rules = append(rules, &rule{weight: 1, text: text})
	}
	return rules
}

// Browser returns a short classic script that mixes a browser's task sources. It may race.
func Browser(seed uint64) string {
	w := newWriter(seed, Target{Node: hazard.Browser}, browserTasks, harmlessHazards, browserHazards)
	for {
		w.spent, w.names = 0, 0
		text := w.expand(browserOutline, &scope{})
		if tasks := strings.Count(text, "log('"); tasks >= fewestBrowserTasks && tasks <= mostBrowserTasks {
			return withoutBlankLines(text)
		}
	}
}
