package generate

// language is promises, async functions, async generators and ticks. None of it reads the clock.
// A function is in scope only after its own body, so nothing recurses and every program ends.
var language = grammar{
	"onRejection": {
		{weight: 1, text: ""},
		{weight: 24, text: "process.on('unhandledRejection', (reason) => log('unhandled', reason));\n" +
			"process.on('rejectionHandled', () => log('handled late'));"},
	},
	"onException": {
		{weight: 1, text: ""},
		{weight: 12, text: "process.on('uncaughtException', (error) => log('uncaught', error));"},
	},
	"laterScenes": {
		{weight: 2, text: "() => {\n  $laterScene\n},"},
		{weight: 1, text: "() => {\n  $laterScene\n},\n() => {\n  $laterScene\n},"},
	},
	"ruler": {
		{weight: 1, text: ""},
		{weight: 4, text: "ruler($label, 20);"},
	},
	"statements": {
		{weight: 3, text: "$statement"},
		{weight: 3, text: "$statement\n$statement"},
		{weight: 1, text: "$statement\n$statement\n$statement"},
	},
	"statement": statements,
	"ending": {
		{weight: 8, text: ""},
		{weight: 5, needs: returns, text: "return $value;"},
		{weight: 1, needs: returns, text: "return;"},
		{weight: 2, needs: returns | awaits, text: "return await $value;"},
		{weight: 2, needs: throws, text: "throw $label;"},
		{weight: 3, needs: breaks, text: "break;"},
		{weight: 1, needs: breaks, text: "continue;"},
	},
	"crash": {
		{weight: 15, text: ""},
		// Only once: how soon Node resumes a drain that was cut short twice is up to its own background tasks.
		{weight: 1, needs: crashes, text: "if (!global.crashed) throw (global.crashed = $label);"},
	},
	"yield": {
		{weight: 2, text: "yield $label;"},
		{weight: 3, text: "log($label, yield $value);"},
		{weight: 3, text: "log($label, yield* $iterable);"},
		{weight: 2, text: "try {\n  $yield\n} finally {\n  $block\n}"},
		{weight: 1, text: "try {\n  $yield\n} catch (error) {\n  log($label, error);\n  $block\n}"},
	},
	"request": {
		{weight: 6, text: "next($label)"},
		{weight: 1, text: "return($label)"},
		{weight: 2, text: "return($value)"},
		{weight: 2, text: "throw($label)"},
	},
	"value":    values,
	"promise":  promises,
	"thenable": thenables,
	"iterable": iterables,
	"class": {
		{weight: 12, text: "Promise"},
		{weight: 1, text: "Sub"},
		{weight: 1, text: "Loud"},
		{weight: 1, text: "Plain"},
	},
	"handler": {
		{weight: 5, text: "(value) => log($label, value)"},
		{weight: 3, text: "() => ($plainValue)"},
		{weight: 4, text: "(value) => {\n  log($label, value);\n  $handlerBody\n}"},
		{weight: 2, text: "async (value) => {\n  log($label, value);\n  $asyncBody\n}"},
		{weight: 1, text: "() => fail($label)"},
		{weight: 1, text: "null"},
	},
	"settle": {
		{weight: 5, text: "resolve($plainValue);"},
		{weight: 2, text: "reject($label);"},
		{weight: 1, text: "resolve($plainValue); reject($label);"},
		{weight: 1, text: "resolve($label); fail($label);"},
		{weight: 1, text: "fail($label);"},
		{weight: 2, text: "process.nextTick(() => resolve($plainValue));"},
		{weight: 1, text: "Promise.resolve($label).then(reject);"},
	},
	"items": {
		{weight: 1, text: "[]"},
		{weight: 1, text: "[$label, $label]"},
		{weight: 2, text: "[$value]"},
		{weight: 5, text: "[$value, $value]"},
		{weight: 2, text: "[$value, $value, $value]"},
	},
	// The methods of a hand-written iterator, besides next.
	"closers": {
		{weight: 2, text: ""},
		{weight: 3, text: "return: (value) => (log($label, value), $result),"},
		{weight: 3, text: "return: (value) => (log($label, value), $result),\nthrow: (value) => (log($label, value), $result),"},
	},
	"result": {
		{weight: 3, text: "{ done: true, value: $plainValue }"},
		{weight: 1, text: "{ done: false, value: $label }"},
		{weight: 2, text: "Promise.resolve({ done: true, value: $label })"},
		{weight: 1, needs: failsToClose, text: "fail($label)"},
		{weight: 1, needs: failsToClose, text: "$label"},
	},
}

