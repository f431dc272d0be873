package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"evloop/engine"
)

func runOnPaths(t testing.TB, text string, config engine.Config, interpreted bool) engine.Paths {
	t.Helper()
	config.Entry = engine.Source{Path: "/a.js", Text: text}
	run, err := engine.RunOnPaths(toyHost{dialect: engine.Node24, asScript: strings.HasPrefix(text, "//")}, config, interpreted)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return run
}

// runOnBothPaths returns the run that has the fast path. A text that starts with a comment is a classic script.
func runOnBothPaths(t *testing.T, text string, config engine.Config) engine.Paths {
	t.Helper()
	slow, fast := runOnPaths(t, text, config, true), runOnPaths(t, text, config, false)
	if slow.Output != fast.Output || slow.Time != fast.Time || slow.Status != fast.Status || slow.Fast != 0 {
		t.Fatalf("%s\ngoja: %+v\nfast: %+v", text, slow, fast)
	}
	return fast
}

func TestCommonLoopsTakeTheFastPath(t *testing.T) {
	for _, text := range []string{
		`let s = 0; for (let i = 0; i < 5000; i++) s += i; console.log(s)`,
		"// globals\nvar s = 0; n = 5000; for (i = 0; i < n; i++) s += Math.sqrt(i); console.log(s, i)",
		`const { sin } = Math, data = { list: { n: 5000 } }; let s = 0; for (let i = 0; i < data.list.n; i++) s += sin(i) * Math.PI; console.log(s)`,
		`let s = 0; for (let i = 0; i < 5000; i++) s += Math.random(); console.log(s, Math.random())`,
		`for (let i = 0; i < 5000; i++) if (i % 1000 === 0) setTimeout(() => console.log(i))`,
		`const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); console.log(fib(18))`,
		`const m = { fib(n) { if (n < 2) return n; return m.fib(n - 1) + m.fib(n - 2) } }; console.log(m.fib(18))`,
		`function isPrime(n) { for (let d = 2; d * d <= n; d++) if (n % d === 0) return false; return n > 1 }
		 let found = 0, n = 0; while (found < 300) if (isPrime(++n)) found++; console.log(n)`,
		`let n = 0; outer: for (let i = 2; i < 900; i++) { for (let j = 2; j < i; j++) if (i % j === 0) continue outer; n++ } console.log(n)`,
		`const by = (k) => (x) => x * k, two = by(2), three = by(3); let s = 0; for (let i = 0; i < 5000; i++) s += two(i) - three(i); console.log(s)`,
		`let k = 1; const f = (n) => n < 2 ? k : f(n - 1) + f(n - 2); for (k of [1, 2, 1, -0, 0]) console.log(f(20))`,
		`function idle() {} (async () => { await 0; const start = Date.now(); let i = start; while (i < start + 5000) idle(i++) })()`,
	} {
		if run := runOnBothPaths(t, text, engine.Config{}); run.Fast < 10*run.Slow {
			t.Errorf("%s: %+v", text, run)
		}
	}
}

func TestTheFastPathIsInvisible(t *testing.T) {
	const loop = ` for (let i = 0; i < 500; i++) `
	for _, text := range []string{
		`let s = 0, reads = 0; Object.defineProperty(globalThis, 'g', { get: () => ++reads });` + loop + `s += g; console.log(s, reads)`,
		`let s = 0; Object.defineProperty(Object.prototype, 'g', { get: Math.random });` + loop + `s += g; console.log(s)`,
		`let s = 0, n = 0; Object.setPrototypeOf(globalThis, new Proxy({}, { has: (_, k) => k === 'g', get: () => ++n }));` + loop + `s += g; console.log(s)`,
		`let s = 0; Object.defineProperty(globalThis, 'g', { value: 1 });` + loop + `s += ++g; console.log(s, g)`,
		`let s = 0, n = 0; const o = { get g() { return ++n } }, p = new Proxy({ g: 1 }, { get: () => ++n });` + loop + `s += o.g;` + loop + `s += p.g; console.log(s)`,
		`let s = 0, n = 0; const o = { valueOf: () => ++n };` + loop + `s += o; console.log(s)`,
		`let s = 0, n = 0; with ({ get g() { return ++n } })` + loop + `s += g; console.log(s)`,
		`let s = 0; Math.sqrt = Math.abs;` + loop + `s += Math.sqrt(i); Math.floor = (x) => x / 2;` + loop + `s += Math.floor(i); console.log(s)`,
		`let s = 0; try {` + loop + `{ s++; if (i === 400) s += late } } catch (e) { console.log(e.message, s) } let late = 1`,
		`const k = 0; let s = 0; try {` + loop + `{ s++; if (i === 400) k++ } } catch (e) { console.log(e.message, s) }`,
		`let s = 0; const peek = () => s;` + loop + `s += peek() % 7 + 1; console.log(s)`,
		"// a global\nvar s = 0;" + loop + `s += globalThis.s % 7 + 1; console.log(s)`,
		`let s = 0, calls = 0; function f(x) { if (x > 400) return late; calls++; return x } try {` + loop + `s += f(i) } catch {} let late; console.log(s, calls)`,
		`let s = 0, f; const twin = (x) => x + n; var n = 1; with ({ n: 2 }) f = (x) => x + n;` + loop + `s += f(i); console.log(s)`,
		`let s = 0, n = 1; const twin = (x) => x + n, f = ((n) => eval('(x) => x + n'))(2); for (let i = 0; i < 500; i++) s += twin(i) * f(i); console.log(s)`,
		`let s = 0; function f(x, y) { if (x & 1) y = 1; return y }` + loop + `s += f(i) | 0; console.log(s)`,
		`let s = 0; function f(x) { arguments[0] = 2; return x }` + loop + `s += f(i); console.log(s)`,
		`let s = '', b = 0n;` + loop + `s += i;` + loop + `b += 1n; console.log(s.length, b)`,
		`let s = 0;` + loop + `{ let u; if (i & 1) u = 1; s += u | 0 } console.log(s)`,
		`let s = 0;` + loop + `s += (i === true) + (i == true) + (i > 5 && i); console.log(s)`,
		`const down = (n) => n && down(n - 1) + 1; console.log(down(5000)); try { down(1e6) } catch (e) { console.log(e.message) }`,
		`const fs = []; for (let i = 0; i < 500; fs.length < 40 && fs.push(() => i), i++); console.log(fs.map((f) => f()).join())`,
	} {
		if run := runOnBothPaths(t, text, engine.Config{}); run.Status != engine.Finished || run.Output == "" {
			t.Errorf("%s: %+v", text, run)
		}
	}
}

