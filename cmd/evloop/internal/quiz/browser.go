package quiz

import "slices"

// A puzzle makes its own elements and events, so that it runs as it stands in any page or console.
func browserRules() []*Rule {
	observing := rewriting(`new MutationObserver\(`, "globalThis.observer(")
	return []*Rule{{
		Name: "dispatch-is-synchronous", Level: Easy,
		Lesson: "click() and dispatchEvent call the listeners at once, and return when they have run.",
		Belief: "an event that code fires were queued as a task",
		core:   dispatchIsSynchronous, believed: rewriting(`(button\.(?:click|dispatchEvent)\(.*\));`, "setTimeout(() => $1);"),
	}, {
		Name: "frame-waits", Level: Easy,
		Lesson: "A requestAnimationFrame callback waits for the next frame, which comes after every microtask.",
		Belief: "requestAnimationFrame queued a microtask",
		core:   frameWaits, believed: rewriting(`requestAnimationFrame\(`, "queueMicrotask("),
	}, {
		Name: "scripted-event", Level: Medium,
		Lesson: "When code fires an event, that code is still running between the listeners. Their microtasks wait until it has ended.",
		Belief: "microtasks ran after each listener, as they do for a user's click",
		core:   scriptedEvent, believed: patching("microtasksFollowEachListener", `button\.addEventListener`),
	}, {
		Name: "observer-is-a-microtask", Level: Medium,
		Lesson: "A MutationObserver is called in a microtask, which is queued at the change.",
		Belief: "a MutationObserver were called in a task",
		core:   observerIsAMicrotask, believed: observing.and(patching("observersAreTasks", "")),
	}, {
		Name: "changes-are-batched", Level: Hard,
		Lesson: "The first change queues one microtask for a MutationObserver. Further changes before that runs add to its records, and not to the queue.",
		Belief: "a MutationObserver were called once for each change",
		core:   changesAreBatched, believed: observing.and(patching("observersHearEachChange", "")),
	}, {
		Name: "browser-event", Level: Hard,
		Lesson: "When the browser itself fires an event, such as a message or a user's click, no code is running between the listeners. So microtasks run after each one.",
		Belief: "all the listeners of an event ran before any of their microtasks",
		core:   browserEvent, believed: rewriting(`(\w+)\.addEventListener\('message', `, "listen($1, ").and(patching("listenersRunAsABatch", "")),
	}, {
		Name: "one-frame", Level: Hard,
		Lesson: "A frame runs all the callbacks that were waiting for it. Microtasks run between them, but no timer does.",
		Belief: "a timer could run between two callbacks of a frame",
		core:   oneFrame, believed: patching("eachCallbackHasItsOwnFrame", `(?s)requestAnimationFrame.*requestAnimationFrame`),
	}}
}

func frame(body []string) string { return call("requestAnimationFrame", body) }

func listener(target, event string, body []string) string {
	return target + ".addEventListener('" + event + "', " + arrow("", body) + ");"
}

// buttonEvent adds a listener for each body, to a button or its parent, and returns the statement that fires them apart.
func (c *composer) buttonEvent(bodies ...[]string) (listeners []string, fire string) {
	c.need("const button = document.createElement('button');")
	event, fire, targets := "click", "button.click();", list("button", "button")
	switch {
	case c.oneIn(3):
		event, fire = "save", "button.dispatchEvent(new Event('save'));"
	case len(bodies) > 1 && c.oneIn(2):
		c.need("const menu = document.createElement('div');")
		c.need("menu.append(button);")
		targets = c.shuffled("button", "menu")
	}
	for i, body := range bodies {
		listeners = append(listeners, listener(targets[i], event, body))
	}
	return listeners, fire
}

func dispatchIsSynchronous(c *composer) []string {
	listeners, fire := c.buttonEvent([][]string{c.body(), list(logLabel)}[:c.between(1, 2)]...)
	return append(listeners, c.somewhere(fire, logLabel)...)
}

func frameWaits(c *composer) []string {
	return c.somewhere(frame(c.body()), c.microtask(c.body()))
}

func scriptedEvent(c *composer) []string {
	second := list(logLabel)
	if c.oneIn(2) {
		second = c.body(c.microtaskInPlace(c.body()))
	}
	listeners, fire := c.buttonEvent(c.body(c.microtaskInPlace(c.body())), second)
	return append(listeners, c.somewhere(fire, logLabel)...)
}

// observed returns the statement that observes an element, and three that change it.
func (c *composer) observed(parameter string, body []string) (observe string, changes []string) {
	c.need("const box = document.createElement('div');")
	option, changes := "attributes", list("box.id = 'main';", "box.className = 'open';", "box.title = 'Menu';")
	if c.oneIn(2) {
		option, changes = "childList", list("box.append('one');", "box.append('two');", "box.append('three');")
	}
	return "new MutationObserver(" + arrow(parameter, body) + ")\n  .observe(box, { " + option + ": true });", changes
}

func observerIsAMicrotask(c *composer) []string {
	observe, changes := c.observed("", list(logLabel))
	around := c.merge(list(changes[0]), list(pick(c, soon, c.microtask)(c.body()), c.microtask(c.body())))
	return append(list(observe), c.somewhere(around...)...)
}

func changesAreBatched(c *composer) []string {
	observe, changes := c.observed("records", list("console.log("+label+" + records.length);"))
	if c.oneIn(2) {
		changes[2] = pick(c, soon, c.microtaskInPlace)(c.body(changes[2]))
	}
	return append(list(observe), c.merge(changes[:c.between(2, 3)], list(c.microtask(c.body())))...)
}

func browserEvent(c *composer) []string {
	target, send := "window", list("window.postMessage('hello');")
	if c.oneIn(3) {
		c.need("const { port1, port2 } = new MessageChannel();")
		target, send = "port1", list("port1.start();", "port2.postMessage('hello');")
	}
	second := c.body()
	if c.oneIn(2) {
		second = c.body(c.microtask(second))
	}
	return slices.Concat(list(listener(target, "message", c.body(c.microtask(c.body()))), listener(target, "message", second)), send)
}

func oneFrame(c *composer) []string {
	first := list(soon(c.body()))
	if c.oneIn(2) {
		first = c.shuffled(first[0], c.microtask(c.body()))
	}
	return list(frame(c.body(first...)), frame(c.body()))
}
