package stateful

// store is one kind of state that tasks share. In its code, $ is its name and @ a number that differs between tasks.
type store struct {
	declaration string
	// mild changes leave the same summary in any order, and harsh ones may not.
	mild, harsh []string
	// A summary hides the order of mild changes, and the details may show it. Tasks read both, and so does the end.
	summary string
	details []string
}

type list = []string

var languageStores = []store{
	{"let $ = 0;", list{"$++", "$ += @", "--$", "$ -= @", "$ = $ + @"}, list{"$ *= 2", "$ = @", "$ ||= @", "$ = $ * 3 + @", "[$] = [@]", "({ x: $ } = { x: @ })"},
		"$", list{"$++", "++$ === 2", "--$ < 0", "($ += @) > 2", "!$", "$-- > 0"}},
	{"var $ = 0;", list{"$ |= 1 << @", "$ = Math.max($, $ | @)"}, list{"$ ^= $ << 1 | @", "$ &&= @", "eval('$ = @')", "for ($ of [@]);"}, "$", list{"eval('$')", "typeof $ + $"}},
	{"let $ = 0.1;", list{"$ += 0"}, list{"$ += 0.@", "$ += 1e16", "$ -= 1e16", "$++"}, "$", list{"$ > 1"}},
	{"let $ = 2 ** 53 - 2;", list{"$ -= 0"}, list{"$ += @", "$ -= @", "$++"}, "$", list{"$ % 2"}},
	{"let $ = '';", list{"$ += 'x'"}, list{"$ += @", "$ += 1", "$ = @ + $", "$ = `${$}@`"}, "$.length", list{"$", "$[0]"}},
	{"let $ = 0n;", list{"$ += @n", "$++"}, list{"$ *= 2n"}, "String($)", list{"$ > 1n"}},
	{"let $;", list{"$ = true", "$ ??= true"}, list{"$ = @", "$ ??= @", "$ = !$", "$ = 0", "$ = -0", "$ = '0'", "$ = undefined"}, "$", list{"Object.is($, -0)", "typeof $"}},
	{"globalThis.$ = 0;", list{"$++", "globalThis.$ += @"}, list{"$ = @", "globalThis['$'] *= 2", "Function('$ = @')()"}, "$", list{"globalThis.$"}},
	{"const $ = [];", list{"$.push(@)", "$.unshift(@)", "$[$.length] = @"}, list{"$.pop()", "$.shift()", "$.length = 0", "$.reverse()", "$.sort()", "$.splice(0, 1, @)", "$.fill(@)"},
		"[...$].sort().join()", list{"$.join()", "$[0]", "$.length", "$.at(-1)", "$.indexOf(1)", "$.includes(2)", "JSON.stringify($)", "$.push(@)", "Math.max(...$)", "`${$}`", "$.concat(0)[0]", "(([x]) => x)($)"}},
	{"const $ = [];", list{"$[@] = @", "$[@] = @ * 2 / 2"}, list{"$[0] = @", "delete $[1]", "$.length = 2", "$.copyWithin(0, 1)", "$.push(@)"},
		"$.join()", list{"$.length", "1 in $", "Object.keys($).join()", "$.filter(Boolean).length", "$.flat().length", "Array.from($).length"}},
	{"const $ = {};", list{"$.k@ = @", "$['k' + @] ??= @", "Object.assign($, { k@: @ })", "Reflect.set($, 'k@', @)"},
		list{"delete $.k1", "$.k1 = @", "Object.freeze($)", "Object.defineProperty($, 'k2', { value: @, configurable: true })", "Object.setPrototypeOf($, { k1: 9 })"},
		"Object.keys($).sort().join()", list{"Object.keys($).join()", "JSON.stringify($)", "$.k1", "'k2' in $", "Object.hasOwn($, 'k1')", "Object.values({ ...$ }).join()",
			"(() => { for (const key in $) return key; })()", "(({ k1, ...rest }) => Object.keys(rest).join())($)", "Object.entries(structuredClone($)).join()", "$"}},
	{"const $ = { count: 0, inner: { count: 0 } };", list{"$.count++", "$.inner.count += @", "$['count'] -= @"}, list{"$.inner = { count: @ }", "$.count *= 2", "with ($) count = @", "[$.count] = [@]"},
		"$.count + ' ' + $.inner.count", list{"$?.inner?.count", "++$.count === 2", "JSON.stringify($)", "$"}},
	{"const $ = new Map();", list{"$.set(@, @)", "$.set('n', ($.get('n') ?? 0) + 1)"}, list{"$.set(1, @)", "$.delete(1)", "$.clear()", "$.has(0) || $.set(0, @)"},
		"[...$].sort().join()", list{"[...$.keys()].join()", "$.size", "$.get(1)", "$.has(2)", "$.values().next().value", "[...new Map($)].join()", "$"}},
	{"const $ = new Set();", list{"$.add(@)", "$.add(0)"}, list{"$.delete(1)", "$.delete(0)", "$.clear()", "$.forEach((x) => x < @ && $.delete(x))"},
		"$.size", list{"[...$].join()", "$.has(1)", "Array.from($)[0]", "$"}},
	{"const $ = new Set([0]), $walk = $.values();", list{"$.add(@)"}, list{"$walk.next()", "$.delete(0)"}, "$.size", list{"$walk.next().value"}},
	{"const $ = new WeakMap(), $key = {};", list{"$.set($key, 1)"}, list{"$.set($key, @)", "$.delete($key)"}, "$.get($key)", list{"$.has($key)"}},
	{"const $ = new (class { count = 0; #items = []; add(x) { this.#items.push(x); } get items() { return this.#items; } reset() { this.#items = []; } })();",
		list{"$.count++", "$.add(@)"}, list{"$.reset()", "$.count = @"}, "$.count + $.items.length", list{"$.items.join()", "$.count"}},
	{"class $ { static #n = 0; static total = 0; static next() { return ++$.#n; } static twice() { $.#n *= 2; } static get n() { return $.#n; } }",
		list{"$.next()", "$.total += @"}, list{"$.twice()", "$.total = $.next() * @"}, "$.n + ' ' + $.total", list{"$.next()"}},
	{"const $ = ((n) => ({ add(x) { n += x; }, scale() { n *= 2; }, get: () => n }))(1);", list{"$.add(@)"}, list{"$.scale()", "$.add('@')"}, "$.get()", list{"$.get() > 2"}},
	{"const $ = (function (n) { return { all: arguments, get: () => n, add: (x) => { n += x; } }; })(0);", list{"$.add(@)", "$.all[0]++"}, list{"$.all[0] = @"}, "$.get()", list{"$.all[0]"}},
	{"const $ = []; for (let i = 0; i < 2; i++) $.push((x) => (i = i * x + 1));", list{"$[@ % 2](1)"}, list{"$[0](@)"}, "$[0](1) + $[1](1)", list{"$[0](1)"}},
	{"const $ = (function* () { for (let n = 0; ; ) n = n * ((yield n) ?? 1) + 1; })();", list{"$.next()"}, list{"$.next(@)", "$.return()"}, "$.next().value", list{"$.next().done"}},
	{"const $ = [1, 2, 3, 4].values();", list{"$.next()"}, list{"for (const x of $) if (x >= @) break"}, "$.next().value", list{"[...$].length"}},
	{"const $ = /\\d/g;", list{"$.test('1234567')"}, list{"$.lastIndex = @", "'12'.replace($, '')", "$.exec('a@')"}, "$.lastIndex", list{"$.exec('1234567')?.[0]"}},
	{"/(0)/.test('0');", list{"/(1)/.test('1')"}, list{"/(\\d)/.test('@')", "'@'.match(/(.)/)"}, "RegExp.lastParen", list{"RegExp.lastMatch"}},
	{"const $ = new Date(0);", list{"$.setTime($.getTime() + @)"}, list{"$.setUTCSeconds(@)"}, "+$", list{"$.toISOString()"}},
	{"const $ = new Uint8Array(8), $view = new DataView($.buffer);", list{"$[@] = @", "$[0] += 100"}, list{"$view.setUint16(0, @)", "$.fill(@)", "$.subarray(1).set([@])", "$.reverse()"},
		"$.join()", list{"$view.getUint32(0)", "new Uint16Array($.buffer)[0]", "new TextDecoder().decode($).charCodeAt(1)"}},
	{"const $ = new Uint8ClampedArray(1);", list{"$[0] += 100"}, list{"$[0] -= 150"}, "$[0]", list{"$[0] > 0"}},
	{"const $ = { raw: 0, get value() { return this.raw; }, set value(x) { this.raw = Math.min(x, 3); } };", list{"$.value++"}, list{"$.value -= @", "$.value += 3"}, "$.value", list{"$.raw"}},
	{"const $base = { n: 0 }, $ = Object.create($base);", list{"$base.n++"}, list{"$.n++", "delete $.n", "$.n += @"}, "$.n", list{"Object.hasOwn($, 'n')"}},
	{"const $seen = [], $ = new Proxy({}, { get: (_, key) => $seen.push(key) });", list{"$.k@", "$[@]"}, list{"$seen.pop()"}, "$seen.length", list{"$seen.join()", "$.size"}},
	{"const $ = {}, $keys = [0, 1, 2, 3, 4, 5, 6, 7].map(Symbol);", list{"$[$keys[@]] = @"}, list{"delete $[$keys[1]]"}, "Reflect.ownKeys($).length", list{"Object.getOwnPropertySymbols($).map(String).join()"}},
	{"let $, $settle; new Promise((...both) => ($settle = both)).then((x) => ($ = x), (x) => ($ = -x));", list{"$settle[0](1)"}, list{"$settle[0](@)", "$settle[1](@)"}, "$", list{"$ > 0"}},
	{"let $open; const $ = [], $gate = new Promise((resolve) => ($open = resolve));", list{"$gate.then(() => $.push(@)), $open()", "(async () => { await $gate; $.push(@); })()"}, list{"$open()"}, "$.length", list{"$.join()"}},
	{"let $tail = Promise.resolve(); const $ = [];", list{"$tail = $tail.then(() => $.push(@))"}, list{"$tail.then(() => $.pop())"}, "$.length", list{"$.join()"}},
	{"let $; const $each = [], $all = [0, 1].map(() => new Promise((resolve) => $each.push(resolve))); Promise.all($all).then((x) => ($ = x.join()));",
		list{"$each[@ % 2](@ % 2)"}, list{"$each[0](@)", "$each[1](@)"}, "$", list{"$ === undefined"}},
	{"let $; const $each = [], $all = [0, 1].map(() => new Promise((_, reject) => $each.push(reject))); Promise.any($all).catch((e) => ($ += e.errors)); Promise.all($all).catch((x) => ($ = x));",
		list{"$each[@ % 2](0)"}, list{"$each[@ % 2](@)"}, "$", list{"$ === undefined"}},
	{"const $ = [], $steps = (async function* () { for (;;) $.push(yield); })();", list{"$steps.next(0)"}, list{"$steps.next(@)", "$steps.return()"}, "$.length", list{"$.join()"}},
	{"const $ = [], $target = new EventTarget();", list{"$target.addEventListener('x', () => $.push(@))"}, list{"$target.dispatchEvent(new Event('x'))"},
		"($target.dispatchEvent(new Event('x')), $.length)", list{"($target.dispatchEvent(new Event('x')), $.join())"}},
	{"const $ = new AbortController();", list{"$.abort(0)"}, list{"$.abort(@)"}, "$.signal.reason", list{"$.signal.aborted"}},
	{"const $ = new URLSearchParams();", list{"$.append('k@', @)"}, list{"$.set('k1', @)", "$.sort()"}, "[...$].length", list{"String($)"}},
}

