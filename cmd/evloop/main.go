// Evloop says in what order a JavaScript snippet prints, and why.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/fatih/color"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/engine"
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
		supervise.Serve(runner.InProcess{})
	}
	os.Exit(runCommand())
}

func runCommand() int {
	defer supervise.ExitOnPanic()
	// The child takes longer to start than a puzzle takes to run, so it gets ready while this process reads its input.
	// No snippet is named in fewer than two arguments.
	var child supervise.Runner
	if len(os.Args) > 2 {
		child.Start()
	}
	// A closed pipe is then a failed write, after which the child is ended and waited for as usual.
	signal.Ignore(syscall.SIGPIPE)
	err := newRootCommand(&child).Execute()
	child.Close()
	return exitCode(err)
}

// exitCode writes an error to stderr and returns the exit code.
func exitCode(err error) int {
	if err == nil {
		return exitAnswered
	}
	if isClosedPipe(err) {
		return exitClosedPipe
	}
	if syntax, ok := errors.AsType[*engine.SyntaxError](err); ok {
		_, _ = fmt.Fprint(color.Error, render.SyntaxError(syntax, screenOf(os.Stderr)))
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

// isClosedPipe reports whether a write has failed for want of a reader.
func isClosedPipe(err error) bool {
	const brokenPipe, noData, notConnected = 109, 232, 233 // Windows has these in place of EPIPE.
	code, _ := errors.AsType[syscall.Errno](err)
	return code == syscall.EPIPE || runtime.GOOS == "windows" && (code == brokenPipe || code == noData || code == notConnected)
}
