package quiz

import "slices"

func errorRules() []*Rule {
	return []*Rule{{
		Name: "rejection-skips", Level: Easy,
		Lesson: "A rejection skips every then up to the next catch.",
		Belief: "a then ran even after a rejection",
		core:   rejectionSkips, believed: patching("rejectionsSkipNothing", failing),
	}, {
		Name: "catch-recovers", Level: Easy,
		Lesson: "A catch that does not throw has handled the error. The chain goes on with the next then, and skips any further catch.",
		Belief: "a chain ended at the catch that handles its error",
		core:   catchRecovers, believed: patching("catchEndsTheChain", `\.catch`),
	}, {
		Name: "async-throw", Level: Medium,
		Lesson: "An async function never throws at its caller, even before its first await. It returns a rejected promise, and the caller goes on.",
		Belief: "an async function threw at its caller, as a plain one does",
		core:   asyncThrow, believed: rewriting(`async (function validate)`, "$1"),
	}, {
		Name: "second-argument", Level: Medium,
		Lesson: "In then(f, g), g handles only a rejection from further up. What f throws goes to the next catch.",
		Belief: "the second argument of then caught what the first throws",
		core:   secondArgument, believed: patching("secondArgumentCatchesTheFirst", `\.then\(\n`),
	}, {
		Name: "finally-passes-on", Level: Medium,
		Lesson: "finally runs either way, and handles nothing. A rejection goes on past it to the next catch.",
		Belief: "finally handled a rejection",
		core:   finallyPassesOn, believed: patching("finallyHandles", `(?s)(`+failing+`).*\.finally`),
	}, {
		Name: "return-await", Level: Hard,
		Lesson: "A try block catches a rejection only if it awaits the promise. With a bare return, the function has left the block by then.",
		Belief: "try caught the rejection of a promise that is returned without await",
		core:   returnAwait, believed: rewriting(`return request\(`, "return await request("),
	}, {
		Name: "skipped-links", Level: Hard,
		Lesson: "A then or catch whose callback is skipped still takes a microtask to pass the outcome on.",
		Belief: "a then or catch that is skipped took no time",
		core:   skippedLinks, believed: droppingSkippedLinks(),
	}, {
		Name: "finally-ticks", Level: Hard,
		Lesson: "finally passes the outcome on through a promise of its own, so what follows it comes two microtasks later than after a then.",
		Belief: "finally took one microtask, as then does",
		core:   finallyTicks, believed: patching("finallyTakesOneTick", `\.finally`),
	}}
}

const (
	rejected = "Promise.reject(new Error('failed'))"
	throwing = "throw new Error('failed');"
)

func droppingSkippedLinks() change {
	thens := rewriting(`(Promise\.reject\(.*\))(\n +\.then\(\(\) => console.*\))+`, "$1")
	catches := rewriting(`\n +\.catch\(\(\) => console.*\)`, "").unless(failing)
	return func(p program) program { return catches(thens(p)) }
}

// failingChain is a chain that is rejected by the time that it gets to the links.
func (c *composer) failingChain(links ...string) []string {
	switch c.random.IntN(5) {
	case 0:
		return list(chain(rejected, links...))
	case 1:
		return list(chain(c.asyncCall(logLabel, throwing), links...))
	case 2:
		return c.promiseWith("resolve, reject", c.body("reject(new Error('failed'));"), links...)
	}
	return list(chain(resolved, slices.Concat(c.thens(c.random.IntN(2)), list(link("then", list(logLabel, throwing))), links)...))
}

// skipped is a link whose callback may never run, so it has nothing in it but a line to print.
func skipped(method string) string { return link(method, list(logLabel)) }

func rejectionSkips(c *composer) []string {
	c.hidesTicks = true
	links := append(slices.Repeat(list(skipped("then")), c.between(1, 2)), link("catch", c.body()))
	return c.failingChain(append(links, c.thens(c.random.IntN(2))...)...)
}

func catchRecovers(c *composer) []string {
	c.hidesTicks = true
	links := append(c.maybe(skipped("then")), link("catch", c.body()))
	return c.failingChain(append(links, c.merge(c.thens(c.between(1, 2)), c.maybe(skipped("catch")))...)...)
}

func asyncThrow(c *composer) []string {
	c.hidesTicks = true
	c.need("async function validate() " + block(append(c.maybe(logLabel), throwing)))
	links := append(c.maybe(skipped("then")), link("catch", c.body()))
	attempt := tryCatch(list(chain("validate()", links...), logLabel), list(logLabel))
	if c.oneIn(3) {
		attempt += " finally " + block(list(logLabel))
	}
	return c.somewhere(attempt)
}

func secondArgument(c *composer) []string {
	c.hidesTicks = true
	both := ".then(\n" + indent(arrow("", list(logLabel, throwing))+",\n"+arrow("", list(logLabel))+",") + "\n)"
	links := slices.Concat(c.thens(c.random.IntN(2)), list(both), c.merge(list(link("catch", c.body())), c.thens(c.random.IntN(2))))
	return list(chain(resolved, links...))
}

func finallyPassesOn(c *composer) []string {
	c.hidesTicks = true
	links := c.merge(list(link("finally", c.body()), link("catch", c.body())), slices.Repeat(list(skipped("then")), c.between(1, 2)))
	return c.failingChain(links...)
}

func returnAwait(c *composer) []string {
	c.hidesTicks = true
	c.need("async function request() " + block(pick(c, list(throwing), list(logLabel, throwing), list(c.awaitReady(), logLabel, throwing))))
	attempt := tryCatch(append(c.maybe(logLabel), "return request();"), list(logLabel))
	if c.oneIn(2) {
		attempt += " finally " + block(list(logLabel))
	}
	return list(chain(c.asyncCall(attempt), c.shuffled(skipped("then"), skipped("catch"))...))
}

func skippedLinks(c *composer) []string {
	head, passed, taken := resolved, "catch", "then"
	if c.oneIn(2) {
		head, passed, taken = rejected, "then", "catch"
	}
	links := slices.Concat(slices.Repeat(list(skipped(passed)), c.between(1, 2)), list(link(taken, c.body())), c.thens(c.random.IntN(2)))
	return c.shuffled(chain(head, links...), c.ruler(c.between(2, 4)))
}

func finallyTicks(c *composer) []string {
	head, next := resolved, "then"
	if c.oneIn(3) {
		head, next = rejected, "catch"
	}
	return c.shuffled(chain(head, link("finally", c.body()), link(next, c.body())), c.ruler(c.between(3, 4)))
}
