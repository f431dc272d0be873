package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// sharedState is what random callbacks use. Each keeps what it learns in a list of its own.
const sharedState = `
let n = 2, k = 0, flag = false, held = null;
const o = { n: 2, a: 0 }, child = Object.create(o), list = [1, 2], map = new Map([['a', 1]]), set = new Set(['b']);
const bytes = new Uint8Array(2), view = new DataView(bytes.buffer), date = new Date(0), pattern = /./g, proxy = new Proxy(o, {});
const box = new class { #n = 2; get n() { return this.#n } set n(to) { this.#n = to } down() { return --this.#n } };
const items = list.values(), counter = (function* () { for (let i = 0; ; i++) yield i })();
const ends = [], promises = [0, 1, 2].map(() => new Promise((end) => ends.push(end)));
const settled = { all: null, race: null }, learned = [[], [], []];
Promise.all(promises).then((all) => settled.all = all);
Promise.race(promises).then((first) => settled.race = first);
const attempt = (list, body) => { try { body(list) } catch (error) { list.push(error.name) } }`

// summary shows all of that. It sorts whatever appends may leave in any order, and so is no look at such an order.
const summary = `{
  const sorted = (items) => [...items].map((item) => JSON.stringify(item)).sort();
  console.log(JSON.stringify([
    n, k, flag, held, sorted(Object.entries(o)), sorted(Object.entries(child)), sorted(list), sorted(map), sorted(set), [...bytes],
    date, pattern.lastIndex, box.n, sorted(items).length, counter.next(), settled, learned, Object.isFrozen(o),
  ]));
}`

// callbackWriter writes random callbacks over sharedState.
type callbackWriter struct {
	*rand.Rand
	// places are the few that one program uses, so that its callbacks often meet.
	places []string
}

func (w callbackWriter) oneOf(options ...string) string { return options[w.IntN(len(options))] }

func newCallbackWriter(seed uint64) callbackWriter {
	w := callbackWriter{Rand: rand.New(rand.NewPCG(seed, 0))}
	for range 2 {
		w.places = append(w.places, w.oneOf("n", "n", "k", "o.n", "o['a']", "o.b", "child.n", "proxy.n", "box.n", "list[0]", "list[3]", "bytes[1]"))
	}
	return w
}

// fill replaces P with a place, N with a small number, K with a key and C with a comparison.
func (w callbackWriter) fill(template string) string {
	var text strings.Builder
	for word := range strings.SplitSeq(template, "$") {
		switch word {
		case "P":
			word = w.oneOf(w.places...)
		case "N":
			word = w.oneOf("0", "1", "1", "2", "3")
		case "K":
			word = w.oneOf("'a'", "'b'", "'n'")
		case "C":
			word = w.oneOf("===", "!==", "<", "<=", ">", ">=", "==")
		}
		text.WriteString(word)
	}
	return text.String()
}

var (
	counterStatements = []string{
		"$P$++", "--$P$", "$P$ += $N$", "$P$ -= $N$", "$P$ += $P$", "$P$ = $N$ + $P$", "$P$ = $P$ - $N$", "$P$ = $N$ - $P$", "$P$ = $N$", "$P$ *= 2",
		"if (--$P$ $C$ $N$) out.push('met')", "if ($N$ $C$ $P$++) out.push('met')", "if (($P$ += $N$) $C$ $P$) out.push('met')",
		"--$P$ || out.push('zero')", "out.push(!$P$--)", "if ($P$ + $N$ $C$ 3) out.push('met')", "out.push($P$)", "out.push($P$++)",
		"out.push(typeof $P$)", "switch (++$P$) { case 3: out.push(3) }", "$P$ ||= $N$", "out.push(box.down() === 1)", "[$P$] = [$N$]",
		"Promise.resolve().then(() => $P$++)", "Promise.resolve().then(() => $P$++).then((got) => out.push(got))",
	}
	otherStatements = []string{
		"flag = true", "out.push(flag)", "if (!flag) { flag = true; out.push('in'); flag = false }", "{ const outer = held; held = [$N$]; held = outer }",
		"held = [$N$]", "delete o[$K$]", "o[$K$] = $N$", "out.push($K$ in child)", "out.push(Object.keys(o))", "out.push({ ...proxy })",
		"for (const key in child) out.push(key)", "Object.assign(child, o)", "Object.freeze(o)", "Object.setPrototypeOf(child, list)",
		"list.push($N$)", "if (list.push($N$) $C$ 3) out.push('full')", "out.push(list.length $C$ 3)", "out.push(list.pop())", "list.length = $N$",
		"out.push(list.join())", "list.reverse()", "out.push(items.next())", "out.push(counter.next())",
		"map.set($K$, $N$)", "out.push(map.get($K$))", "out.push(map.delete($K$))", "out.push(map.size $C$ 1)", "out.push([...map])", "map.clear()",
		"set.add($K$)", "{ set.delete($K$); out.push(set.size === 0) }", "out.push(set.has($K$))", "out.push([...set])",
		"view.setUint16(0, $N$)", "out.push(bytes.join())", "date.setTime($N$)", "out.push(+date)", "out.push(pattern.exec('xy')?.index)",
		"ends[$N$]($N$)", "promises[$N$].then((got) => out.push(got))", "out.push(settled.race)",
	}
)

func (w callbackWriter) callback(statements []string, place int) string {
	var body strings.Builder
	for range 1 + w.IntN(2) {
		body.WriteString(w.fill(w.oneOf(statements...)) + "; ")
	}
	return fmt.Sprintf("attempt(learned[%d], (out) => { %s})", place, body.String())
}

// Two neighbours that do not conflict must leave the same behind in either order, and still not conflict.
func TestCallbacksThatDoNotConflictCommute(t *testing.T) {
	const programs = 500
	swapped := 0
	for seed := range uint64(programs) {
		w, s := newCallbackWriter(seed), settings[seed%uint64(len(settings))]
		statements := [...][]string{counterStatements, otherStatements, slices.Concat(counterStatements, otherStatements)}[w.IntN(3)]
		callbacks := []string{w.callback(statements, 0), w.callback(statements, 1), w.callback(statements, 2), summary}
		if w.IntN(3) == 0 {
			callbacks[1] = strings.Replace(callbacks[0], "learned[0]", "learned[1]", 1)
		}
		if trace, _ := s.runEvents(t, sharedState, callbacks, 0, 1, 2); len(trace.conflicts[1]) > 0 || trace.hasOrdered {
			continue
		}
		swapped++
		_, before := s.runEvents(t, sharedState, callbacks, 0, 1, 2, 3)
		trace, after := s.runEvents(t, sharedState, callbacks, 1, 0, 2, 3)
		if before != after || len(trace.conflicts[1]) > 0 {
			t.Errorf("seed %d, %s:\n%s\nin order: %s\nswapped:  %s %v", seed, s, strings.Join(callbacks[:3], "\n"), before, after, trace.conflicts)
		}
	}
	if swapped < programs/4 {
		t.Errorf("only %d of %d programs had callbacks to swap", swapped, programs)
	}
}
