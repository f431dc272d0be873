package generate

import "strings"

// Streams returns a program about Node's streams. It has only ticks, microtasks and immediates, so it cannot race.
func Streams(seed uint64, target Target) string {
	const scenes = 8
	w := newWriter(seed, target, streams)
	text := streamHelpers
	if target.Module {
		text = "import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);\n" + text
	}
	for range scenes {
		w.spent = 0
		text += w.expand("scenes.push(() => {\n  $scene\n  rulers($label);\n});\n", &scope{})
	}
	return withoutBlankLines(text)
}

const streamHelpers = `const { Readable, Writable, Duplex, Transform, PassThrough, pipeline, finished, promises, compose } = require('stream');
const consumers = require('stream/consumers');
const show = (key, value) => value instanceof Error ? value.code ?? value.message : value === undefined ? 'undefined' : value;
const log = (label, ...values) => console.log(label, JSON.stringify(values.map((v) => Buffer.isBuffer(v) ? '<' + v + '>' : v), show));
const report = (label) => (...values) => log(label, ...values);
const watch = (label, promise) => promise.then(report(label), report(label + ' rejected'));
const now = (f) => f(), tick = process.nextTick, micro = queueMicrotask, later = setImmediate;
function count(label, wait, left) { if (left > 0) wait(() => { log(label, left); count(label, wait, left - 1); }); }
function rulers(label) {
  const round = (left) => { log(label, 'tick', left); if (left % 3 === 0) count(label, micro, 6); if (left > 0) tick(round, left - 1); };
  tick(round, 9);
  count(label + ' turn', (f) => later(() => { f(); count(label, tick, 3); count(label, micro, 5); }), 3);
}
function spy(label, stream) {
  for (const event of ['end', 'finish', 'prefinish', 'close', 'error', 'drain', 'pause', 'resume']) stream.on(event, report(label + ' ' + event));
  for (const event of ['pipe', 'unpipe']) stream.on(event, () => log(label, event));
  return stream;
}
const reads = (label, wait, items) => function () { log(label, 'read'); wait(() => this.push(items.shift() ?? null)); };
const ends = (label, wait, error) => (done) => { log(label); wait(() => done(error)); };
const writes = (label, wait, failsAt) => (chunk, encoding, done) => { log(label, chunk, encoding); wait(() => done(--failsAt ? null : Error(label))); };
const state = (s) => [s.readable, s.writable, s.destroyed, s.closed, s.readableLength, s.writableLength, s.readableFlowing, s.writableNeedDrain, inner(s)];
const inner = ({ _readableState: r, _writableState: w }) =>
  [r?.emittedReadable, r?.readingMore, r?.resumeScheduled, r?.readableListening, r?.pipes.length, r?.awaitDrainWriters === null, w?.bufferedRequestCount, w?.writable];
function aborted(wait) { const controller = new AbortController(); wait(() => controller.abort()); return controller.signal; }
const scenes = [];
process.on('uncaughtException', (error) => { log('uncaught', error); process.exit(); });
process.on('unhandledRejection', (error) => log('unhandled', error));
process.on('beforeExit', () => scenes.length > 0 && later(scenes.shift()));
`

// alternatives makes rules of equal weight, one from each line.
func alternatives(lines string) (rules []*rule) {
	for line := range strings.Lines(strings.TrimPrefix(lines, "\n")) {
		rules = append(rules, &rule{weight: 1, text: strings.ReplaceAll(strings.TrimSpace(line), " ;; ", ";\n")})
	}
	return rules
}

