package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"evloop/engine"
)

func microtasksInOrder(first, second engine.Step) engine.Rule {
	const inOrder = "Microtasks run in the order in which they were queued, and "
	if first.QueuedBy == second.QueuedBy {
		return rule("microtasks-in-order", inOrder+"#%d queued #%d before #%d.", first.QueuedBy, first.ID, second.ID)
	}
	return rule("microtasks-in-order", inOrder+"#%d (queued by #%d) was there before #%d (queued by #%d).",
		first.ID, first.QueuedBy, second.ID, second.QueuedBy)
}

// microtasksAround returns the unbroken run of microtasks in a chain that holds chain[i], and the index after it.
func microtasksAround(chain []engine.Step, i int) (run []engine.Step, end int) {
	start, end := i, i
	for start > 0 && chain[start-1].Queue == microtaskQueue {
		start--
	}
	for end < len(chain) && chain[end].Queue == microtaskQueue {
		end++
	}
	return chain[start:end], end
}

// countHops explains two runs of microtasks by their lengths. That holds if they took turns from the start,
// which one that joined late, from outside the queue, did not.
func countHops(ahead, behind []engine.Step) (engine.Rule, bool) {
	last, rival := ahead[len(ahead)-1], behind[len(behind)-1]
	tookTurns := ahead[0].QueuedBy < behind[0].ID && behind[0].QueuedBy < ahead[0].ID
	switch {
	case !tookTurns || last.ID > rival.ID || last.Agent != rival.Agent || len(ahead) > len(behind):
		return engine.Rule{}, false
	case len(behind) == 1:
		return microtasksInOrder(last, rival), true
	case len(ahead) == len(behind):
		return rule("same-hops", "Each microtask joins the back of the queue, so two chains take turns. Both need %s, to #%d and to #%d, "+
			"and the one that was queued first stays ahead: #%d before #%d.", microtasks(len(ahead)), last.ID, rival.ID, ahead[0].ID, behind[0].ID), true
	}
	return rule("fewer-hops", "Each microtask joins the back of the queue, so two chains take turns and the shorter ends first: "+
		"it takes %s to get to #%d, and %d to get to #%d.", microtasks(len(ahead)), last.ID, len(behind), rival.ID), true
}

func microtasks(n int) string {
	if n == 1 {
		return "1 microtask"
	}
	return strconv.Itoa(n) + " microtasks"
}

// What follows reads the labels that the engine gives to promise jobs.

const builtIn = "built-in: "

func resumesAwait(step engine.Step) bool {
	return strings.HasSuffix(step.Label, " resumes after await")
}
func adopts(step engine.Step) bool { return step.Label == "wait for the inner promise" }
func takes(step engine.Step) bool {
	return strings.HasPrefix(step.Label, "pass on the inner promise's ")
}

func isReaction(step engine.Step) bool {
	kind, _, _ := strings.Cut(step.Label, " callback")
	return slices.Contains([]string{"then", "catch", "rejection", "finally"}, kind)
}

// queuedLate has a note for a callback that stands higher in the code than one that was queued before it.
func queuedLate(first, second engine.Step) []string {
	higher := second.Place.File == first.Place.File && second.Place.Line < first.Place.Line
	if !higher || first.ID > second.ID || !isReaction(second) && !resumesAwait(second) {
		return nil
	}
	return []string{fmt.Sprintf("#%d stands higher in the code, but what waits for a promise is queued no sooner than that promise settles.", second.ID)}
}

// hiddenHops returns a note for each kind of microtask in the chains that runs none of the snippet's code.
func (r *Run) hiddenHops(chains ...[]engine.Step) (notes []string) {
	var kinds []string
	steps := map[string][]int{}
	for _, chain := range chains {
		for i := range chain {
			kind := r.hiddenHop(chain, i)
			if kind != "" && steps[kind] == nil {
				kinds = append(kinds, kind)
			}
			steps[kind] = append(steps[kind], chain[i].ID)
		}
	}
	for _, kind := range kinds {
		notes = append(notes, listSteps(steps[kind])+": "+kind)
	}
	return notes
}

const (
	finallyHops = "finally waits for its callback's result through a promise of its own, so what follows it comes two microtasks later than after a then."
	awaitHops   = "this version's await wraps even a promise in a new one, so it takes three microtasks where later versions take one."
	adoptHops   = "a promise that is resolved with another, as by returning one from a then callback or an async function, " +
		"spends one microtask to subscribe to it and one to take its result. That makes three ticks where a plain value takes one."
	takeHop = "a promise that was resolved with another settles one microtask after that one does."
)

// hiddenHop says why chain[i] is there, or nothing if the code shows it.
func (r *Run) hiddenHop(chain []engine.Step, i int) string {
	step := chain[i]
	switch label := step.Label; {
	case strings.HasPrefix(label, builtIn), strings.HasSuffix(label, " passes its outcome on"):
		return "a built-in function spends microtasks of its own."
	case adopts(step), takes(step):
		return r.adoption(chain, i)
	case strings.HasPrefix(label, "finally passes "):
		return finallyHops
	case label == "call then() of the thenable":
		return "the then method of a thenable is called in a microtask of its own."
	case strings.HasPrefix(label, "pass the "):
		return "a then or catch with no callback for the outcome still takes a microtask to pass it on."
	case strings.HasPrefix(label, "Promise.") && strings.Contains(label, " sees a "):
		combinator, _, _ := strings.Cut(label, " ")
		return combinator + " learns of each input in a microtask, and only then settles its own promise."
	case strings.HasSuffix(label, "() yields"), strings.HasSuffix(label, "() returns"), label == "async generator yields", label == "async generator returns":
		return "an async generator awaits each value that it yields or returns."
	case label == "unwrap the sync iterator's value":
		return "each value of a synchronous iterator is awaited before it is handed on."
	}
	return ""
}

// adoption tells apart the things that make one promise follow another.
func (r *Run) adoption(chain []engine.Step, i int) string {
	start, end := i, i
	if takes(chain[i]) && i > 0 && adopts(chain[i-1]) {
		start--
	} else if adopts(chain[i]) && i+1 < len(chain) && takes(chain[i+1]) {
		end++
	}
	cause := r.step(chain[start].QueuedBy)
	switch {
	case r.dialect == engine.Node10 && takes(chain[end]) && end+1 < len(chain) && resumesAwait(chain[end+1]) && chain[end+1].Place == chain[end].Place:
		return awaitHops
	case (cause.Label == "finally callback" || strings.HasPrefix(cause.Label, "finally passes ")) && cause.Place == chain[start].Place:
		return finallyHops
	case start < end:
		return adoptHops
	case takes(chain[i]):
		return takeHop
	}
	return "a promise that is resolved with another calls that one's then in a microtask of its own."
}

func listSteps(ids []int) string {
	const most = 6
	slices.Sort(ids)
	var names []string
	for _, id := range ids[:min(len(ids), most)] {
		names = append(names, "#"+strconv.Itoa(id))
	}
	if len(ids) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(ids)-most)
	}
	return strings.Join(names, ", ")
}
