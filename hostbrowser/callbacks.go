package hostbrowser

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// stack follows the JavaScript execution context stack. The browser's own code runs outside any step; each
// callback that it calls with the stack empty is a step, and a microtask checkpoint follows.
type stack struct {
	// task is what the browser's own code is doing.
	task *engine.Task
	// inScript is set while code of the snippet's is on the stack.
	inScript bool
	// holds counts the reasons to put off a checkpoint although the stack is empty.
	holds int
}

// runAs runs the browser's own code for a task. A task that calls no callback leaves no step.
func (l *loop) runAs(task *engine.Task, body func()) {
	outer := l.stack.task
	l.stack.task = task
	l.BeginTask(task)
	if thrown := l.Try(body); thrown != nil {
		l.reportException(thrown)
	}
	l.Drop(task)
	l.stack.task = outer
}

// callback runs code of the snippet's, and reports what it throws. An empty label stands for the task's own.
// https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
func (l *loop) callback(label string, origin engine.Origin, body func()) {
	if l.stack.inScript {
		if thrown := l.Try(body); thrown != nil {
			l.reportException(thrown)
		}
		return
	}
	step := l.stack.task
	if label != "" {
		step = l.SubTask(step, label, origin)
	}
	l.stack.inScript = true
	thrown := l.Step(step, func() {
		l.forgetSchedulingState()
		body()
	})
	l.stack.inScript = false
	switch {
	case thrown == nil:
	case l.worker != nil && l.profile.workers.checkpointsAfterErrorListeners:
		l.reportException(thrown)
	default:
		l.holdingCheckpoint(func() { l.reportException(thrown) })
	}
	l.checkpoint()
}

// step runs body as the task's one callback.
func (l *loop) step(body func()) { l.callback("", engine.Origin{}, body) }

func (l *loop) holdingCheckpoint(body func()) {
	l.stack.holds++
	defer func() { l.stack.holds-- }()
	body()
}

// checkpoint is https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
func (l *loop) checkpoint() {
	if l.stack.inScript || l.stack.holds > 0 {
		return
	}
	l.stack.inScript = true
	l.RunMicrotasks(l.reportException)
	l.stack.inScript = false
	l.notifyAboutRejectedPromises()
}

// reportException is https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
func (l *loop) reportException(thrown goja.Value) {
	l.callLibrary("internal/error-reports", "reportException", thrown)
}
