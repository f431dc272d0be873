package quiz

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

func asyncRules() []*Rule {
	return []*Rule{{
		Name: "async-starts-now", Level: Easy,
		Lesson: "An async function runs at once when it is called, up to its first await.",
		Belief: "the whole of an async function ran later",
		core:   asyncStartsNow, believed: rewriting(`(?m)(async .*\{)$`, "$1 await null;"),
	}, {
		Name: "await-pauses", Level: Easy,
		Lesson: "An await always pauses its function, even if the value is ready. The caller goes on, and the rest of the function runs in a microtask.",
		Belief: "await did not pause for a value that is ready",
		core:   awaitPauses, believed: rewriting(`await (null|Promise\.resolve\(\)|\w+\(\));`, "$1;"),
	}, {
		Name: "missing-await", Level: Easy,
		Lesson: "An async function that calls another waits for it only with await. Without that, it goes on as soon as the other pauses.",
		Belief: "an async function waited for every async function that it calls",
		core:   missingAwait, believed: rewriting(`(?m)^  (send\()`, "  await $1"),
	}, {
		Name: "awaits-take-turns", Level: Medium,
		Lesson: "Each await sends the rest of its function to the back of the microtask queue, so async functions take turns.",
		Belief: "an async function that has resumed ran on to its end",
		core:   awaitsTakeTurns, believed: pausingOnce(),
	}, {
		Name: "for-each", Level: Medium,
		Lesson: "forEach does not wait for an async callback. It starts them all, and the code after it goes on at once.",
		Belief: "forEach waited for each async callback",
		core:   forEach, believed: rewriting(`(\w+)\.forEach\(async`, "await inTurn($1, async").and(patching("forEachWaits", "")),
	}, {
		Name: "starts-at-the-call", Level: Medium,
		Lesson: "Work starts when its function is called, not when its promise is awaited. Two calls before the first await run side by side.",
		Belief: "work started only when its promise is awaited",
		core:   startsAtTheCall, believed: rewriting(`= (load\(.*\));`, "= lazy(() => $1);").and(patching("workStartsWhenAwaited", "")),
	}, {
		Name: "async-return", Level: Hard,
		Lesson: "An async function that returns a promise settles two microtasks later than one that returns a plain value. With return await, it is one.",
		Belief: "an async function passed a settled promise on as fast as a plain value",
		core:   asyncReturn, believed: rewriting(`(?m)^  return Promise\.resolve\(\);\n\}$`, "}"),
	}, {
		Name: "read-before-await", Level: Hard,
		Lesson: "In total += await x, total is read before the pause. What others add to it meanwhile is lost.",
		Belief: "total += await x read total after the pause",
		core:   readBeforeAwait, believed: rewriting(`total \+= (await .*);`, "total = ($1) + total;"),
	}}
}

// pausingOnce drops each await of a ready value but the first of its function.
func pausingOnce() change {
	ready := regexp.MustCompile(`^\s*await (null|Promise\.resolve\(\));`)
	return func(p program) program {
		var kept strings.Builder
		hasPaused := false
		for line := range strings.Lines(p.source) {
			pauses := ready.MatchString(line)
			if !pauses || !hasPaused {
				kept.WriteString(line)
			}
			hasPaused = pauses || hasPaused && !strings.Contains(line, "async ")
		}
		p.source = kept.String()
		return p
	}
}

func asyncStartsNow(c *composer) []string {
	switch c.random.IntN(4) {
	case 0:
		return list(chain(c.asyncCall(c.body()...), c.thens(1)...), logLabel)
	case 1:
		return list(c.start(logLabel, "await "+c.asyncCall(c.body()...)+";", logLabel), logLabel)
	}
	return list(c.start(append(c.body(), c.awaits(1)...)...), logLabel)
}

func awaitPauses(c *composer) []string {
	pause := c.awaitReady()
	if c.oneIn(2) {
		pause = "await " + c.declare(pick(c, "async function", "function"), "", c.body()) + "();"
	}
	body := append(list(pause), c.body()...)
	if !c.oneIn(3) {
		body = append(list(logLabel), body...)
	}
	return list(c.start(body...), logLabel)
}

