package explain

import (
	"slices"

	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// goesOn reports whether a step is only the rest of its cause, which the steps of other agents have split in the trace.
func goesOn(step engine.Step) bool { return step.Task == 0 && step.QueuedBy != 0 }

// sideBySide is all that orders the steps of two agents.
func (r *Run) sideBySide(first, second engine.Step) engine.Rule {
	if !slices.ContainsFunc(r.Steps[:second.ID-1], func(s engine.Step) bool { return s.Agent == second.Agent }) {
		return rule("agent-is-starting", "#%d runs in %s at %s, while %s is still starting; its first step, #%d, follows at %s.",
			first.ID, first.Agent, units.Millis(first.Time), second.Agent, second.ID, units.Millis(second.Time))
	}
	return rule("agents-side-by-side", "#%d runs in %s and #%d in %s. Each has a loop of its own, so only time orders them: %s against %s.",
		first.ID, first.Agent, second.ID, second.Agent, units.Millis(first.Time), units.Millis(second.Time))
}

// leadsElsewhere explains a step that prints the first line and leads to the second by way of other agents, or of its own rest.
func (r *Run) leadsElsewhere(id int, after []engine.Step) (reason engine.Rule, ok bool) {
	first, last := r.step(id), after[len(after)-1]
	away := slices.IndexFunc(after, func(s engine.Step) bool { return s.Agent != first.Agent })
	switch {
	case !slices.ContainsFunc(after, func(s engine.Step) bool { return !goesOn(s) }):
		return rule("same-step", "#%d is the rest of #%d: one callback prints both lines, while other agents run beside it.", last.ID, id), true
	case away != 0:
		return reason, false
	case last.Agent == first.Agent:
		return rule("runs-to-its-end", "#%d prints the earlier line and leads, by way of %s, to #%d, which %s cannot run until #%d has ended.",
			id, after[0].Agent, last.ID, first.Agent, id), true
	}
	return rule("agents-side-by-side", "#%d prints the earlier line in %s, and leads to #%d in %s. That does not wait for #%d to end, but it got to its line later.",
		id, first.Agent, last.ID, last.Agent, id), true
}