var nodeStores = []store{
	{"const $ = [], $bus = new (require('events'))();", list{"$bus.on('x', () => $.push(@))", "$bus.once('x', () => $.push(@))"}, list{"$bus.emit('x')", "$bus.removeAllListeners('x')"},
		"$bus.listenerCount('x') + $.length", list{"($bus.emit('x'), $.join())"}},
	{"const $ = Buffer.alloc(8);", list{"$[@] = @", "$.writeUInt8(@, @)"}, list{"$.write('@')", "$.fill(@)", "Buffer.from('@').copy($)"}, "$.toString('hex')", list{"$.readUInt16BE(0)", "$.indexOf(1)"}},
	{"", list{"process.exitCode = 1"}, list{"process.exitCode = @", "process.exit(@)", "throw new Error('@')"}, "process.exitCode", list{"!process.exitCode"}},
	{"", list{"process.env.$_@ = @"}, list{"process.env.$_1 = @"}, "process.env.$_1", list{"'$_2' in process.env"}},
	{"fs.writeFileSync('$', '');", list{"fs.appendFileSync('$', '@')"}, list{"fs.writeFileSync('$', '@')"}, "fs.statSync('$').size", list{"fs.readFileSync('$', 'utf8')"}},
}

// The page's text is part of an outcome, so a change to it counts although no code may read it.
var browserStores = []store{
	{"const $ = document.body.appendChild(document.createElement('p'));", list{"$.textContent = 'done'", "$.title = 'done'"},
		list{"$.textContent = @", "$.textContent += @", "$.innerHTML = '<b>@</b>'", "$.hidden = !$.hidden", "$.remove()", "$.style.display = @ % 2 ? 'none' : ''"},
		"$.isConnected", list{"$.textContent", "$.innerText", "document.body.textContent", "$.outerHTML"}},
	{"const $ = document.body.appendChild(document.createElement('ul'));", list{"$.append(document.createElement('li'))"},
		list{"$.append('@')", "$.prepend('@')", "$.firstChild?.remove()", "$.replaceChildren()", "$.insertAdjacentHTML('beforeend', '<li>@</li>')"},
		"$.children.length", list{"$.innerHTML", "document.querySelectorAll('li').length", "$.lastChild?.nodeName"}},
	{"const $ = [0, 1, 2, 3, 4, 5, 6, 7].map(() => document.body.appendChild(document.createElement('p')));", list{"$[@].textContent = @", "$[@].append('@')", "$[@].className = 'done'"},
		list{"$[1].textContent = @", "$[1].append($[@ + 1])", "document.body.append($[@])"}, "$.length", list{"document.body.textContent", "$[2].textContent", "document.querySelectorAll('.done').length"}},
	{"const $ = document.createElement('div');", list{"$.classList.add('c@')", "$.dataset['k@'] = @", "$.setAttribute('a@', '')"}, list{"$.classList.toggle('c1')", "$.id = 'i@'"},
		"$.classList.length", list{"$.className", "$.outerHTML", "$.matches('.c1')"}},
	{"const $ = document.body.appendChild(document.createElement('input'));", list{"$.value = 'x'"}, list{"$.value += @", "$.focus()", "$.blur()", "$.disabled = true"}, "$.value", list{"document.activeElement === $"}},
	{"const $ = [], $node = document.createElement('p'); new MutationObserver((records) => $.push(records[0].attributeName)).observe($node, { attributes: true });",
		list{"$node.setAttribute('a@', '')"}, list{"$.pop()"}, "$.length", list{"$.join()"}},
	{"const $ = [], $button = document.createElement('button');", list{"$button.addEventListener('click', () => $.push(@))"}, list{"$button.click()", "$button.onclick = () => $.push(-@)"}, "$.length", list{"($button.click(), $.join())"}},
	{"", list{"localStorage.setItem('$_@', @)"}, list{"localStorage.setItem('$_1', @)", "localStorage.clear()"}, "localStorage.length", list{"localStorage.getItem('$_1')"}},
	{"", list{"document.title = 'x'"}, list{"document.title += @"}, "document.title", list{"document.title.length"}},
}
