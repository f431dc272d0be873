package explain

// Whence explains one line: the steps that lead to it, and what has run by then. There is no Second.
func (r *Run) Whence(line Line) Explanation {
	e := Explanation{First: line, ToFirst: r.chain(line.Step)}
	step := r.step(line.Step)
	for goesOn(step) {
		step = r.step(step.QueuedBy)
	}
	switch cause := r.step(step.QueuedBy); {
	case step.ID == 1:
		e.add(rule("same-step", "#1 prints it at once. Synchronous code runs in order and to its end, so nothing that it queues has run yet."))
	case resumesAwait(step):
		e.add(rule("runs-to-its-end", "#%d goes on after an await, so it sees variables as the steps before it have left them. "+
			"But what the function read before the await, as x in x += await y, was read before the pause.", step.ID))
	case cause.Agent == step.Agent && step.Queue != scriptQueue:
		e.add(rule("runs-to-its-end", "#%d only queues #%d, and runs to its end first. A callback reads its variables when it runs, "+
			"so #%[2]d sees them as the steps before it have left them.", cause.ID, step.ID))
	default:
		e.add(r.WhyNext(step.ID))
	}
	return e
}
