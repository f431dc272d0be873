// Package job defines the work that is done in a supervised child. Each kind of job has a file with
// both of its halves: a method of Worker for the parent, and a function that Serve calls in the child.
package job

import (
	"fmt"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// request has one field for each kind of job, of which one is set.
type request struct {
	Run     *Run
	Judge   *Judge
	Explore *Explore
	Check   *Check
}

// message is one piece of a job's answer. One field is set. Events travel as packets instead.
type message struct {
	Host        *hosts.Choice
	Result      *engine.Result
	Verdict     *engine.Verdict
	Progress    *Progress
	Loop        *Loop
	Exploration *engine.Exploration
	Syntax      *engine.SyntaxError
	BadInput    string
}

type sender = supervise.Sender[message]

// Serve is the main function of a child. It never returns.
func Serve() {
	supervise.Serve(func(r request, out *sender) {
		switch {
		case r.Run != nil:
			serveRun(*r.Run, out)
		case r.Judge != nil:
			serveJudge(*r.Judge, out)
		case r.Explore != nil:
			serveExplore(*r.Explore, out)
		case r.Check != nil:
			serveCheck(*r.Check, out)
		}
	})
}

// Worker runs jobs in one child, one at a time. The zero value is ready to use.
type Worker struct {
	child supervise.Worker[request, message]
}

// Close ends the child.
func (w *Worker) Close() {
	w.child.Close()
}

// explain words a failure as the end of a run.
func explain(failure *supervise.Failure, limits supervise.Limits) (engine.Status, string) {
	memory := units.Size(limits.MemoryBytes)
	switch failure.Reason {
	case supervise.OutOfTime:
		return engine.Limit, fmt.Sprintf("The run took more than %s of real time (--timeout).", units.Duration(limits.Wall))
	case supervise.OutOfMemory:
		return engine.Limit, fmt.Sprintf("The run ran out of memory; the limit is %s (--max-memory).", memory)
	case supervise.OutOfStack:
		return engine.Limit, fmt.Sprintf("Nesting or recursion inside the JavaScript engine used up its stack, "+
			"which is an eighth of the memory limit of %s (--max-memory).", memory)
	case supervise.Killed:
		return engine.Limit, fmt.Sprintf("The run was ended from outside (%s). "+
			"The system may have less memory to give than the limit of %s (--max-memory).", failure.Detail, memory)
	case supervise.Cancelled:
		return engine.Limit, "The run was interrupted."
	default:
		return engine.Refused, supervise.FaultMessage(failure.Detail)
	}
}

// explainSearch words a failure after the first run, as the reason why a search is incomplete.
func explainSearch(failure *supervise.Failure, limits supervise.Limits) string {
	switch failure.Reason {
	case supervise.OutOfTime:
		return fmt.Sprintf("the search took more than %s of real time (--timeout)", units.Duration(limits.Wall))
	case supervise.OutOfMemory:
		return fmt.Sprintf("the search needed more than %s of memory (--max-memory)", units.Size(limits.MemoryBytes))
	case supervise.Cancelled:
		return "the search was interrupted"
	default:
		_, cause := explain(failure, limits)
		return "another schedule did not end. " + cause
	}
}
