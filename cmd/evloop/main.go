// Evloop says in what order a JavaScript snippet prints, and why.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/fatih/color"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/launch"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/supervise"
)

// The exit codes. A snippet that crashes is an answer like any other.
const (
	exitAnswered = 0
	exitMismatch = 1
	exitBadInput = 2
	exitNoAnswer = 3
	// These two are what a shell reports for SIGINT and SIGPIPE.
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// exitError is an error with an exit code. Any other error is bad usage or bad input.
type exitError struct {
	code    int
	message string
}

func (e *exitError) Error() string { return e.message }

func main() {
	if supervise.IsChild() {
		job.Serve()
	}
	os.Exit(runCommand())
}

func runCommand() int {
	defer supervise.ExitOnPanic()
	// A closed pipe is then a failed write, after which the child is ended and waited for as usual.
	signal.Ignore(syscall.SIGPIPE)
	err := newRootCommand().Execute()
	launch.EndSpare()
	return exitCode(err)
}

// exitCode writes an error to stderr and returns the exit code.
func exitCode(err error) int {
	if err == nil {
		return exitAnswered
	}
	if errors.Is(err, syscall.EPIPE) {
		return exitClosedPipe
	}
	if syntax, ok := errors.AsType[*syntaxError](err); ok {
		_, _ = fmt.Fprint(color.Error, render.SyntaxError(syntax.SyntaxError, syntax.file, screenOf(os.Stderr)))
		return exitBadInput
	}
	if exit, ok := errors.AsType[*exitError](err); ok && exit.message == "" {
		return exit.code // The answer on stdout has said it all.
	}
	fmt.Fprintln(os.Stderr, "evloop:", render.Message(err.Error()))
	if notFound, ok := errors.AsType[*explain.NotFound](err); ok {
		_, _ = fmt.Fprint(color.Error, render.Candidates(notFound.Candidates, screenOf(os.Stderr)))
	}
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.code
	}
	return exitBadInput
}