func TestALoopSeesItsOwnExportThroughAnImport(t *testing.T) {
	host := toyHost{dialect: engine.Node24, modules: map[string]string{"b": `export { sum as seen } from 'a'`}}
	run := host.run(t, "a.mjs", `import { seen } from 'b'; export let sum = 1;
		for (let i = 0; i < 100; i++) sum += seen;
		console.log(sum === 2 ** 100)`)
	if !slices.Equal(run.stdout, []string{"true"}) {
		t.Errorf("got %+v", run)
	}
}

func TestOnlyLoopsWithoutABoundMeetTheLimit(t *testing.T) {
	for text, want := range map[string]engine.Status{
		`for (let i = 0; i < 3e6; i++);`:                                 engine.Finished,
		`let n = 3e6; while (n--);`:                                      engine.Finished,
		`let i = 0; while (true) { if (++i > 3e6) break }`:               engine.Finished,
		`for (let i = 0; i < 3; i++) for (let j = 0; j < 2e6; j++);`:     engine.Finished,
		`(function f(n) { return n < 2 ? n : f(n - 1) + f(n - 2) })(33)`: engine.Finished,
		`while (true) {}`:                                       engine.Limit,
		`for (let i = 0; i >= 0; i++);`:                         engine.Limit,
		`for (let i = 0; i < Infinity; i++);`:                   engine.Limit,
		`for (let i = 0; i !== 1001; i += 2);`:                  engine.Limit,
		`for (let i = 0; i < 5000; i = (i + 1) % 4999);`:        engine.Limit,
		`let s = 0; for (;;) for (let i = 0; i < 1e9; i++) s++`: engine.Limit,
		`for (;;) for (let i = 0; i < 100; i++);`:               engine.Limit,
		`for (let i = 0; i < 100; i++) while (i === 50);`:       engine.Limit,
	} {
		if run := runOnPaths(t, text, engine.Config{Limits: engine.Limits{Iterations: 10_000}}, false); run.Status != want {
			t.Errorf("%s: %+v, want %s", text, run, want)
		}
	}
}

func TestALongLoopReportsItsProgress(t *testing.T) {
	var lines []int
	progress := func(at engine.Place, _ int64) { lines = append(lines, at.Line) }
	runOnPaths(t, "let i = 0;\nwhile (i < 1e4) i++;\nwhile (i > 0) i++;", engine.Config{Progress: progress, Limits: engine.Limits{Iterations: 3e8}}, false)
	if !slices.Equal(lines, []int{3, 3}) {
		t.Errorf("got reports for the lines %v", lines)
	}
}

func TestUntilStopsInTheMiddleOfAFastLoop(t *testing.T) {
	for text, until := range map[string]time.Duration{
		`for (let i = 0; i < 1e15; i++) if (i % 1e6 === 0) console.log(i)`: 2500 * time.Microsecond,
		`console.log('0\n1000000\n2000000'); for (let i = 0; ; i++);`:      time.Hour,
	} {
		run := runOnPaths(t, text, engine.Config{Until: until}, false)
		if run.Status != engine.Stopped || run.Time != until || run.Output != "0\n1000000\n2000000" {
			t.Errorf("%s: %+v", text, run)
		}
	}
}
