package diagnose

import (
	"slices"
	"strings"

	"evloop/engine/internal/snippet"
)

// holders lists what keeps an agent's loop alive, each line once.
func (m *monitor) holders() (list []subject) {
	seen := map[subject]bool{}
	add := func(s subject) {
		if !seen[s] {
			seen[s], list = true, append(list, s)
		}
	}
	if !m.code.Holders(func(noun string, origin snippet.Origin) { add(subject{noun, origin.Position}) }) {
		for task := range m.thread.Tasks.Waiting() {
			if !isDrained(task) {
				add(subjectOf(task))
			}
		}
	}
	// A callback that queues itself anew is in no queue while it runs.
	task := m.unstarted()
	if task == nil {
		return list
	}
	if isDrained(task) {
		task = m.first
	}
	if task != nil && task.Queue != "script" && !slices.ContainsFunc(list, func(s subject) bool { return s.at == task.Origin.Position }) {
		add(subjectOf(task))
	}
	return list
}

// findHolders gives one diagnosis to all agents that the same lines keep alive.
func (f *Findings) findHolders(turning []*monitor) {
	r := f.run
	var found []diagnosis
	for _, m := range turning {
		d := diagnosis{Kind: "kept-alive", Agents: []string{m.thread.Name}}
		var names []string
		for _, holder := range m.holders() {
			names = append(names, holder.words(r))
			d.addPlace(r, holder.at)
		}
		if names == nil {
			continue
		}
		d.Text = listed(names)
		if i := slices.IndexFunc(found, func(known diagnosis) bool { return known.Text == d.Text }); i >= 0 {
			found[i].Agents = append(found[i].Agents, m.thread.Name)
		} else {
			found = append(found, d)
		}
	}
	for _, d := range found[:min(len(found), mostFindings)] {
		loop := "the event loop is"
		if len(d.Agents) > 1 {
			loop = listed(d.Agents) + " are"
		} else if r.Threads > 1 {
			loop = d.Agents[0] + " is"
		}
		d.Text = loop + " kept alive by " + d.Text
		f.atEnd = append(f.atEnd, d)
	}
}

// findDeadlock says who waits for what. One loop that is merely idle is no deadlock.
func (f *Findings) findDeadlock(live []*monitor) {
	d := diagnosis{Kind: "deadlock"}
	for _, m := range live {
		d.Agents = append(d.Agents, m.thread.Name)
		if m.running > 0 {
			d.addStep(m.thread.Tasks.LastStep())
			d.addPlace(f.run, m.code.Position())
			continue
		}
		for _, holder := range m.holders() {
			d.addPlace(f.run, holder.at)
		}
	}
	if len(live) > 1 || len(d.Steps) > 0 {
		d.Text = "nothing can go on: " + strings.Join(f.ending.Waits, "; ")
		f.atEnd = append(f.atEnd, d)
	}
}
