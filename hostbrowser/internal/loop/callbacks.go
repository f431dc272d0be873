package loop

import (
	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
)

// The browser's own code runs outside any step. Each callback that it calls with the stack empty is a step,
// and a microtask checkpoint follows.

// RunAs runs the browser's own code for a task. A task that calls no callback leaves no step.
func (l *Loop) RunAs(task *engine.Task, body func()) {
	outer := l.current
	l.current = task
	l.agent.BeginTask(task)
	if thrown := l.agent.Try(body); thrown != nil {
		l.ReportException(thrown)
	}
	l.agent.Drop(task)
	l.current = outer
}

// callback runs code of the snippet's, and reports what it throws. An empty label stands for the task's own.
// https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
func (l *Loop) callback(label string, origin engine.Origin, body func()) {
	if l.InScript {
		if thrown := l.agent.Try(body); thrown != nil {
			l.ReportException(thrown)
		}
		return
	}
	step := l.current
	if label != "" {
		step = l.agent.SubTask(step, label, origin)
	}
	l.InScript = true
	thrown := l.agent.Step(step, func() {
		CallAll(l.Hooks.BeforeCallback)
		body()
	})
	l.InScript = false
	switch {
	case thrown == nil:
	case l.CheckpointsInErrorReports:
		l.ReportException(thrown)
	default:
		l.holdingCheckpoint(func() { l.ReportException(thrown) })
	}
	l.Checkpoint()
}

// Step runs body as the task's one callback.
func (l *Loop) Step(body func()) { l.callback("", engine.Origin{}, body) }

func (l *Loop) holdingCheckpoint(body func()) {
	l.checkpointHolds++
	defer func() { l.checkpointHolds-- }()
	body()
}

// Checkpoint is https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
func (l *Loop) Checkpoint() {
	if l.InScript || l.checkpointHolds > 0 {
		return
	}
	l.InScript = true
	l.agent.RunMicrotasks(l.ReportException)
	l.InScript = false
	CallAll(l.Hooks.AfterCheckpoint)
}

// ReportException is https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
func (l *Loop) ReportException(thrown goja.Value) {
	web.CallExport(l.agent, "internal/error-reports", "reportException", thrown)
}

// Here is the line of the running script or, if there is none, OwnPlace.
func (l *Loop) Here() engine.Origin {
	if l.InScript {
		return l.agent.Here()
	}
	return l.OwnPlace
}

// Refuse is the agent's, but names OwnPlace if no script is running.
func (l *Loop) Refuse(name string) {
	if !l.InScript {
		place := l.agent.Queue(ScriptSource, name, l.Here(), 0)
		l.agent.BeginTask(place)
		l.agent.Drop(place)
	}
	l.agent.Refuse(name)
}
