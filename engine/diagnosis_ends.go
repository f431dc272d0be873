package engine

import (
	"slices"
	"strings"
)

// holders lists what keeps an agent's loop alive, each line once.
func (a *agent) holders() (list []subject) {
	seen := map[subject]bool{}
	add := func(s subject) {
		if !seen[s] {
			seen[s], list = true, append(list, s)
		}
	}
	if a.Hooks.Holders != nil {
		a.Hooks.Holders(func(noun string, origin Origin) { add(subject{noun, lineOf(origin.value())}) })
	} else {
		for task := range a.waiting.all() {
			if !task.isDrained() {
				add(task.subject())
			}
		}
	}
	// A callback that queues itself anew is in no queue while it runs.
	task := a.run.findings.unstarted
	if a != a.run.current || task == nil {
		return list
	}
	if task.isDrained() {
		task = a.watch.first
	}
	if task != nil && task.queue != "script" && !slices.ContainsFunc(list, func(s subject) bool { return s.line == lineOf(task.origin) }) {
		add(task.subject())
	}
	return list
}

// findHolders gives one diagnosis to all agents that the same lines keep alive.
func (r *run) findHolders(agents []*agent) {
	var found []Diagnosis
	for _, a := range agents {
		d := Diagnosis{Kind: "kept-alive", Agents: []string{a.name}}
		var names []string
		for _, holder := range a.holders() {
			names = append(names, r.describeSubject(holder))
			d.addPlace(r, holder.line)
		}
		if names == nil {
			continue
		}
		d.Text = listed(names)
		if i := slices.IndexFunc(found, func(known Diagnosis) bool { return known.Text == d.Text }); i >= 0 {
			found[i].Agents = append(found[i].Agents, a.name)
		} else {
			found = append(found, d)
		}
	}
	for _, d := range found[:min(len(found), mostFindings)] {
		loop := "the event loop is"
		if len(d.Agents) > 1 {
			loop = listed(d.Agents) + " are"
		} else if r.spawned > 1 {
			loop = d.Agents[0] + " is"
		}
		d.Text = loop + " kept alive by " + d.Text
		r.findings.atEnd = append(r.findings.atEnd, d)
	}
}

// findDeadlock says who waits for what. One loop that is merely idle is no deadlock.
func (r *run) findDeadlock() {
	d := Diagnosis{Kind: "deadlock"}
	var waits []string
	for _, a := range r.live {
		d.Agents, waits = append(d.Agents, a.name), append(waits, a.name+" waits for "+a.waitsFor)
		if a.watch.running > 0 {
			d.addStep(a.step)
			d.addPlace(r, lineOf(a.here()))
			continue
		}
		for _, holder := range a.holders() {
			d.addPlace(r, holder.line)
		}
	}
	if len(waits) > 1 || len(d.Steps) > 0 {
		d.Text = "nothing can go on: " + strings.Join(summarise("", waits), "; ")
		r.findings.atEnd = append(r.findings.atEnd, d)
	}
}
