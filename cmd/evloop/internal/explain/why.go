package explain

import (
	"fmt"
	"slices"

	"evloop/engine"
)

// The queues that every host has. A step of scriptQueue did not wait: the host called it of its own accord.
const (
	scriptQueue    = "script"
	microtaskQueue = "microtask"
)

// tickQueue is drained with the microtasks, where a host has it.
const tickQueue = "nextTick"

// Unexplained names the rule that stands in where the host gives none.
const Unexplained = "unexplained"

// Explanation says why one line was printed before another.
type Explanation struct {
	First, Second Line
	// Shared is the last step that both lines go back to, if there is one.
	Shared *engine.Step
	// ToFirst and ToSecond are the steps that lead on from there, each queued by the one before.
	ToFirst, ToSecond []engine.Step
	// Reasons are the rules that kept ToFirst ahead, in the order in which they applied. There is at least one.
	Reasons []engine.Rule
	// Notes say where the chains spent microtasks that the code does not show.
	Notes []string
}

// Why explains the order of two different lines, whichever of them came first.
func (r *Run) Why(a, b Line) Explanation {
	if a.Number > b.Number {
		a, b = b, a
	}
	e := Explanation{First: a, Second: b, ToFirst: r.chain(a.Step), ToSecond: r.chain(b.Step)}
	if r.cutAtHostCall(&e) {
		return e
	}
	for len(e.ToFirst) > 0 && len(e.ToSecond) > 0 && e.ToFirst[0].ID == e.ToSecond[0].ID {
		e.Shared, e.ToFirst, e.ToSecond = &e.ToFirst[0], e.ToFirst[1:], e.ToSecond[1:]
	}
	switch {
	case a.Step > b.Step && b.Unfinished:
		e.add(rule("unfinished-line", "#%d wrote its text first, but never ended the line, and such a line counts as the last.", b.Step))
	case a.Step > b.Step:
		e.add(rule("interrupted-step", "#%d began first, but #%d ran before it got to its line.", b.Step, a.Step))
	case a.Step == b.Step:
		e.add(r.sameStep(a.Step))
	case len(e.ToFirst) == 0:
		e.add(r.runsToItsEnd(a.Step, e.ToSecond))
	default:
		r.race(&e)
	}
	return e
}

// cutAtHostCall handles a second line that hangs on a call such as that of an exit listener. The step before
// such a call is not its cause, so the host's reason for calling no sooner is the whole answer.
func (r *Run) cutAtHostCall(e *Explanation) bool {
	first := r.step(e.First.Step)
	for i, step := range slices.Backward(e.ToSecond) {
		if step.ID <= first.ID || first.ID == 0 {
			break
		}
		if step.Queue != scriptQueue || step.Agent != first.Agent || goesOn(step) {
			continue
		}
		if reason := r.askHost(first, step); reason.Name != "" {
			e.ToFirst, e.ToSecond, e.Reasons = []engine.Step{first}, e.ToSecond[i:], []engine.Rule{reason}
			return true
		}
	}
	return false
}

func (r *Run) sameStep(id int) engine.Rule {
	text := "Both lines are printed within #%d, and synchronous code runs in order, to its end, with no callback in between."
	if slices.ContainsFunc(r.Steps, func(s engine.Step) bool { return s.QueuedBy == id && s.Queue == microtaskQueue }) {
		text += " A Promise executor is synchronous too, as is an async function up to its first await."
	}
	return rule("same-step", text, id)
}

func (r *Run) runsToItsEnd(id int, after []engine.Step) engine.Rule {
	if reason, ok := r.leadsElsewhere(id, after); ok {
		return reason
	}
	next := after[0]
	text := fmt.Sprintf("Synchronous code runs to its end before anything that it queues: #%d prints the earlier of the two lines, and only queues #%d", id, next.ID)
	if len(after) > 1 {
		text += fmt.Sprintf(", which leads to #%d", after[len(after)-1].ID)
	}
	switch {
	case next.Queue != microtaskQueue:
	case resumesAwait(next):
		text += ". The code after an await always goes on in a microtask, even if the value is ready"
	case isReaction(next):
		text += ". A promise's callback always waits for a microtask, even if the promise is settled"
	}
	return engine.Rule{Name: "runs-to-its-end", Text: text + "."}
}