var streams = grammar{
	"scene": alternatives(`
		const r = $source ;; $onSource ;; $onSource ;; $consume ;; $onSource;
		const w = $sink ;; $onSink ;; $onSink ;; $onSink ;; $onSink ;; $onSink ;; $wait(() => w.end(report($label)));
		const r = $through, w = r ;; $onSink ;; $onSink ;; $consume ;; $onSink ;; $onSource ;; $wait(() => w.end());
		const r = $source, w = $sink ;; r.pipe(w) ;; $onEither;
		const r = $source, w = $through ;; r.pipe(w).pipe($sink) ;; r.pipe($sink) ;; $onEither;
		const r = $source, w = $sink ;; pipeline(r, $stage, w, report($label)) ;; $onEither;
		watch($label, promises.pipeline($origin, $stage, $lastStage));
		const r = $source.$operator ;; $consume;
		const r = spy($label, $joined), w = r ;; $onSink ;; $onSink ;; $consume ;; $onJoined ;; $wait(() => w.end());
		const r = spy($label, $joined), w = r ;; pipeline($origin, w, $sink, report($label)) ;; $onJoined;
		const r = spy($label, $joinedSource) ;; $consume ;; $onSource;
		const w = spy($label, $joinedSink) ;; $onSink ;; $onSink ;; $onSink ;; $wait(() => w.end(report($label)));`),
	"joined": alternatives(`
		compose($stage, $stage)
		compose($stage, $stage, $stage)
		Duplex.from($stage)
		Duplex.from(async function* (all, { signal }) { signal.onabort = () => log($label); for await (const x of all) { yield x; return; } })
		Duplex.from({ readable: $source, writable: $sink })`),
	"joinedSource": alternatives(`
		compose($origin, $stage)
		$source.compose($stage)
		$source.compose($stage, { $signal })
		Duplex.from($origin)
		Duplex.from(new Promise($wait).then(() => $chunk))
		Duplex.from({ readable: $iterable })
		Readable.wrap($source)`),
	"joinedSink": alternatives("compose($stage, $consumer)\nDuplex.from($consumer)\ncompose($origin, $consumer)"),
	"consumer": alternatives(`
		$sink
		async (all) => { for await (const x of all) log($label, x); }
		async (all) => { for await (const x of all) return $small > 1 ? 1 : undefined; }
		async (all) => { for await (const x of all) throw Error('consumer'); }`),
	"onJoined": alternatives("$onSource\n$onSink\nnull\nnull"),
	"signal":   alternatives("signal: aborted($wait)\nsignal: aborted((f) => tick(micro, () => micro(f)))\nsignal: null"),
	"wait":     alternatives("now\nnow\ntick\nmicro\nlater"),
	"chunk":    alternatives("'a'\n'bc'\n'defg'\nBuffer.from('hi')"),
	"items":    alternatives("[]\n[$chunk]\n[$chunk, $chunk, $chunk]\n['a', 'b', 'c', 'd', 'e']"),
	"error":    alternatives("null\nnull\nnull\nError('boom')"),
	"small":    alternatives("0\n1\n2\n3"),
	"mode":     alternatives("objectMode: true\nobjectMode: true, highWaterMark: 2\nhighWaterMark: $small\nencoding: 'utf8'\nhighWaterMark: 99"),
	"hook": alternatives(`
		emitClose: true
		emitClose: true
		emitClose: true
		autoDestroy: false
		emitClose: false
		construct: ends($label, $wait, $error)
		destroy(error, done) { log($label, error); $wait(() => done(error)); }`),
	"sinkHook": alternatives("decodeStrings: true\ndecodeStrings: false\nfinal: ends($label, $wait, $error)\n" +
		"writev(all, done) { log($label, all.length); $wait(done); }"),
	"failsAt": alternatives("0\n0\n0\n2"),
	"source": alternatives(`
		spy($label, new Readable({ $mode, $hook, read: reads($label, $wait, $items) }))
		spy($label, new Readable({ $mode, $hook, read: reads($label, $wait, $items) }))
		spy($label, Readable.from($iterable))`),
	"iterable": alternatives(`
		$items
		[Promise.resolve('p'), 'q']
		(function* () { try { yield* $items; } finally { log($label); } })()
		(async function* () { try { for (const x of $items) { log($label); yield x; } } finally { log($label); } })()
		(async function* () { yield 'a'; await new Promise($wait); throw Error('source'); })()`),
	"sink": alternatives("spy($label, new Writable({ $mode, $hook, $sinkHook, write: writes($label, $wait, $failsAt) }))"),
	"through": alternatives(`
		spy($label, new PassThrough({ $mode, $hook }))
		spy($label, new Transform({ $mode, transform(x, e, done) { log($label, x); $wait(() => done($error, x)); }, flush: ends($label, $wait, $error) }))
		spy($label, new Transform({ $mode, $sinkHook, transform(x, e, done) { this.push(x); this.push(x); $wait(done); } }))
		spy($label, new Duplex({ $mode, $hook, allowHalfOpen: $small > 1, read: reads($label, $wait, $items), write: writes($label, $wait, $failsAt) }))`),
	"origin": alternatives("$source\n$iterable\nasync function* () { yield* $items; }"),
	"stage":  alternatives("$through\n$through\nasync function* (all) { for await (const x of all) { log($label, x); yield x; } }"),
	"lastStage": alternatives("$sink\n$sink\nasync (all) => { for await (const x of all) log($label, x); return 1; }\n" +
		"async function* (all) { yield* all; }"),
	"operator": alternatives(`
		map((x) => x + '!').on('error', report($label))
		map(async (x) => { log($label, x); await new Promise($wait); return x; }, { concurrency: 2 }).on('error', report($label))
		filter((x) => x.length < 3).on('error', report($label))
		flatMap((x) => [x, x]).on('error', report($label))
		map((x, { signal }) => [x, signal.aborted], { $signal }).on('error', report($label))
		take(3, { $signal }).on('error', report($label))
		drop(1, { $signal }).on('error', report($label))
		take($small).on('error', report($label))
		drop($small).on('error', report($label))`),
	"consume": append(alternatives(`
		r.on('data', report($label))
		r.on('data', (x) => { log($label, x); r.pause(); $wait(() => r.resume()); })
		r.on('readable', () => { for (let x; log($label), (x = r.read()) !== null; ) log($label, x); })
		r.on('readable', () => log($label, r.read(2)))
		watch($label, (async () => { for await (const x of r) log($label, x); })())
		watch($label, (async () => { for await (const x of r) { await new Promise($wait); return String(x); } })())
		watch($label, r.$reduction)
		watch($label, consumers.text(r))`),
		&rule{weight: 1, text: "watch($label, consumers.buffer(r))", since: 20}),
	"reduction": alternatives("toArray()\nforEach(report($label))\nreduce((a, b) => a + b, '')\nsome((x) => x.length > 1)\n" +
		"every((x) => x.length < 3)\nfind((x) => x.length > 1)\ntoArray({ $signal })\n" +
		"forEach(report($label), { $signal })\nreduce((a, b, { signal }) => a + b + signal.aborted, '', { $signal })"),
	"onEither": alternatives("$onSource\n$onSink\nnull\nnull\n$wait(() => r.unpipe(w))"),
	"onSource": alternatives("$wait(() => log($label, $sourceCall, state(r)))"),
	"sourceCall": alternatives(`
		r.read()
		r.read($small)
		r.push($chunk)
		r.unshift($chunk)
		r.pause().isPaused()
		r.resume().isPaused()
		r.destroy($error).errored
		!r.once('data', report($label))
		!r.once('readable', report($label))
		!finished(r, report($label))
		r.readableEnded
		r.readableDidRead`),
	"onSink": alternatives("$wait(() => log($label, $sinkCall, state(w)))"),
	"sinkCall": alternatives(`
		w.write($chunk)
		w.write($chunk)
		w.write($chunk, report($label))
		w.write($chunk, report($label))
		[w.write($chunk), w.write($chunk), w.write($chunk, report($label))]
		[w.cork(), w.write($chunk), w.write($chunk, report($label)), $wait(() => w.uncork()) && 0]
		w.end($chunk, report($label)).writableEnded
		w.destroy($error).errored
		!finished(w, report($label))`),
}
