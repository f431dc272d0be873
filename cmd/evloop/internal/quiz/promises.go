package quiz

import "slices"

// failing finds code that has a rejection.
const failing = `throw |reject`

func promiseRules() []*Rule {
	constructing := rewriting(`new Promise\(\(resolve`, "construct((resolve")
	return []*Rule{{
		Name: "then-waits", Level: Easy,
		Lesson: "A promise's callback never runs at once. Even if the promise is settled, it waits in the microtask queue until the running code has ended.",
		Belief: "the callback of a settled promise ran at once",
		core:   thenWaits, believed: patching("settledPromisesCallAtOnce", `Promise\.resolve\(\)\s*\.then|queueMicrotask`),
	}, {
		Name: "executor", Level: Easy,
		Lesson: "The function that is given to new Promise runs at once. Only the callbacks of then wait.",
		Belief: "the function that is given to new Promise ran later",
		core:   executor, believed: constructing.and(patching("executorsWait", "")),
	}, {
		Name: "after-resolve", Level: Easy,
		Lesson: "Calling resolve neither ends the function nor runs the promise's callbacks. It queues them, and the code after it goes on.",
		Belief: "resolve ended the function, as return does",
		core:   afterResolve, believed: rewriting(`(?m)^(\s+)resolve\(\);`, "${1}return resolve();"),
	}, {
		Name: "chains-take-turns", Level: Medium,
		Lesson: "A then is queued only when the one before it has run, and joins the back of the queue. So two chains take turns.",
		Belief: "a chain ran to its end before the next began",
		core:   chainsTakeTurns, believed: patching("chainsRunToTheirEnd", `\)\s*\.then(?s:.*)\)\s*\.then`).unless(failing + `|return |catch|finally|Promise\.(all|race|any)`),
	}, {
		Name: "branches", Level: Medium,
		Lesson: "Two calls of then on the same promise make no chain. Both callbacks are queued as soon as it is settled, ahead of what is chained to either.",
		Belief: "a second then on a promise waited for the chain of the first",
		core:   branches, believed: rewriting(`const shared =`, "let shared =").and(rewriting(`(?m)^(\s*)shared(\s*\.then)`, "${1}shared = shared$2")),
	}, {
		Name: "settles-once", Level: Medium,
		Lesson: "A promise settles once. Later calls of resolve or reject do nothing, though the code around them runs.",
		Belief: "the last call of resolve or reject decided",
		core:   settlesOnce, believed: rewriting(`new Promise\(\(resolve, reject\) => \{\n`, "construct((resolve, reject) => {\n").and(patching("lastSettlementWins", "")).unless(`, ms\)`),
	}, {
		Name: "missing-return", Level: Medium,
		Lesson: "A chain waits for a promise only if the callback returns it.",
		Belief: "a chain waited for a promise that its callback does not return",
		core:   missingReturn, believed: rewriting(`(?m)^( {4,})(sleep\(\d+\)\.then|save\()`, "${1}return $2"),
	}, {
		Name: "call-or-callback", Level: Medium,
		Lesson: "In then(f()), f is called at once, while the chain is being built. Only a function that is handed over is called later.",
		Belief: "then(f()) put off the call of f",
		core:   callOrCallback, believed: rewriting(`\.then\((\w[\w.]*\()`, ".then(() => $1"),
	}, {
		Name: "returned-promise", Level: Hard,
		Lesson: "Resolving a promise with another, as by returning one from a then callback, takes two more microtasks than a plain value does.",
		Belief: "a settled promise were passed on as fast as a plain value",
		core:   returnedPromise, believed: rewriting(`(return |resolve\()Promise\.resolve\(\)`, "${1}undefined"),
	}, {
		Name: "thenable", Level: Hard,
		Lesson: "The then method of an object that is no promise is called in a microtask of its own, and not at once.",
		Belief: "the then method of a thenable were called at once",
		core:   thenable, believed: rewriting(`Promise\.resolve\(thenable\)|(await )thenable`, "${1}new Promise((r) => thenable.then(r))"),
	}}
}

func promiseOf(parameters string, body []string) string {
	return "new Promise(" + arrow(parameters, body) + ")"
}

func newPromise(name, parameters string, body []string) string {
	return "const " + name + " = " + promiseOf(parameters, body) + ";"
}

