package quiz

import (
	"fmt"
	"slices"
)

func timerRules() []*Rule {
	return []*Rule{{
		Name: "zero-delay", Level: Easy,
		Lesson: "A timer's callback waits until the running code has ended, even with a delay of 0.",
		Belief: "a timer with no delay ran at once",
		core:   zeroDelay, believed: patching("zeroDelayRunsAtOnce", `, 0\);`),
	}, {
		Name: "timer-order", Level: Easy,
		Lesson: "Timers run as they fall due, not as they were set. Those with the same delay run in the order in which they were set.",
		Belief: "timers ran in the order in which they were set",
		core:   timerOrder, believed: patching("delaysDoNotMatter", `\d00\b`),
	}, {
		Name: "microtasks-first", Level: Easy,
		Lesson: "Microtasks, such as a promise's callbacks, run before the next timer, even one that was set earlier.",
		Belief: "timers and microtasks waited in one queue",
		core:   microtasksFirst, believed: patching("timersShareTheMicrotaskQueue", `, 0\);`),
	}, {
		Name: "loop-variable", Level: Easy,
		Lesson: "A callback reads a variable when it runs. A loop with var has one variable for all its rounds, and a loop with let has one for each.",
		Belief: "each round of a loop had its own var",
		core:   loopVariable, believed: rewriting(`for \(var `, "for (let "),
	}, {
		Name: "between-timers", Level: Medium,
		Lesson: "Microtasks run after each single timer, before the next one, even if that is due already.",
		Belief: "all the timers that are due ran before any of their microtasks",
		core:   betweenTimers, believed: patching("dueTimersRunAsABatch", `(?s)setTimeout.*setTimeout`).unless("clearTimeout"),
	}, {
		Name: "nested-timers", Level: Medium,
		Lesson: "A delay counts from the moment at which the timer is set, so the delays of timers that follow one another add up.",
		Belief: "every delay counted from the start of the program",
		core:   nestedTimers, believed: patching("delaysCountFromTheStart", `(?s)\d00\b.*\d00\b`),
	}, {
		Name: "microtasks-drain", Level: Medium,
		Lesson: "The microtask queue runs until it is empty. A microtask that another one queues still comes before any timer.",
		Belief: "a microtask that another one queues had to wait for the timers",
		core:   microtasksDrain, believed: patching("newMicrotasksWaitForTimers", `, 0\);`).unless(`clearTimeout|catch|finally|Promise\.(all|race|any)`),
	}, {
		Name: "cleared-timer", Level: Hard,
		Lesson: "A timer can be cleared until its callback begins, even when it is due: by a microtask, or by the timer before it.",
		Belief: "a timer that is due could no longer be cleared",
		core:   clearedTimer, believed: rewriting(`clearTimeout\(\w+\);`, ";"),
	}}
}

func zeroDelay(c *composer) []string {
	if c.oneIn(3) {
		return list(soon(list(soon(c.body()), logLabel)), soon(c.body()))
	}
	return c.somewhere(soon(c.body()), logLabel)
}

func timerOrder(c *composer) []string {
	delays := c.delays(2)
	delays = append(delays, pick(c, 0, delays[0], delays[1]))
	var timers []string
	for _, delay := range delays[:c.between(2, 3)] {
		timers = append(timers, c.after(delay, c.body()))
	}
	return c.shuffled(timers...)
}

// after runs a body after a delay, with a timer or with a promise of one.
func (c *composer) after(delay int, body []string) string {
	if c.level > Easy && c.oneIn(3) {
		return chain(c.sleep(delay), link("then", body))
	}
	return timer(delay, body)
}

func microtasksFirst(c *composer) []string {
	return c.somewhere(soon(c.body()), c.microtask(c.body()))
}

func loopVariable(c *composer) []string {
	loop := func(keyword, counter string) string {
		first, report := c.between(0, 1), "console.log("+label+" + "+counter+");"
		body := list(pick(c, soon, soon, c.microtaskInPlace)(list(report)))
		if c.oneIn(4) {
			body = c.shuffled(body[0], report)
		}
		return fmt.Sprintf("for (%s %s = %d; %[2]s < %[4]d; %[2]s++) %[5]s", keyword, counter, first, first+2, block(body))
	}
	if c.oneIn(2) {
		return c.shuffled(loop("var", "i"), loop("let", "j"))
	}
	return list(loop("var", "i"))
}

// microtaskInPlace is for a body that uses the variables around it.
func (c *composer) microtaskInPlace(body []string) string {
	return pick(c, call("queueMicrotask", body), chain(resolved, link("then", body)))
}

func betweenTimers(c *composer) []string {
	delay := pick(c, 0, 0, gap)
	first := func() string { return timer(delay, c.body(c.microtask(c.body()))) }
	switch c.random.IntN(4) {
	case 0:
		return list(first(), first())
	case 1:
		name := c.name("ready", "done")
		return list(newPromise(name, "resolve", list(timer(delay, c.body("resolve();")))), timer(delay, c.body()), chain(name, c.thens(c.between(1, 2))...))
	}
	return list(first(), timer(delay, c.body()))
}

func nestedTimers(c *composer) []string {
	// These are the shortest delays for which the sum changes the order.
	const outer, inner, rival = 2 * gap, 2 * gap, 3 * gap
	if c.oneIn(3) {
		return c.shuffled(c.start("await "+c.sleep(outer)+";", logLabel, "await "+c.sleep(inner)+";", logLabel), c.after(rival, c.body()))
	}
	return c.shuffled(timer(outer, c.body(timer(inner, c.body()))), timer(rival, c.body()))
}

func microtasksDrain(c *composer) []string {
	if c.oneIn(3) {
		return list(soon(c.body()), c.ruler(c.between(2, 3)))
	}
	inner := c.body()
	if c.oneIn(3) {
		inner = c.body(c.microtask(inner))
	}
	return c.shuffled(soon(c.body()), c.microtask(c.body(c.microtask(inner))))
}

func clearedTimer(c *composer) []string {
	clearing := func(name string) string {
		clears := c.body("clearTimeout(" + name + ");")
		if c.oneIn(2) {
			return c.microtaskInPlace(clears)
		}
		return soon(pick(c, clears, c.body(c.microtaskInPlace(clears))))
	}
	name := c.name("timer", "timeout")
	statements := c.shuffled("const "+name+" = "+soon(c.body()), clearing(name))
	if c.oneIn(2) {
		// A second one keeps "what is cleared never prints" from being a safe bet.
		other := c.name("retry", "fallback")
		return slices.Concat(list("const "+other+" = "+soon(c.body())), c.merge(statements, list(soon(c.body("clearTimeout("+other+");")))))
	}
	return statements
}