var statements = []*rule{
	{weight: 5, text: "log($label);"},
	{weight: 1, text: "ruler($label, 6);"},
	{weight: 9, text: "watch($label, $promise);"},
	{weight: 2, text: "$promise;"},
	{weight: 4, text: "const #promise = $promise;"},
	{weight: 3, text: "watch($label, @promise);"},
	{weight: 2, text: "let #settle;\nconst #promise = new $class((resolve) => (#settle = resolve));"},
	{weight: 1, since: 22, text: "const { promise: #promise, resolve: #settle } = $class.withResolvers();"},
	{weight: 5, text: "@settle($label);"},
	{weight: 2, text: "@settle($promise);"},

	{weight: 4, text: "process.nextTick(() => {\n  $callbackBody\n});"},
	{weight: 2, text: "process.nextTick(log, $label);"},
	{weight: 3, since: 18, text: "queueMicrotask(() => {\n  $callbackBody\n});"},

	{weight: 3, text: "async function #task() {\n  $asyncBody\n}\nwatch($label, #task());"},
	{weight: 12, needs: awaits | throws, text: "log($label, await $value);"},
	{weight: 4, needs: awaits, text: "await $label;"},
	{weight: 4, needs: awaits, text: "try {\n  log($label, await $value);\n} catch (error) {\n  log($label, error);\n}"},
	{weight: 2, needs: awaits, text: "try {\n  $tryBlock\n} catch (error) {\n  log($label, error);\n  $block\n}"},
	{weight: 3, needs: awaits, text: "try {\n  $block\n} finally {\n  $block\n}"},
	{weight: 2, needs: awaits, text: "for (let i = 0; i < 2; i++) {\n  $loopBlock\n}"},
	{weight: 9, needs: awaits | throws, text: "for await (const item of $iterable) {\n  log($label, item);\n  $loopBlock\n}"},
	{weight: 2, needs: awaits | throws, text: "#outer: for (let i = 0; i < 2; i++) {\n  for await (const item of $iterable) {\n" +
		"    log($label, i, item);\n    if (i === 0) continue #outer;\n    break #outer;\n  }\n}"},
	{weight: 2, needs: awaits | throws, text: "log($label, ...[await $value, log($label)], (await $label) && { key: await $value });"},

	{weight: 12, needs: yields, text: "$yield"},
	{weight: 4, needs: yields, text: "yield $label;"},
	{weight: 6, text: "async function* #generator() {\n  $generatorBody\n}\nconst #iterator = #generator();\n" +
		"watch($label, #iterator.next());\nwatch($label, #iterator.$request);\nwatch($label, #iterator.$request);"},
	{weight: 2, text: "const #iterator = @generator();"},
	{weight: 5, text: "watch($label, @iterator.$request);"},
}

var values = []*rule{
	{weight: 4, text: "$label"},
	{weight: 2, text: "Promise.resolve($label)"},
	{weight: 1, text: "Promise.reject($label)"},
	{weight: 7, text: "$promise"},
	{weight: 3, text: "$thenable"},
	{weight: 1, needs: awaits | throws, text: "(await $value)"},
}

var promises = []*rule{
	{weight: 3, text: "Promise.resolve($label)"},
	{weight: 1, text: "Promise.reject($label)"},
	{weight: 4, text: "$class.resolve($value)"},
	{weight: 1, text: "$class.reject($label)"},
	{weight: 4, text: "new $class((resolve, reject) => { $settle })"},
	{weight: 4, text: "@promise"},
	{weight: 8, text: "$promise.then($handler)"},
	{weight: 3, text: "$promise.then($handler, $handler)"},
	{weight: 4, text: "$promise.catch($handler)"},
	{weight: 4, text: "$promise.finally($handler)"},
	{weight: 2, text: "$class.all($items)"},
	{weight: 2, text: "$class.race($items)"},
	{weight: 2, since: 18, text: "$class.allSettled($items)"},
	{weight: 2, since: 18, text: "$class.any($items)"},
	{weight: 1, since: 24, text: "$class.try(() => {\n  $handlerBody\n})"},
	{weight: 1, since: 22, text: "Array.fromAsync($closableIterable)"},
	{weight: 1, since: 22, text: "Array.fromAsync($closableIterable, (item) => (log($label, item), $plainValue))"},
	{weight: 6, text: "(async () => {\n  $asyncBody\n})()"},
	{weight: 1, text: "({\n  async method() {\n    $asyncBody\n  },\n}).method()"},
	{weight: 1, text: "(async (parameter = fail($label)) => log($label))()"},
	{weight: 3, text: "@task()"},
	{weight: 3, text: "@iterator.$request"},
	{weight: 1, text: "Object.assign(Promise.resolve($label), { then(resolve, reject) { log($label); $settle } })"},
	{weight: 1, text: "Object.assign(Promise.resolve($label), { constructor: $class })"},
}

var thenables = []*rule{
	{weight: 2, text: "{ then: (resolve) => resolve(log($label)) }"},
	{weight: 5, text: "{ then(resolve, reject) { log($label); $settle } }"},
	{weight: 1, text: "{ get then() { log($label); return (resolve) => resolve($label); } }"},
	{weight: 1, text: "{ get then() { throw $label; } }"},
}

var iterables = []*rule{
	{weight: 1, text: "[$label, Promise.resolve($label)]"},
	{weight: 3, text: "$items"},
	{weight: 3, text: "@generator()"},
	{weight: 2, text: "@iterator"},
	{weight: 5, text: "(async function* () {\n  $generatorBody\n})()"},
	{weight: 2, text: "(function* () {\n  try {\n    yield $plainValue;\n    yield $plainValue;\n  } finally {\n    log($label);\n  }\n})()"},
	{weight: 2, text: "{\n  left: 2,\n  [Symbol.iterator]() { return this; },\n" +
		"  next() { return { done: this.left-- <= 0, value: $plainValue }; },\n  $closers\n}"},
	{weight: 1, text: "{\n  left: 2,\n  [Symbol.asyncIterator]() { return this; },\n" +
		"  next() { return { done: this.left-- <= 0, value: $plainValue }; },\n  $closers\n}"},
	{weight: 2, text: "{\n  left: 2,\n  [Symbol.asyncIterator]() { return this; },\n" +
		"  async next() { return { done: this.left-- <= 0, value: $plainValue }; },\n  $closers\n}"},
}
