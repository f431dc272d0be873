package stateful

// source is a way to have a callback called later. In its code, $ is the task's name and ~ a delay.
type source struct {
	// The callback's statements go between opening and closing.
	opening, closing string
	// control lists what other tasks can do to this one.
	control []string
	// weight says how often it is picked.
	weight int
}

var commonSources = []source{
	{"var $ = setTimeout(() => {", "}, ~);", list{"clearTimeout($)"}, 14},
	{"var $runs = 0, $ = setInterval(() => {", "if (++$runs === 2) clearInterval($); }, ~);", list{"clearInterval($)"}, 3},
	{"sleep(~).then(() => {", "});", nil, 3},
	{"(async () => { await sleep(~); await sleep(~);", "})();", nil, 1},
	{"setTimeout(() => {", "}, Math.random() * 10);", nil, 2},
	{"setTimeout(() => {", "}, 5); // evloop: takes 1ms..40ms", nil, 3},
	{"Promise.all([sleep(~), sleep(~)]).then(() => {", "});", nil, 1},
	{"Promise.all([sleep(~), sleep(~), 0, 0]).then(() => {", "});", nil, 2},
	{"Promise.race([sleep(~, 'a'), sleep(~, 'b')]).then((first) => { notes.$ = first;", "});", nil, 1},
	{"queueMicrotask(() => {", "});", nil, 1},
	{"fetch('https://example.com/$').then(() => {", "});", nil, 3},
	{"fetch('https://example.com/stubbed').then((response) => response.json()).then(() => {", "});", nil, 2},
	{"var $ = new AbortController(); fetch('https://example.com/stubbed', { signal: $.signal }).then(() => 'answered', () => 'aborted').then((how) => { notes.$ = how;", "});", list{"$?.abort()"}, 1},
	{"var $ = new MessageChannel(); $.port2.postMessage(0); $.port1.onmessage = () => {", "$.port1.close(); };", list{"$?.port1.close()", "$?.port2.postMessage(1)"}, 4},
	{"var $ = new MessageChannel(); $.port2.postMessage(0); $.port2.postMessage(1); $.port1.onmessage = ({ data }) => { notes.$ += data;", "if (data) $.port1.close(); };", list{"$?.port2.postMessage(2)"}, 1},
	{"AbortSignal.timeout(~).onabort = () => {", "};", nil, 1},
}

var nodeSources = []source{
	{"var $ = setTimeout(() => {", "}, ~);", list{"$?.unref()", "$?.refresh()"}, 2},
	{"var $ = setTimeout(() => {", "}, ~).unref();", list{"$?.ref()"}, 2},
	{"var $ = setImmediate(() => {", "});", list{"clearImmediate($)"}, 7},
	{"setImmediate(() => {", "}).unref();", nil, 1},
	{"process.nextTick(() => {", "});", nil, 1},
	{"fs.stat(__filename, () => {", "});", nil, 5},
	{"fs.readFile(__filename, () => {", "});", nil, 4},
	{"fs.promises.readFile(__filename).then(() => {", "});", nil, 2},
	{"require('timers/promises').setTimeout(~).then(() => {", "});", nil, 1},
	{"var $ = new (require('worker_threads').Worker)(`require('worker_threads').parentPort.postMessage(0)`, { eval: true }).on('message', () => {", "});", list{"$?.unref()", "$?.terminate()"}, 1},
}

var browserSources = []source{
	{"var $ = requestAnimationFrame(() => {", "});", list{"cancelAnimationFrame($)"}, 4},
	{"var $ = requestIdleCallback(() => {", "});", list{"cancelIdleCallback($)"}, 1},
	{"scheduler.postTask(() => {", "});", nil, 1},
	{"scheduler.postTask(() => {", "}, { priority: 'background', delay: ~ });", nil, 1},
	{"scheduler.postTask(() => {", "}, { priority: 'user-blocking' });", nil, 1},
	{"postMessage('$'); addEventListener('message', ({ data }) => { if (data !== '$') return;", "});", nil, 2},
	{"new Blob(['x']).text().then(() => {", "});", nil, 1},
	{"var $ = new XMLHttpRequest(); $.open('GET', 'https://example.com/stubbed'); $.send(); $.onloadend = () => {", "};", list{"$?.abort()"}, 1},
	{"addEventListener('load', () => {", "});", nil, 1},
	{"var $ = Promise.reject(); addEventListener('unhandledrejection', (event) => { event.preventDefault(); if (event.promise !== $) return;", "});", list{"$?.catch(() => {})"}, 1},
	{"(function nest(depth) { if (depth) return setTimeout(nest, 0, depth - 1);", "})(6);", nil, 1},
	{"var $ = new Worker('data:text/javascript,onmessage = ({ data }) => postMessage(data)'); $.postMessage(0); $.onmessage = ({ data }) => { notes.$ += data;", "};", list{"$?.postMessage(1)"}, 1},
	{"var $ = new Worker(URL.createObjectURL(new Blob(['postMessage(0)']))); $.onmessage = () => {", "};", list{"$?.terminate()"}, 1},
}

// Some delays are close enough to race, and others so far apart that only time orders them.
var delays = list{"0", "0", "1", "2", "5", "5", "10", "20", "30", "35", "60", "100"}
