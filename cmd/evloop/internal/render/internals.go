package render

import "evloop/engine"

// Internals decides which steps of built-ins and packages are folded into the user's steps that they lead to. Such a
// step stays if it shows something, or if it is the task whose microtasks and ticks do, since that says why they ran then.
// Its zero value is ready for the steps of one run, in their order.
type Internals[Row any] struct {
	// Show gets each step that stays, with the nearest of its causes that does, and the number of folded steps between them.
	Show func(row Row, cause, folded int)
	// Hide, if set, gets each of the others.
	Hide func(row Row)
	// Folded counts those.
	Folded int

	// task is the last one, with the steps after it, for as long as all of those are folded.
	task []internalStep[Row]
	// ways holds for each folded step how it derives from one that stays.
	ways map[int]way
}

type internalStep[Row any] struct {
	row  Row
	step *engine.Step
}

type way struct{ cause, folded int }

// longestHeldTask bounds the memory of a task whose microtasks go on and on.
const longestHeldTask = 10_000

// Add takes a step that has ended. It matters if it has called a function of the user's, printed or changed the page.
func (in *Internals[Row]) Add(row Row, step *engine.Step, matters bool) {
	added, isTask := internalStep[Row]{row, step}, step.Queue != "microtask" && step.Queue != "nextTick"
	if isTask || len(in.task) > 0 && (in.task[0].step.Agent != step.Agent || len(in.task) == longestHeldTask) {
		in.Flush()
	}
	switch {
	case step.Internal && !matters && (isTask || len(in.task) > 0):
		in.task = append(in.task, added)
	case step.Internal && !matters:
		in.hide(added)
	default:
		if len(in.task) > 0 {
			in.show(in.task[0])
			in.task = in.task[1:]
		}
		in.Flush()
		in.show(added)
	}
}

// Flush folds what is held, and must follow the last step.
func (in *Internals[Row]) Flush() {
	for _, each := range in.task {
		in.hide(each)
	}
	in.task = nil
}

func (in *Internals[Row]) wayTo(step *engine.Step) way {
	known, isFolded := in.ways[step.QueuedBy]
	if !isFolded {
		return way{cause: step.QueuedBy}
	}
	return known
}

func (in *Internals[Row]) show(s internalStep[Row]) {
	found := in.wayTo(s.step)
	in.Show(s.row, found.cause, found.folded)
}

func (in *Internals[Row]) hide(s internalStep[Row]) {
	if in.ways == nil {
		in.ways = map[int]way{}
	}
	found := in.wayTo(s.step)
	if in.ways[s.step.ID], in.Folded = (way{found.cause, found.folded + 1}), in.Folded+1; in.Hide != nil {
		in.Hide(s.row)
	}
}

// InOwnTerms words a package's step by the function of the user's that it has entered, if any, and not by the package's line.
func InOwnTerms(step engine.Step, entered *engine.Frame) engine.Step {
	if step.Package == "" {
		// No line has asked for an event of the process, so its listener's stands for it.
		if step.Queue == "script" && entered != nil {
			step.Place = entered.Place
		}
		return step
	}
	step.Label, step.Place = step.Label+" in "+step.Package, engine.Place{}
	if entered != nil {
		called := "a function"
		if entered.Function != "" {
			called = entered.Function + "()"
		}
		step.Label, step.Place = step.Label+" calls "+called, entered.Place
	}
	return step
}
