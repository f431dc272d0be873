package engine

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/promise"
)

// Exit ends the run as the snippet's own doing. Like every ending it does not return, and no catch
// or finally block of the snippet's runs.
func (a *agent) Exit(code int) {
	a.halt(Result{Status: Finished, Exit: code})
}

// Crash ends the run because of an exception that nothing handled, after ReportUncaught.
func (a *agent) Crash(code int, thrown goja.Value, trailer string) {
	a.halt(Result{Status: Crashed, Exit: code, Cause: a.ReportUncaught(thrown, trailer)})
}

// ReportUncaught reports the line that threw and the value, and then the trailer. It returns a line that sums that up.
func (a *agent) ReportUncaught(thrown goja.Value, trailer string) string {
	var text, where string
	if a.Try(func() { a.errors.Reporting(func() { text = a.inspector.Uncaught(thrown) }) }) != nil {
		text = js.Describe(thrown)
	}
	summary, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if at, ok := a.errors.Locate(thrown); ok {
		where = " at " + a.run.describeLine(promise.Origin{File: at.File.Path, Line: at.Line})
		text = fmt.Sprintf("%s:%d\n%s\n%s^\n\n%s", at.File.Path, at.Line, at.File.LineText(at.Line), strings.Repeat(" ", at.Column-1), text)
	}
	a.Report(text + "\n" + trailer)
	return "uncaught " + summary + where
}

// Refuse ends the run because the snippet uses something real, such as "fs.watch", that is not modelled.
func (a *agent) Refuse(name string) {
	a.halt(Result{Status: Refused, Cause: a.run.describeLine(a.here()) + ": evloop does not model " + name})
}

func (a *agent) haltAtStepLimit(next *Task) {
	cause := fmt.Sprintf("the snippet did not end within %d steps (--max-steps); next was %s", a.run.steps, a.run.describeTask(next))
	if next.queue == "timer" {
		cause += ". To see the first seconds as a full answer, use --until=5s"
	}
	a.leaveQueue(next)
	a.run.findings.unstarted = next
	a.halt(Result{Status: Limit, Cause: cause})
}

func (a *agent) haltAtIterationLimit() {
	a.halt(Result{Status: Limit, Cause: fmt.Sprintf("%s was still running after %d loop iterations and calls (--max-iterations)",
		a.run.describeLine(a.here()), a.run.config.Limits.Iterations)})
}

// halt ends the run. Goexit unwinds the agent without any of goja's handlers seeing a panic.
func (a *agent) halt(result Result) {
	r := a.run
	if result.Status != Limit && result.Status != Stopped {
		a.Sync()
	}
	result.Time, result.Steps, result.Notes = a.now.Elapsed(), r.steps, r.result.Notes
	for _, agent := range r.live {
		if !agent.stopped && agent.promises != nil {
			result.Notes = append(result.Notes, agent.unfinishedBusiness(result.Status)...)
		}
	}
	r.examineEnd(result.Status)
	r.result, r.ended = result, true
	runtime.Goexit()
}

func (a *agent) unfinishedBusiness(status Status) []string {
	var tasks, awaits []string
	for task := range a.waiting.all() {
		if !task.origin.Builtin || task.queue != microtaskQueue {
			tasks = append(tasks, a.run.describeTask(task))
		}
	}
	if status != Finished && status != Crashed {
		return summarise("still waiting: ", tasks)
	}
	if status == Finished {
		for _, waiter := range a.promises.Waiters() {
			if !waiter.Origin.Builtin {
				awaits = append(awaits, "the await in "+waiter.Name+", "+a.run.describeLine(waiter.Origin))
			}
		}
	}
	return append(summarise("never ran: ", tasks), summarise("never resumed: ", awaits)...)
}

// summarise merges equal items and keeps the list short.
func summarise(prefix string, items []string) (notes []string) {
	const most = 10
	var distinct []string
	counts := map[string]int{}
	for _, item := range items {
		if counts[item]++; counts[item] == 1 {
			distinct = append(distinct, item)
		}
	}
	for _, item := range distinct[:min(len(distinct), most)] {
		if counts[item] > 1 {
			item = fmt.Sprintf("%s (%d times)", item, counts[item])
		}
		notes = append(notes, prefix+item)
	}
	if len(distinct) > most {
		notes = append(notes, fmt.Sprintf("%s%d more", prefix, len(distinct)-most))
	}
	return notes
}

func (r *run) describeTask(task *Task) string {
	return task.label + ", " + r.describeLine(task.origin)
}

func (r *run) describeLine(origin promise.Origin) string {
	return describeLine(r.config.Entry.Path, origin)
}

func describeLine(entry string, origin promise.Origin) string {
	if origin.File == "" || origin.File == entry {
		return fmt.Sprintf("line %d", max(origin.Line, 1))
	}
	return fmt.Sprintf("line %d of %s", origin.Line, relativePath(entry, origin.File))
}
