package hostnode

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// Node's own exit codes.
const (
	uncaughtException      = 1
	exceptionHandlerFailed = 7
	unsettledAwait         = 13
)

// runUntilIdle turns the loop until even the beforeExit listeners find nothing more to do.
func (t *thread) runUntilIdle() {
	if t.profile.slowLoopStart {
		t.Spend(slowLoopStartCost)
	} else {
		t.Spend(loopStartCost)
	}
	t.meters.started, t.meters.loopStart = true, t.Now().Elapsed()
	for {
		t.runLoop()
		t.EnterPhase("exit")
		if t.process.listens("beforeExit") {
			t.makeCallback(t.listeners("beforeExit", t.endOrigin(), t.exitCodeValue()))
		} else {
			t.drain()
		}
		if !t.alive() {
			return
		}
		t.Spend(turnCost.next(&t.uses.turns))
	}
}

func (t *thread) exitNaturally() {
	argument := t.exitCodeValue()
	if _, set := t.process.exitCode(); !set && t.loader.EntryUnsettled() {
		t.process.setExitCode(t.Runtime().ToValue(unsettledAwait))
		if !t.profile.lateUnsettledExitCode {
			argument = t.exitCodeValue()
			t.Report("Warning: Detected unsettled top-level await\n")
		}
	}
	t.beginExit()
	if t.process.listens("exit") {
		t.makeCallback(t.listeners("exit", t.endOrigin(), argument))
	}
	t.end(0)
}

// exit is process.exit. Its listeners run within the caller's step.
func (t *thread) exit(code goja.Value) {
	if code != nil && !goja.IsUndefined(code) {
		t.process.setExitCode(code)
	}
	if t.beginExit() {
		t.process.emit("exit", t.exitCodeValue())
	}
	if t.output.mayBeFull(false) || t.output.mayBeFull(true) {
		t.Inventions.SteeredBy(engine.PipeRoom)
	}
	t.end(0)
}

// end ends the process, or in a worker only the thread.
func (t *thread) end(unsetCode int) {
	if t.isForked() {
		t.endWorker(t.exitStatus(unsetCode))
	}
	if t.worker == nil {
		t.outliveChildren()
		t.Exit(t.exitStatus(unsetCode))
	}
	if code, set := t.process.exitCode(); set {
		unsetCode = code
	}
	t.endWorker(unsetCode)
}

// beginExit returns false if the exit had begun already.
func (t *thread) beginExit() bool {
	first := !t.exiting
	t.exiting = true
	t.process.setExiting()
	if t.isWorkerThread() && !t.profile.workerLosesHeldOutput {
		t.worker.flush()
	}
	return first
}

// uncaught is Node's onGlobalUncaughtException. It returns only if the snippet handles the exception.
func (t *thread) uncaught(thrown goja.Value, fromPromise bool) {
	origin, kind := t.Here().In(t.Contexts.Current()), t.Runtime().ToValue("uncaughtException")
	if fromPromise {
		kind = t.Runtime().ToValue("unhandledRejection")
	}
	handle := func(handler callback) {
		if failure := t.Step(handler.task, handler.body); failure != nil {
			if t.isWorkerThread() {
				t.die(uncaughtException, failure)
			}
			t.die(exceptionHandlerFailed, failure)
		}
	}
	if !t.profile.handlePerTimerList && t.process.listens("uncaughtExceptionMonitor") {
		handle(t.listeners("uncaughtExceptionMonitor", origin, thrown, kind))
	}
	if capture := t.process.captureCallback(); capture != nil {
		handle(callback{t.Queue("script", "uncaught exception capture callback", origin, 0), func() { t.Call(capture, nil, thrown) }})
	} else if t.process.listens("uncaughtException") {
		handle(t.listeners("uncaughtException", origin, thrown, kind))
	} else {
		t.crash(thrown, origin)
	}
	t.queueImmediate("Node's empty immediate after a handled exception", origin, func() {})
}

func (t *thread) crash(thrown goja.Value, origin engine.Origin) {
	if t.beginExit() {
		t.process.setExitCode(t.Runtime().ToValue(uncaughtException))
		if t.process.listens("exit") {
			t.EnterPhase("exit")
			exit := t.listeners("exit", origin, t.exitCodeValue())
			t.Step(exit.task, exit.body) // Node ignores a second exception.
		}
	} else if t.isWorkerThread() {
		t.die(t.exitStatus(0), thrown) // A worker that was exiting already keeps its code.
	}
	t.die(t.exitStatus(uncaughtException), thrown)
}

func (t *thread) die(code int, thrown goja.Value) {
	switch {
	case t.isWorkerThread():
		t.failWorker(thrown)
	case t.isForked():
		t.Values.ReportUncaught(thrown, t.crashTrailer())
	default:
		t.outliveChildren()
		t.Crash(code, thrown, t.crashTrailer())
	}
	t.endWorker(code)
}

func (t *thread) crashTrailer() string {
	if t.profile.handlePerTimerList {
		return ""
	}
	return "\nNode.js " + t.profile.release + "\n"
}

// listeners is the step in which process emits an event.
func (t *thread) listeners(event string, origin engine.Origin, args ...goja.Value) callback {
	return callback{t.Queue("script", "process emits '"+event+"'", origin, 0), func() { t.process.emit(event, args...) }}
}

// endOrigin is that of the events with which a process ends.
func (t *thread) endOrigin() engine.Origin {
	return engine.StartOf(t.config.Entry).In(t.process.context)
}

func (t *thread) exitCodeValue() goja.Value {
	code, _ := t.process.exitCode()
	return t.Runtime().ToValue(code)
}

// exitStatus is what a shell sees.
func (t *thread) exitStatus(unset int) int {
	if code, set := t.process.exitCode(); set {
		return code & 0xff
	}
	return unset
}
