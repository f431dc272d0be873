package quiz

import "slices"

func nodeRules() []*Rule {
	return []*Rule{{
		Name: "next-tick", Level: Easy, hosts: list(commonJS),
		Lesson: "After a CommonJS script or a callback of the loop, Node runs the nextTick queue before the microtask queue, whichever was filled first.",
		Belief: "nextTick and promises shared one queue",
		core:   ticksFirst, believed: rewriting(`process\.nextTick\(`, "queueMicrotask("),
	}, {
		Name: "immediate-waits", Level: Easy,
		Lesson: "setImmediate is not immediate. Its callback waits for the loop's check phase, after every tick and microtask.",
		Belief: "setImmediate ran as soon as the running code has ended",
		core:   immediateWaits, believed: rewriting(`setImmediate\(`, "queueMicrotask("),
	}, {
		Name: "emit-is-synchronous", Level: Easy,
		Lesson: "emit calls the listeners at once, in the order in which they were added, and returns when they have run.",
		Belief: "emit only queued its listeners",
		core:   emitIsSynchronous, believed: rewriting(`(\w+\.emit\(.*\));`, "setImmediate(() => $1);"),
	}, {
		Name: "immediate-after-io", Level: Medium,
		Lesson: "I/O callbacks run in the poll phase, and the check phase comes next. So if one sets a timer and an immediate, the immediate always comes first.",
		Belief: "a timer with no delay always came before an immediate",
		core:   immediateAfterIO, believed: patching("timersComeBeforeImmediates", `(?s)fs\..*setImmediate`),
	}, {
		Name: "module-ticks", Level: Medium, hosts: list(nodeModule),
		Lesson: "Node runs an ES module from inside a microtask. So at its top level, promise callbacks come before nextTick, unlike in CommonJS.",
		Belief: "an ES module ran as a CommonJS script does",
		core:   moduleTicks, believed: change(asCommonJS).unless(`import `),
	}, {
		Name: "nested-immediates", Level: Medium,
		Lesson: "An immediate that another one sets waits for the next turn of the loop, behind those that are queued already. Ticks and microtasks run between them.",
		Belief: "an immediate ran straight after the one that set it",
		core:   nestedImmediates, believed: patching("nestedImmediatesFollowAtOnce", `(?s)setImmediate.*setImmediate`),
	}, {
		Name: "tick-in-a-microtask", Level: Hard, hosts: list(commonJS),
		Lesson: "Node empties the microtask queue before it goes back to ticks. A tick that a microtask queues waits for all the other microtasks, even later ones.",
		Belief: "a tick always ran before the next microtask",
		core:   tickInAMicrotask, believed: patching("ticksOvertakeMicrotasks", `nextTick`),
	}, {
		Name: "tick-in-a-tick", Level: Hard, hosts: list(commonJS),
		Lesson: "Node empties the nextTick queue before it turns to microtasks, and that takes in the ticks that other ticks add.",
		Belief: "a tick that another one queues had to wait for the microtasks",
		core:   tickInATick, believed: rewriting(`(?m)^(process\.nextTick\(\(\) => \{\n(?:  .*\n)*?  )process\.nextTick\(`, "${1}queueMicrotask("),
	}}
}

func asCommonJS(p program) program {
	p.host.Name = commonJS
	return p
}

func nextTick(body []string) string { return call("process.nextTick", body) }

func immediate(body []string) string { return call("setImmediate", body) }

func (c *composer) use(binding, module string) {
	statement := "const " + binding + " = require('node:" + module + "');"
	if c.host == nodeModule {
		statement = "import " + binding + " from 'node:" + module + "';"
	}
	c.imports = append(c.imports, statement)
}

func ticksFirst(c *composer) []string {
	pair := list(c.microtask(c.body()), nextTick(c.body()))
	if c.oneIn(5) {
		return list(immediate(pair))
	}
	return c.somewhere(pair...)
}

func immediateWaits(c *composer) []string {
	return c.somewhere(immediate(c.body()), c.microtask(c.body()))
}

func emitIsSynchronous(c *composer) []string {
	c.use("{ EventEmitter }", "events")
	name, event := c.name("emitter", "bus", "job"), pick(c, "'ready'", "'data'", "'done'")
	c.need("const " + name + " = new EventEmitter();")
	listen := func() string {
		return name + "." + pick(c, "on", "on", "once") + "(" + event + ", " + arrow("", c.body()) + ");"
	}
	emit := name + ".emit(" + event + ");"
	statements := list(listen())
	if c.oneIn(2) {
		statements = append(statements, listen())
	}
	switch c.random.IntN(4) {
	case 0:
		return append(statements, c.microtaskInPlace(list(emit, logLabel)))
	case 1:
		return append(statements, emit, listen(), logLabel)
	case 2:
		return append(statements, emit, logLabel, emit)
	}
	return append(statements, emit, logLabel)
}

func immediateAfterIO(c *composer) []string {
	c.waitsForIO = true
	c.use("fs", "fs")
	file := "__filename"
	if c.host == nodeModule {
		file = "new URL(import.meta.url)"
	}
	body := list(soon(c.body()), immediate(c.body()))
	if c.oneIn(2) {
		body = c.merge(body, list(pick(c, c.microtask, nextTick)(c.body())))
	}
	return list("fs." + pick(c, "readFile", "readFile", "stat") + "(" + file + ", " + arrow("", c.body(body...)) + ");")
}

func moduleTicks(c *composer) []string {
	pair := func() []string { return c.shuffled(nextTick(c.body()), c.microtask(c.body())) }
	if c.oneIn(3) {
		// In a callback of the loop, the ticks come first again.
		return c.merge(pair(), list(pick(c, soon, immediate)(pair())))
	}
	return pair()
}

func nestedImmediates(c *composer) []string {
	inner := list(immediate(c.body()))
	if c.oneIn(2) {
		inner = c.shuffled(inner[0], pick(c, c.microtask, nextTick)(c.body()))
	}
	return list(immediate(c.body(inner...)), immediate(c.body()))
}

func tickInAMicrotask(c *composer) []string {
	queuing := c.body(nextTick(c.body()))
	switch c.random.IntN(3) {
	case 0:
		return list(chain(resolved, slices.Concat(list(link("then", queuing)), c.thens(c.between(1, 2)))...))
	case 1:
		return list(c.microtaskInPlace(append(queuing, c.microtask(c.body()))))
	}
	return list(c.microtaskInPlace(queuing), c.ruler(c.between(1, 2)))
}

func tickInATick(c *composer) []string {
	inner := list(nextTick(c.body()))
	if c.oneIn(2) {
		inner = c.shuffled(inner[0], c.microtask(c.body()))
	}
	return c.shuffled(nextTick(c.body(inner...)), c.microtask(c.body()))
}
