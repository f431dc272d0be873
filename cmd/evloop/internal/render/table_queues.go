package render

import (
	"cmp"
	"slices"

	"evloop/cmd/evloop/internal/units"
)

// writeQueues hangs what waits under a step. With several agents, each one's queues follow its name.
func (t *table) writeQueues(states []queueState) {
	l := t.layout
	start, nameStart := l.queueStart(), l.queueStart()+gutter
	if l.agent > 0 {
		start, nameStart = l.bodyStart(), l.phaseStart()+gutter
		slices.SortStableFunc(states, func(a, b queueState) int {
			return cmp.Or(cmp.Compare(len(a.agent), len(b.agent)), cmp.Compare(a.agent, b.agent)) // 9 comes before 10.
		})
	}
	if len(states) == 0 {
		t.writeCells(cell{start, "└ nothing waits", dim})
	}
	nameWidth := l.queue
	for _, state := range states {
		nameWidth = max(nameWidth, len(state.name))
	}
	taskStart := nameStart + nameWidth + gutter
	for i, state := range states {
		branch, stem := "├", "│"
		if i == len(states)-1 {
			branch, stem = "└", ""
		}
		lead := []cell{{start, branch, dim}}
		if l.agent > 0 && (i == 0 || states[i-1].agent != state.agent) {
			lead = append(lead, cell{start + gutter, harmless(state.agent), dim})
		}
		lead = append(lead, cell{nameStart, state.name, queueStyle(state.name)})
		for _, text := range t.waitingRows(state, t.options.Screen.width()-taskStart) {
			t.writeCells(append(lead, cell{taskStart, text, dim})...)
			lead = []cell{{start, stem, dim}}
		}
	}
}

func (t *table) waitingRows(state queueState, width int) []string {
	var rows []string
	for _, task := range state.front {
		text := describe(task.Label, task.Place, t.options.Entry).String()
		if task.Due != 0 {
			text += ", due at " + units.Millis(task.Due)
		}
		for i, part := range wrapWords(text, width-gutter) {
			rows = append(rows, spaces(min(i, 1)*gutter)+part)
		}
	}
	if more := state.size - len(state.front); more > 0 {
		rows = append(rows, "and "+units.Grouped(int64(more))+" more")
	}
	return rows
}