// promiseWith makes a promise and chains links to it, in one statement or in two.
func (c *composer) promiseWith(parameters string, body []string, links ...string) []string {
	if len(links) == 1 && c.oneIn(2) {
		return list(chain(promiseOf(parameters, body), links...))
	}
	name := c.name("promise", "result", "pending")
	return list(newPromise(name, parameters, body), chain(name, links...))
}

func thenWaits(c *composer) []string {
	if c.oneIn(3) {
		name := c.name("ready", "cached")
		return list("const "+name+" = "+resolved+";", chain(name, c.thens(1)...), logLabel)
	}
	return c.somewhere(chain(resolved, c.thens(c.between(1, 2))...), logLabel)
}

func executor(c *composer) []string {
	settle := pick(c, "resolve();", "resolve();", "setTimeout(resolve, 0);")
	return c.somewhere(append(c.promiseWith("resolve", append(c.body(), settle), c.thens(1)...), logLabel)...)
}

func afterResolve(c *composer) []string {
	body := append(list("resolve();"), c.body()...)
	if c.oneIn(2) {
		body = append(list(logLabel), body...)
	}
	if c.oneIn(3) {
		body = c.body(soon(body))
	}
	return c.promiseWith("resolve", body, c.thens(1)...)
}

func chainsTakeTurns(c *composer) []string {
	first := chain(resolved, c.thens(c.between(2, 3))...)
	if c.oneIn(4) {
		inner := chain(resolved, c.thens(2)...)
		return list(chain(resolved, append(list(link("then", c.body(inner))), c.thens(c.between(1, 2))...)...))
	}
	return c.somewhere(c.shuffled(first, c.ruler(c.between(1, 3)))...)
}

func branches(c *composer) []string {
	source := resolved
	if c.oneIn(3) {
		source = c.sleep(pick(c, 0, gap))
	}
	statements := list("const shared = "+source+";", chain("shared", c.thens(c.between(2, 3))...))
	for range c.between(1, 2) {
		statements = append(statements, chain("shared", c.thens(c.between(1, 2))...))
	}
	return statements
}

func settlesOnce(c *composer) []string {
	c.hidesTicks = true
	settlers := c.shuffled("resolve("+label+");", pick(c, "resolve(", "reject(", "reject(")+label+");")
	body := c.merge(settlers, list(logLabel))
	if c.oneIn(3) {
		body = list(soon(body))
	}
	return c.promiseWith("resolve, reject", body, ".then((value) => console.log(value))", ".catch((reason) => console.log(reason))")
}

func missingReturn(c *composer) []string {
	work := func(delay int) string { return chain(c.sleep(delay), link("then", list(logLabel))) }
	if c.oneIn(2) {
		c.sleeper()
		c.need("async function save(name) " + block(list("await sleep(100);", "console.log(name);")))
		work = func(int) string { return "save(" + label + ");" }
	}
	links := list(link("then", append(c.body(), work(gap))))
	if c.oneIn(2) {
		links = c.shuffled(links[0], link("then", list("return "+work(2*gap))))
	}
	return list(chain(resolved, append(links, c.thens(c.between(1, 2))...)...))
}

func callOrCallback(c *composer) []string {
	c.hidesTicks = true
	called := ".then(console.log(" + label + "))"
	if c.oneIn(2) {
		c.need("const report = (name) => console.log(name);")
		called = ".then(report(" + label + "))"
	}
	head := resolved
	if c.oneIn(3) {
		head = c.sleep(gap)
	}
	return list(chain(head, c.merge(c.thens(c.between(1, 2)), list(called))...))
}

func returnedPromise(c *composer) []string {
	var slow []string
	if c.oneIn(3) {
		slow = c.promiseWith("resolve", c.body("resolve("+resolved+");"), c.thens(1)...)
	} else {
		returning := link("then", append(c.body(), "return "+resolved+";"))
		slow = list(chain(resolved, slices.Concat(c.thens(c.random.IntN(4)/3), list(returning), c.thens(1))...))
	}
	return c.merge(slow, list(c.ruler(c.between(3, 4))))
}

func thenable(c *composer) []string {
	c.need("const thenable = " + block(list("then(resolve) "+block(c.body("resolve();"))+",")) + ";")
	if c.oneIn(2) {
		return c.shuffled(c.start(logLabel, "await thenable;", logLabel), c.ruler(c.between(1, 3)))
	}
	return c.shuffled(chain("Promise.resolve(thenable)", c.thens(c.between(1, 2))...), c.ruler(c.between(1, 3)))
}
