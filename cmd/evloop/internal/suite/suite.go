// Package suite runs files that are written for node:test, each test under every order of its callbacks.
package suite

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// Options say how to test.
type Options struct {
	Pool check.Pool
	// Prepare reads a file, and makes the request for it.
	Prepare func(file string) (input.Snippet, runner.Request, error)
	// Replay writes the command that runs a file on a schedule.
	Replay func(file input.Snippet, host hosts.Spec, test engine.TestChoice, schedule string) string
}

// Task is one test to search, or a result that is known without that.
type Task struct {
	file *file
	// test is empty for the file as a whole.
	test  engine.Test
	known check.Result
}

// Runs reports whether the task has something to run.
func (t Task) Runs() bool { return t.known.Status == "" }

type file struct {
	snippet input.Snippet
	request runner.Request
	// tests counts those that are to run.
	tests int
}

// Plan runs each file with no test chosen, which lists its tests.
func (o Options) Plan(ctx context.Context, names []string) []Task {
	byFile := make([][]Task, len(names))
	o.Pool.Each(len(names), func(r runner.Runner, i int) {
		if ctx.Err() == nil {
			byFile[i] = o.planFile(ctx, oracle.Oracle{Runner: r}, names[i])
		}
	})
	return slices.Concat(byFile...)
}

func (o Options) planFile(ctx context.Context, ask oracle.Oracle, name string) (tasks []Task) {
	whole := Task{file: &file{}, known: check.Result{File: name, Line: 1}}
	f := whole.file
	var listing oracle.Findings
	var err error
	if f.snippet, f.request, err = o.Prepare(name); err == nil {
		listing, err = ask.Solve(ctx, f.choosing(engine.NoTest), runner.TypicalOutcome)
	}
	if err != nil {
		whole.known.Status, whole.known.Message = check.Invalid, err.Error()
		return []Task{whole}
	}
	for _, test := range listing.Outcomes[0].Tests {
		task := Task{file: f, test: test, known: check.Result{File: name, Line: 1, Test: test.Name}}
		if test.Place.File == path.Base(f.snippet.Path) {
			task.known.Line = test.Place.Line
		}
		switch {
		case !test.IsUnit:
			continue
		case test.Status == engine.TestSkipped || test.Status == engine.TestToDo:
			task.known.Status, task.known.Message = check.Skipped, "it is marked "+string(test.Status)
		case slices.ContainsFunc(tasks, func(other Task) bool { return other.Runs() && other.test.Name == test.Name }):
			continue // Tests of one name are chosen together.
		default:
			f.tests++
		}
		tasks = append(tasks, task)
	}
	// What one test leaves behind can upset another, and a file that is cut short has not declared them all.
	if f.tests > 1 || len(tasks) == 0 || listing.Outcomes[0].Status != engine.Finished {
		tasks = append(tasks, whole)
	}
	return tasks
}

func (f *file) choosing(test engine.TestChoice) runner.Request {
	request := f.request
	request.Config.Test, request.Bounds.StopsAtFailure = test, true
	return request
}

// Run searches the tasks, and reports their results in order until ctx ends or report fails. It calls done as each is finished.
func (o Options) Run(ctx context.Context, tasks []Task, done func(), report func(check.Result) error) error {
	hasFault := map[*file]bool{}
	return o.Pool.InOrder(ctx, len(tasks), func(ctx context.Context, ask oracle.Oracle, i int) []check.Result {
		defer done()
		if !tasks[i].Runs() {
			return []check.Result{tasks[i].known}
		}
		return []check.Result{trial{o, tasks[i], ctx, ask}.result()}
	}, func(i int, results []check.Result) error {
		task, result := tasks[i], results[0]
		// The file as a whole is no test of its own, and need not repeat what one has shown.
		if task.test.Name == "" && task.file.tests > 0 && (result.Status == check.Passed || hasFault[task.file]) {
			return nil
		}
		hasFault[task.file] = hasFault[task.file] || result.Status != check.Passed && result.Status != check.Skipped
		return report(result)
	})
}

// trial is a task while it is being searched.
type trial struct {
	Options
	Task
	ctx context.Context
	ask oracle.Oracle
}

func fails(o engine.Outcome) bool { return o.Exit != 0 }

func (t trial) result() check.Result {
	choice, goal := engine.TestChoice{Name: t.test.Name}, runner.QuietSearch
	if t.test.Name == "" && t.file.tests > 0 {
		goal = runner.TypicalOutcome
	}
	found, err := t.ask.Solve(t.ctx, t.file.choosing(choice), goal)
	if err == nil && choice.Name != "" && t.file.tests > 1 && fails(found.Outcomes[0]) {
		// It may build on the tests before it.
		withEarlier := engine.TestChoice{Name: choice.Name, WithEarlier: true}
		if other, err := t.ask.Solve(t.ctx, t.file.choosing(withEarlier), goal); err == nil && !fails(other.Outcomes[0]) {
			choice, found = withEarlier, other
		}
	}
	result := t.known
	if result.Host = found.Host.Spec.String(); err != nil {
		result.Status, result.Message = check.Invalid, err.Error()
		return result
	}
	result.Verdict = found.Verdict.Certainty
	switch failing := slices.IndexFunc(found.Outcomes, fails); {
	case !found.Outcomes[0].Status.IsAnswer():
		result.Status, result.Message = check.Incomplete, found.Outcomes[0].Cause
	case failing >= 0:
		t.blame(&result, &found.Outcomes[failing], failing > 0)
		result.Counter.Replay = t.Replay(t.file.snippet, found.Host.Spec, choice, found.Outcomes[failing].Schedule)
	case slices.ContainsFunc(found.Outcomes, func(o engine.Outcome) bool { return o.Status == engine.Listening }):
		result.Status, result.Message = check.Incomplete, "it never ends: a server is left listening"
	case !found.Complete && !found.Sampled:
		result.Status, result.Message = check.Incomplete, "it passes in every order tried, but "+found.Reason
	default:
		result.Status = check.Passed
	}
	return result
}

func (t trial) blame(result *check.Result, outcome *engine.Outcome, isFlaky bool) {
	result.Status, result.Kind, result.Message = check.Failed, check.Wrong, "it fails in the typical order"
	if isFlaky {
		result.Kind, result.Message = check.Sometimes, "it is flaky: it passes in the typical order, and fails in another"
	} else if t.test.Name == "" && t.file.tests > 0 {
		result.Message = "its tests fail when they run one after another"
	}
	result.Counter = &check.Counterexample{Outcome: outcome, Fault: cmp.Or(outcome.Cause, fmt.Sprintf("the exit code is %d", outcome.Exit))}
	// A test is reported before those that it is part of.
	if i := slices.IndexFunc(outcome.Tests, func(test engine.Test) bool { return test.Status == engine.TestFailed }); i >= 0 {
		failed := outcome.Tests[i]
		where := ""
		if at := failed.ThrownAt; at.Line > 0 {
			where = fmt.Sprintf("%s:%d: ", at.File, at.Line)
		}
		if failed.Name != t.test.Name && failed.Name != "" {
			where += "in " + failed.Name + ": "
		}
		result.Counter.Fault = where + failed.Message
	}
}