func missingAwait(c *composer) []string {
	pause := c.awaitReady()
	if c.hidesTicks = true; c.oneIn(2) {
		pause = "await " + c.sleep(gap) + ";"
	}
	c.need("async function send(name) " + block(list(pause, "console.log(name);")))
	calls := list("send(" + label + ");")
	if c.oneIn(2) {
		calls = append(list("await send("+label+");"), calls...)
	}
	return list(c.asyncCall(append(c.merge(calls, c.maybe(logLabel)), logLabel)...) + ";")
}

func awaitsTakeTurns(c *composer) []string {
	if c.oneIn(4) {
		body := list("console.log(name + 1);", c.awaitReady(), "console.log(name + 2);", c.awaitReady(), "console.log(name + 3);")
		started := c.declare("async function", "name", body[c.random.IntN(2):]) + "(" + label + ");"
		return list(started, started)
	}
	first := c.start(append(c.maybe(logLabel), c.awaits(c.between(2, 3))...)...)
	if c.oneIn(2) {
		return c.shuffled(first, c.start(c.awaits(c.between(1, 2))...))
	}
	return c.shuffled(first, c.ruler(c.between(1, 3)))
}

func forEach(c *composer) []string {
	c.hidesTicks = true
	items, parameter, body := label+", "+label, "name", list(c.awaitReady(), "console.log(name);")
	switch c.random.IntN(3) {
	case 0:
		body = list("console.log(name + 1);", c.awaitReady(), "console.log(name + 2);")
	case 1:
		delays := c.delays(2)
		items, parameter = fmt.Sprintf("[%s, %d], [%[1]s, %[3]d]", label, delays[0], delays[1]), "[name, ms]"
		body[0] = "await " + c.sleeper() + "(ms);"
	}
	name := c.name("items", "jobs")
	loop := list("const "+name+" = ["+items+"];", name+".forEach(async "+arrow(parameter, body)+");")
	return list(c.start(slices.Concat(c.maybe(logLabel), loop, c.body())...))
}

// loader declares a function that prints its name after a delay, and returns a call of it for each delay.
func (c *composer) loader(delays []int) (calls []string) {
	c.need("async function load(name, ms) " + block(list("await "+c.sleeper()+"(ms);", "console.log(name);")))
	for _, delay := range delays {
		calls = append(calls, fmt.Sprintf("load(%s, %d)", label, delay))
	}
	return calls
}

func startsAtTheCall(c *composer) []string {
	calls := c.loader(c.delays(2))
	waits := c.shuffled("await user;", "await posts;")
	return list(c.start(slices.Concat(list("const user = "+calls[0]+";", "const posts = "+calls[1]+";"),
		c.maybe(logLabel), list(waits[0], logLabel, waits[1], logLabel))...))
}

func asyncReturn(c *composer) []string {
	use := func(result string) string {
		called := c.asyncCall(append(c.maybe(logLabel), "return "+result+";")...)
		if c.oneIn(3) {
			return c.start("await "+called+";", logLabel)
		}
		return chain(called, c.thens(1)...)
	}
	statements := list(use(resolved), c.ruler(c.between(2, 4)))
	if c.oneIn(2) {
		statements = append(statements, use(pick(c, "42", "await "+resolved)))
	}
	return c.shuffled(statements...)
}

func readBeforeAwait(c *composer) []string {
	const report = "console.log(" + label + " + total);"
	c.need(fmt.Sprintf("let total = %d;", c.between(0, 1)))
	c.need("async function add(amount) " + block(list("total += await "+pick(c, "amount", "Promise.resolve(amount)")+";", report)))
	amounts := c.random.Perm(4)
	add := func(i int) string { return fmt.Sprintf("add(%d);", amounts[i]+1) }
	change := fmt.Sprintf("total += %d;", amounts[2]+1)
	statements := c.shuffled(add(0), pick(c, add(1), add(1), change, c.microtaskInPlace(list(change, report))))
	return c.merge(statements, list(pick(c, report, soon(list(report)), c.microtaskInPlace(list(report)))))
}
