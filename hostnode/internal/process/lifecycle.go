package process

import (
	"fmt"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/jserror"
	"evloop/hostnode/internal/ticks"
)

// Node's own exit codes.
const (
	uncaughtException      = 1
	exceptionHandlerFailed = 7
	unsettledAwait         = 13
)

// Run turns the loop until even the 'beforeExit' listeners find nothing more to do, and then ends the thread.
// entryUnsettled reports whether the entry still waits at a top-level await.
func (p *Process) Run(entryUnsettled func() bool) {
	if p.profile.SlowLoopStart {
		p.agent.Spend(cost.SlowLoopStart)
	} else {
		p.agent.Spend(cost.LoopStart)
	}
	if p.profile.StartUpTasks > 0 && p.role.Kind() != WorkerThread {
		p.loop.WakeUp()
		p.loop.OnPrepare(p.startUpTasks(p.profile.StartUpTasks))
	}
	for p.loop.StartTime = p.agent.Now().Elapsed(); ; p.agent.Spend(p.loop.TurnCost()) {
		if p.loop.Run(); p.Platform.Drain() && p.loop.Alive() {
			continue
		}
		if p.agent.EnterPhase("exit"); p.object.listens("beforeExit") {
			p.ticks.MakeCallback(p.emitting("beforeExit", p.endOrigin, p.exitArgument()))
		} else {
			p.ticks.Drain()
		}
		if !p.loop.Alive() {
			p.exitNaturally(entryUnsettled())
		}
	}
}

// startUpTasks stands for the tasks that V8 posts while Node starts. They run in the first poll phase, and each ends
// with a drain, which shows only if a throw has left ticks waiting.
func (p *Process) startUpTasks(count int) func() {
	return func() {
		for n := 0; n < count && p.ticks.DrainOwed(); n++ {
			if n > 0 {
				p.agent.Doubt(ticks.BackgroundDrainDoubt)
			}
			p.agent.EnterPhase("poll")
			p.ticks.Drain()
		}
		count = 0
	}
}

func (p *Process) exitNaturally(entryUnsettled bool) {
	argument := p.exitArgument()
	if !p.hasExitCode() && entryUnsettled {
		p.exitCode = p.agent.Runtime().ToValue(unsettledAwait)
		if !p.profile.LateUnsettledExitCode {
			argument = p.exitCode
			p.agent.Report("Warning: Detected unsettled top-level await\n")
		}
	}
	if p.beginExit(); p.object.listens("exit") {
		p.ticks.MakeCallback(p.emitting("exit", p.endOrigin, argument))
	}
	p.end()
}

// exit is process.exit. Its listeners run within the caller's step.
func (p *Process) exit(code goja.Value) {
	if code != nil && !goja.IsUndefined(code) {
		p.setExitCode(code)
	}
	if p.beginExit() {
		p.object.emit("exit", p.exitArgument())
	}
	if max(p.written[engine.Stdout], p.written[engine.Stderr]) > pipeSize {
		p.agent.Inventions.SteeredBy(engine.PipeRoom)
	}
	p.end()
}

// beginExit returns false if the exit had begun already.
func (p *Process) beginExit() bool {
	first := !p.ticks.Closed
	if p.ticks.Closed = true; !p.profile.WorkerLosesHeldOutput {
		p.role.Flush()
	}
	return first
}

func (p *Process) end() {
	if p.role.Kind() == WorkerThread {
		p.Platform.End()
		p.role.Exit(p.exitCodeOr(0)) // Its parent sees all 32 bits.
	}
	p.role.Exit(p.statusOr(0))
}

// Uncaught is Node's onGlobalUncaughtException. It returns only if the snippet handles the exception.
func (p *Process) Uncaught(thrown goja.Value, fromPromise bool) {
	a := p.agent
	origin, kind := a.Here().In(a.Contexts.Current()), a.Runtime().ToValue("uncaughtException")
	if fromPromise {
		kind = a.Runtime().ToValue("unhandledRejection")
	}
	handle := func(task *engine.Task, handler func()) {
		if failure := a.Step(task, handler); failure != nil && p.role.Kind() == WorkerThread {
			p.die(uncaughtException, failure)
		} else if failure != nil {
			p.die(exceptionHandlerFailed, failure)
		}
	}
	if !p.profile.HandlePerTimerList && p.object.listens("uncaughtExceptionMonitor") {
		handle(p.emitting("uncaughtExceptionMonitor", origin, thrown, kind))
	}
	switch capture := p.capture; {
	case !goja.IsNull(capture):
		handle(a.Queue("script", "uncaught exception capture callback", origin, 0), func() { a.Call(capture, nil, thrown) })
	case p.object.listens("uncaughtException"):
		handle(p.emitting("uncaughtException", origin, thrown, kind))
	default:
		p.crash(thrown, origin)
	}
	p.scheduler.AddEmptyImmediate("Node's empty immediate after a handled exception", origin)
}

