package quiz

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// size bounds the puzzles of a level, so that a hard one is hard for its rule and not for its length.
type size struct{ leastPrinted, mostPrinted, mostLines int }

var sizes = map[Level]size{Easy: {4, 5, 16}, Medium: {5, 7, 22}, Hard: {6, 8, 24}}

// composer writes one draft: the core of a rule, among other work that competes with it.
type composer struct {
	random *rand.Rand
	rule   *Rule
	level  Level
	host   string

	// imports and declarations go above the statements.
	imports, declarations []string
	names                 []string
	// nestings is how many more callbacks may queue other work.
	nestings int
	// hidesTicks is set by a core that spends microtasks which its code does not show. Only a hard puzzle has them counted.
	hidesTicks bool
	// waitsForIO is set by a core that does. How a timer or an immediate fares against that is a matter of durations, not of a rule.
	waitsForIO bool
}

func compose(random *rand.Rand, rule *Rule, level Level, host string) string {
	c := &composer{random: random, rule: rule, level: level, host: host, nestings: random.IntN(int(level) + 1)}
	statements := rule.core(c)
	if level > Easy && c.mayQueueMicrotasks() && c.oneIn(4) {
		// The classic interview question sets its subject among an executor or a few async functions.
		isClassic := func(r *Rule) bool {
			return r.Level == Easy && r.Topic != rule.Topic && (r.Topic == "promises" || r.Topic == "async")
		}
		statements = c.merge(statements, pick(c, rulesWhere(isClassic)...).core(c))
	}
	statements = c.addCompany(statements)
	var parts []string
	for _, part := range [][]string{c.imports, c.declarations, statements} {
		if part != nil {
			parts = append(parts, layOut(part))
		}
	}
	return giveLetters(strings.Join(parts, "\n"))
}

func pick[T any](c *composer, options ...T) T { return options[c.random.IntN(len(options))] }

func (c *composer) oneIn(n int) bool { return c.random.IntN(n) == 0 }

func (c *composer) between(least, most int) int { return least + c.random.IntN(most-least+1) }

// maybe is the statement, or nothing.
func (c *composer) maybe(statement string) []string { return list(statement)[:c.random.IntN(2)] }

func (c *composer) shuffled(statements ...string) []string {
	c.random.Shuffle(len(statements), func(i, j int) { statements[i], statements[j] = statements[j], statements[i] })
	return statements
}

// merge shuffles two lists together, and keeps the order within each.
func (c *composer) merge(a, b []string) (merged []string) {
	for len(a) > 0 && len(b) > 0 {
		if c.random.IntN(len(a)+len(b)) >= len(a) {
			a, b = b, a
		}
		merged, a = append(merged, a[0]), a[1:]
	}
	return slices.Concat(merged, a, b)
}

// addCompany fills a draft up to its size. Each kind of work comes once, since a second timer beside the first asks nothing new.
func (c *composer) addCompany(statements []string) []string {
	wanted, kinds := c.between(sizes[c.level].leastPrinted, sizes[c.level].mostPrinted), c.company()
	for _, i := range c.random.Perm(len(kinds)) {
		if countLabels(c.declarations, statements) < wanted {
			statements = c.merge(statements, list(kinds[i]()))
		}
	}
	if countLabels(c.declarations, statements) < wanted && statements[len(statements)-1] != logLabel {
		statements = append(statements, logLabel)
	}
	return statements
}

func (c *composer) mayQueueMicrotasks() bool { return !c.hidesTicks || c.level == Hard }

// company lists the kinds of statement that need no rule beyond the basic ones of the topic.
func (c *composer) company() []func() string {
	kinds := []func() string{func() string { return logLabel }}
	add := func(queue func([]string) string) { kinds = append(kinds, func() string { return queue(c.body()) }) }
	if c.mayQueueMicrotasks() {
		add(c.microtask)
	}
	if c.rule.Topic == "node" && c.host == commonJS {
		add(nextTick)
	}
	if c.waitsForIO {
		return kinds
	}
	if add(soon); c.rule.Topic == "node" {
		add(immediate)
	}
	return kinds
}

