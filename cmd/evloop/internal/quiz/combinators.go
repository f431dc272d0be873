package quiz

import (
	"fmt"
	"slices"
	"strings"
)

func combinatorRules() []*Rule {
	return []*Rule{{
		Name: "all-keeps-order", Level: Easy,
		Lesson: "Promise.all waits for the slowest input, and lists the values in the order of the inputs, whichever came first.",
		Belief: "Promise.all listed the values in the order in which they came",
		core:   allKeepsOrder, believed: patching("allListsByArrival", `Promise\.all\(\[succeed`),
	}, {
		Name: "losers-run-on", Level: Easy,
		Lesson: "Promise.race and Promise.any cancel nothing. The inputs that lose run on to their end.",
		Belief: "the inputs that lose were cancelled",
		core:   losersRunOn, believed: patching("losersAreCancelled", `Promise\.(race|any)\(\[load`),
	}, {
		Name: "all-fails-fast", Level: Medium,
		Lesson: "Promise.all rejects as soon as one input does. It does not wait for the others, and does not stop them.",
		Belief: "Promise.all waited for every input before it rejects",
		core:   allFailsFast, believed: patching("allWaitsBeforeItRejects", `Promise\.all\(.*fail`),
	}, {
		Name: "race-or-any", Level: Medium,
		Lesson: "Promise.race follows the first input that settles, even with a rejection. Promise.any waits for the first that is fulfilled.",
		Belief: "race and any treated a rejection the other way round",
		core:   raceOrAny, believed: patching("raceAndAnyChangePlaces", `Promise\.(race|any)\(.*fail`),
	}, {
		Name: "combinator-tick", Level: Hard,
		Lesson: "A combinator learns of each input in a microtask, even of one that is settled. So its own callbacks come one microtask later than the input's.",
		Belief: "a combinator of settled inputs were settled at once",
		core:   combinatorTick, believed: rewriting(`Promise\.\w+\(\[(?:Promise\.resolve\(\d\)|\d|, )+\]\)`, resolved),
	}}
}

func combine(method string, inputs []string) string {
	return "Promise." + method + "([" + strings.Join(inputs, ", ") + "])"
}

func (c *composer) succeed(delay int) string {
	c.need("const succeed = (value, ms) => " + c.sleeper() + "(ms).then(() => value);")
	return fmt.Sprintf("succeed(%s, %d)", label, delay)
}

func (c *composer) fail(delay int) string {
	c.need("const fail = (reason, ms) => " + c.sleeper() + "(ms).then(() => Promise.reject(reason));")
	return fmt.Sprintf("fail(%s, %d)", label, delay)
}

// whenFulfilled runs a body with the value of a promise, by then or by await.
func (c *composer) whenFulfilled(promise, parameter string, body ...string) string {
	switch {
	case !c.oneIn(3):
		return chain(promise, ".then("+arrow(parameter, body)+")")
	case parameter == "":
		return c.start(append(list("await "+promise+";"), body...)...)
	}
	return c.start(append(list("const "+parameter+" = await "+promise+";"), body...)...)
}

func allKeepsOrder(c *composer) []string {
	c.hidesTicks = true
	delays := c.delays(3)
	inputs, statements := list(c.succeed(delays[0]), c.succeed(delays[1])), []string(nil)
	if c.oneIn(2) {
		inputs = append(inputs, c.succeed(delays[2]))
	} else {
		statements = list(timer(delays[2], c.body()))
	}
	report := pick(c, "for (const value of values) console.log(value);", "values.forEach((value) => console.log(value));")
	return c.shuffled(append(statements, c.whenFulfilled(combine("all", inputs), "values", report))...)
}

func losersRunOn(c *composer) []string {
	c.hidesTicks = true
	return list(c.whenFulfilled(combine(pick(c, "race", "race", "any"), c.loader(c.delays(c.between(2, 3)))), "", c.body()...))
}

// handled prints the reason if a promise is rejected, and otherwise runs a body with its value.
func (c *composer) handled(promise, parameter, report string) string {
	if c.oneIn(3) {
		awaited := "await " + promise + ";"
		if parameter != "" {
			awaited = "const " + parameter + " = " + awaited
		}
		return c.start("try " + block(list(awaited, report)) + " catch (reason) " + block(list("console.log(reason);")))
	}
	links := list(".then("+arrow(parameter, list(report))+")", ".catch((reason) => console.log(reason))")
	return chain(promise, append(links, c.maybe(skipped("finally"))...)...)
}

func allFailsFast(c *composer) []string {
	c.hidesTicks = true
	delays := c.delays(3)
	inputs := c.shuffled(append(c.loader(delays[1:c.between(2, 3)]), c.fail(delays[0]))...)
	return list(c.handled(combine("all", inputs), "", logLabel))
}

func raceOrAny(c *composer) []string {
	c.hidesTicks = true
	delays := c.delays(3)
	slices.Sort(delays[:2])
	inputs := list(c.fail(delays[0]), c.succeed(delays[1]))
	statements := list(timer(delays[2], c.body()))
	if c.oneIn(2) {
		inputs, statements = append(inputs, pick(c, c.fail, c.succeed)(delays[2])), nil
	}
	return c.shuffled(append(statements, c.handled(combine(pick(c, "race", "any"), c.shuffled(inputs...)), "value", "console.log(value);"))...)
}

func combinatorTick(c *composer) []string {
	combined := func() string {
		inputs := list("Promise.resolve(1)", pick(c, "2", "Promise.resolve(2)"))
		return c.whenFulfilled(combine(pick(c, "all", "all", "race", "any", "allSettled"), inputs), "", c.body()...)
	}
	statements := list(combined(), c.ruler(c.between(2, 3)))
	if c.oneIn(3) {
		statements = append(statements, combined())
	}
	return c.shuffled(statements...)
}