func (p *Process) crash(thrown goja.Value, origin engine.Origin) {
	if p.beginExit() {
		if p.exitCode = p.agent.Runtime().ToValue(uncaughtException); p.object.listens("exit") {
			p.agent.EnterPhase("exit")
			p.agent.Step(p.emitting("exit", origin, p.exitArgument())) // Node ignores a second exception.
		}
	} else if p.role.Kind() == WorkerThread {
		p.die(p.statusOr(0), thrown) // A worker that was exiting already keeps its code.
	}
	p.die(p.statusOr(uncaughtException), thrown)
}

func (p *Process) die(code int, thrown goja.Value) {
	trailer := "\nNode.js " + p.profile.Release + "\n"
	if p.profile.HandlePerTimerList {
		trailer = ""
	}
	if p.role.Kind() == WorkerThread {
		p.Platform.End()
	}
	p.role.Crash(code, thrown, trailer)
}

// emitting returns the step in which process emits an event.
func (p *Process) emitting(event string, origin engine.Origin, args ...goja.Value) (*engine.Task, func()) {
	return p.agent.Queue("script", "process emits '"+event+"'", origin, 0), func() { p.object.emit(event, args...) }
}

// setExitCode assigns process.exitCode, and throws if the release rejects the value.
func (p *Process) setExitCode(code goja.Value) {
	if !goja.IsNumber(code) || code.ToFloat() != float64(int32(code.ToInteger())) {
		code = p.agent.Call(p.agent.Require("internal/process/exit-code"), nil, code)
	}
	p.exitCode = code
}

func (p *Process) hasExitCode() bool {
	return !goja.IsUndefined(p.exitCode) && !goja.IsNull(p.exitCode)
}
func (p *Process) exitArgument() goja.Value { return p.agent.Runtime().ToValue(p.exitCodeOr(0)) }

// exitCodeOr returns process.exitCode as a 32-bit integer.
func (p *Process) exitCodeOr(unset int) int {
	if !p.hasExitCode() {
		return unset
	}
	return int(int32(p.exitCode.ToInteger()))
}

// statusOr is what a shell sees of that.
func (p *Process) statusOr(unset int) int { return p.exitCodeOr(unset) & 0xff }

// rejectionIDsAreUnseen is the trust that no warning shows one, so that the order of rejections makes no difference.
const rejectionIDsAreUnseen engine.Site = 3

func (p *Process) shownID(r *web.Rejection) int {
	p.agent.Footprint.Distrust(rejectionIDsAreUnseen)
	return r.ID
}

func (p *Process) trackRejection(promise *goja.Object, reason goja.Value, handled bool) {
	if !handled {
		if footprint := p.agent.Footprint; footprint != nil && !footprint.Trusts(rejectionIDsAreUnseen) {
			footprint.Write(&p.rejectionIDs)
		}
		p.rejections.Add(promise, reason, p.agent.Here().In(p.agent.Contexts.OfRejection(promise)))
	} else if late := p.rejections.Handle(promise); late != nil {
		late.Origin, p.handledLate = p.agent.Here().In(p.agent.Contexts.TopLevel()), append(p.handledLate, late)
	}
}

// HasRejections implements ticks.Failures.
func (p *Process) HasRejections() bool {
	return len(p.rejections.Unreported) > 0 || len(p.handledLate) > 0
}

// ReportRejections is Node's processPromiseRejections. It returns whether the drain must go on.
func (p *Process) ReportRejections() (reported bool) {
	for len(p.handledLate) > 0 {
		late := p.handledLate[0]
		p.handledLate, reported = p.handledLate[1:], true
		if !p.object.listens("rejectionHandled") {
			jserror.Warn(p.agent, fmt.Sprintf("Promise rejection was handled asynchronously (rejection id: %d)", p.shownID(late)), "PromiseRejectionHandledWarning")
		} else if !p.ticks.Run(p.emitting("rejectionHandled", late.Origin, late.Promise)) {
			return false
		}
	}
	batch := p.rejections.TakeUnreported()
	for i, each := range batch {
		if each.IsHandled && p.profile.SkipsRejectionsHandledMidBatch {
			continue
		}
		if each.IsReported, reported = true, true; !p.reportUnhandled(each) {
			if p.profile.SkipsRejectionsHandledMidBatch {
				p.rejections.Unreported = append(batch[i+1:], p.rejections.Unreported...)
			}
			return false
		}
	}
	return reported
}

// reportUnhandled returns false if a listener threw.
func (p *Process) reportUnhandled(r *web.Rejection) bool {
	const helpers = "internal/rejections"
	switch {
	case p.object.listens("unhandledRejection"):
		return p.ticks.Run(p.emitting("unhandledRejection", r.Origin, r.Reason, r.Promise))
	case p.profile.RejectionsOnlyWarn:
		return p.ticks.Run(p.agent.Queue("script", "warn of the unhandled rejection", r.Origin, 0), func() {
			web.CallExport(p.agent, helpers, "warn", r.Reason, p.agent.Runtime().ToValue(p.shownID(r)))
		})
	}
	var thrown goja.Value
	ok := p.ticks.Run(p.agent.Queue("script", "unhandled rejection", r.Origin, 0), func() { thrown = web.CallExport(p.agent, helpers, "toError", r.Reason) })
	if ok {
		p.Uncaught(thrown, true)
	}
	return ok
}