// body is that of a callback: a line that it prints, the given statements, and now and then more work.
func (c *composer) body(statements ...string) []string {
	if c.nestings > 0 && c.oneIn(3) {
		c.nestings--
		statements = c.merge(statements, list(pick(c, c.company()[1:]...)()))
	}
	switch {
	case slices.Contains(statements, logLabel):
		return statements
	case c.oneIn(3):
		return append(statements, logLabel)
	}
	return append(list(logLabel), statements...)
}

// somewhere leaves statements at the top level, or moves them into a function or a callback.
func (c *composer) somewhere(statements ...string) []string {
	switch c.random.IntN(6) {
	case 0:
		return list(c.declare("function", "", statements) + "();")
	case 1:
		return list(soon(statements))
	}
	return statements
}

// name returns one of the options that is not in use, if there is one.
func (c *composer) name(options ...string) string {
	free := slices.DeleteFunc(slices.Clone(options), func(name string) bool { return slices.Contains(c.names, name) })
	if len(free) == 0 {
		free = list(fmt.Sprint(options[0], len(c.names)))
	}
	c.names = append(c.names, pick(c, free...))
	return c.names[len(c.names)-1]
}

// declare adds a "function" or an "async function", and returns its name.
func (c *composer) declare(keywords, parameters string, body []string) string {
	name := c.name("run", "start", "update", "refresh", "prepare", "setup", "task", "init")
	c.need(keywords + " " + name + "(" + parameters + ") " + block(body))
	return name
}

func (c *composer) need(declaration string) {
	if !slices.Contains(c.declarations, declaration) {
		c.declarations = append(c.declarations, declaration)
	}
}

// asyncCall is a call of a new async function, without its semicolon.
func (c *composer) asyncCall(body ...string) string {
	return c.declare("async function", "", body) + "()"
}

// start is a statement that runs a body as an async function.
func (c *composer) start(body ...string) string {
	if c.oneIn(4) {
		return "(async () => " + block(body) + ")();"
	}
	return c.asyncCall(body...) + ";"
}

const resolved = "Promise.resolve()"

func (c *composer) awaitReady() string { return "await " + pick(c, "null", resolved, resolved) + ";" }

func (c *composer) microtask(body []string) string {
	switch {
	case c.oneIn(3):
		return call("queueMicrotask", body)
	case (c.level > Easy || c.rule.Topic == "async") && c.oneIn(5):
		return c.start(append(list(c.awaitReady()), body...)...)
	}
	return chain(resolved, link("then", body))
}

// thens are links that each print.
func (c *composer) thens(count int) (links []string) {
	for range count {
		links = append(links, link("then", c.body()))
	}
	return links
}

// awaits is a body that prints after each of some awaits.
func (c *composer) awaits(count int) (body []string) {
	for range count {
		body = append(body, c.awaitReady(), logLabel)
	}
	return body
}

// ruler prints in each of some microtasks in a row, against which those of another chain can be counted.
func (c *composer) ruler(ticks int) string {
	if c.oneIn(4) {
		return c.start(c.awaits(ticks)...)
	}
	return chain(resolved, c.thens(ticks)...)
}

// Delays are multiples of gap, in milliseconds, so that a busy machine keeps their order.
const gap = 100

func timer(delay int, body []string) string {
	return fmt.Sprintf("setTimeout(%s, %d);", arrow("", body), delay)
}

func soon(body []string) string { return timer(0, body) }

// delays are different ones, in any order.
func (c *composer) delays(count int) (delays []int) {
	for _, i := range c.random.Perm(3)[:count] {
		delays = append(delays, (i+1)*gap)
	}
	return delays
}

func (c *composer) sleep(delay int) string { return fmt.Sprintf("%s(%d)", c.sleeper(), delay) }

func (c *composer) sleeper() string {
	c.need("const sleep = (ms) => new Promise((r) => setTimeout(r, ms));")
	return "sleep"
}
