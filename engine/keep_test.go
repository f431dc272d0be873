package engine_test

import (
	"slices"
	"strings"
	"testing"

	"evloop/engine"
)

// crowd makes enough callbacks wait that the later ones are held in their compact form.
const crowd = `const noop = () => {}, never = new Promise(noop);
for (let i = 0; i < 10001; i++) { never.then(noop); setImmediate(noop); }
`

func linesPrintedBy(t *testing.T, text string) []string {
	t.Helper()
	var out strings.Builder
	result, err := engine.Run(nodeHost(t, 24), snippet(text), func(e engine.Event) {
		if e.Output != nil {
			out.WriteString(e.Output.Text)
		}
	})
	if err != nil || result.Status != engine.Finished {
		t.Fatal(result, err, out.String())
	}
	return strings.Split(strings.TrimSpace(out.String()), "\n")
}

func TestCallbacksInACrowdBehaveAsAnyOther(t *testing.T) {
	const callbacks = `
	const seen = [];
	class Base { who() { return 'base' } }
	class Maker extends Base {
		#secret;
		constructor(name, later) {
			super();
			this.#secret = name;
			for (let i = 0; i < 3; i++) later(() => seen.push([i, this.#secret, super.who(), new.target.name].join()));
		}
	}
	class Heir extends Maker {}
	function nest(depth, later) { later(() => { seen.push('in ' + depth); if (depth < 3) nest(depth + 1, later); seen.push('out ' + depth) }) }
	for (const later of [setImmediate, setTimeout, queueMicrotask, process.nextTick, (f) => Promise.resolve().then(f)]) {
		new Maker('a', later), new Heir('b', later), nest(0, later);
		const made = [];
		for (let i = 0; i < 3; i++) {
			made.push(function self() { seen.push(made.indexOf(self)) }, function () { seen.push(made.indexOf(arguments.callee)) });
			made.push(function () { seen.push(i + typeof this) }, async () => { await null; seen.push('async ' + i) });
		}
		made.forEach((f) => later(f));
	}
	process.on('exit', () => console.log(seen.sort().join('\n')));`
	alone, crowded := linesPrintedBy(t, callbacks), linesPrintedBy(t, crowd+callbacks)
	if len(alone) != 5*(6+8+12) || !slices.Equal(alone, crowded) {
		t.Errorf("alone:\n%q\nin a crowd:\n%q", alone, crowded)
	}
}

func TestThenInACrowdLeavesOutOnlyPromisesThatNobodySees(t *testing.T) {
	const calls = `
	process.on('unhandledRejection', (reason, promise) => console.log('unhandled', reason, promise instanceof Promise));
	const p = Promise.resolve(1), then = p.then.bind(p);
	p.then(() => { throw 'thrown' });
	p.then(() => Promise.reject('returned'));
	p.then(() => ({ then() { console.log('adopted') } }));
	Promise.reject('passed on').then(() => {});
	const kept = p.then(() => 2), wrapper = { then(f) { console.log(p.then(f) instanceof Promise) } };
	kept.then(console.log);
	wrapper.then(() => {});
	[() => 3].map(then)[0].then(console.log);
	[() => {}].reduce(then, () => {}).then(console.log);
	class Counted extends Promise { constructor(f) { super(f); console.log('made') } }
	Counted.resolve().then(() => {});`
	alone, crowded := linesPrintedBy(t, calls), linesPrintedBy(t, crowd+calls)
	if len(alone) != 10 || !slices.Equal(alone, crowded) {
		t.Errorf("alone:\n%q\nin a crowd:\n%q", alone, crowded)
	}
}

func TestACompactCallbackNeverReachesTheSnippet(t *testing.T) {
	text := crowd + `[1, 2].map(() => setTimeout(() => {}))[1]._onTimeout`
	if result, err := engine.Run(nodeHost(t, 24), snippet(text), func(engine.Event) {}); err != nil || result.Status != engine.Refused {
		t.Errorf("got %v and error %v, want a refusal", result, err)
	}
}