// race finds, for each step towards the first line, why it beat the step towards the second that was waiting then.
func (r *Run) race(e *Explanation) {
	waiting := 0
	for i := 0; i < len(e.ToFirst); i++ {
		for e.ToSecond[waiting].ID < e.ToFirst[i].ID {
			waiting++
		}
		step, rival := e.ToFirst[i], e.ToSecond[waiting]
		if step.Queue == microtaskQueue && rival.Queue == microtaskQueue && step.Agent == rival.Agent {
			ahead, end := microtasksAround(e.ToFirst, i)
			behind, _ := microtasksAround(e.ToSecond, waiting)
			if reason, ok := countHops(ahead, behind); ok {
				e.add(reason)
				e.Notes = append(r.hiddenHops(ahead, behind), queuedLate(ahead[0], behind[0])...)
				i = end - 1
				continue
			}
		}
		e.add(r.decide(step, rival))
	}
}

// mostReasons bounds the reasons of chains that overtake one another again and again.
const mostReasons = 5

// add keeps the latest use of each rule, which is the nearest to the lines.
func (e *Explanation) add(reason engine.Rule) {
	e.Reasons = slices.DeleteFunc(e.Reasons, func(known engine.Rule) bool { return known.Name == reason.Name })
	if e.Reasons = append(e.Reasons, reason); len(e.Reasons) > mostReasons {
		e.Reasons = slices.Delete(e.Reasons, 1, 2)
	}
}

// decide says why a step ran before one that was waiting.
func (r *Run) decide(first, second engine.Step) engine.Rule {
	switch {
	case first.Agent != second.Agent:
		return r.sideBySide(first, second)
	case goesOn(first):
		return rule("runs-to-its-end", "#%d is the rest of #%d, and a callback runs to its end before the next (#%d) begins.", first.ID, first.QueuedBy, second.ID)
	case first.Queue == microtaskQueue && second.Queue == microtaskQueue:
		return microtasksInOrder(first, second)
	}
	if reason := r.askHost(first, second); reason.Name != "" {
		return reason
	}
	return rule(Unexplained, "The host ran #%d while #%d was waiting; evloop has no words for that rule.", first.ID, second.ID)
}

func (r *Run) askHost(first, second engine.Step) engine.Rule {
	if r.rules == nil || first.Agent != second.Agent {
		return engine.Rule{}
	}
	return r.rules.Decide(engine.Contest{
		First: first, Second: second, FirstDue: r.due[first.Task], SecondDue: r.due[second.Task], Steps: r.Steps,
	})
}

// WhyNext says why a step ran when it did, rather than the next of the callbacks that were waiting.
func (r *Run) WhyNext(id int) engine.Rule {
	step := r.step(id)
	if id == 1 {
		return rule("first-step", "The run begins with #1.")
	}
	if goesOn(step) {
		return rule("step-goes-on", "Threads run side by side: #%d has not ended, while another thread has begun a callback.", step.QueuedBy)
	}
	if rival := r.rivals[id-1]; rival != 0 {
		return r.decide(step, r.step(rival))
	}
	if r.step(id-1).Agent != step.Agent || step.Agent != r.step(1).Agent {
		return rule("nothing-else-waits", "Each thread has a loop of its own. Of the callbacks that get to run in %s, only #%d is waiting.", step.Agent, id)
	}
	if step.Queue == scriptQueue {
		if reason := r.askHost(r.step(id-1), step); reason.Name != "" {
			return reason
		}
	}
	return rule("nothing-else-waits", "Of the callbacks that get to run, only #%d is waiting.", id)
}

func rule(name, format string, args ...any) engine.Rule {
	return engine.Rule{Name: name, Text: fmt.Sprintf(format, args...)}
}
