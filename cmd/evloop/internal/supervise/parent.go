// Package supervise runs snippets in a child process, because some kill or hang a Go process in ways that it cannot
// guard against itself.
//
// The child is this same binary. It reads requests from its stdin and answers each with a stream of messages on its
// stdout. It serves any number of requests, one at a time, and exits as soon as its stdin closes, so it cannot outlive
// its parent.
package supervise

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"syscall"

	"evloop/cmd/evloop/internal/looks"
	"evloop/cmd/evloop/internal/runner"
)

// Runner is a runner.Runner that serves one request at a time in a child. It starts the child when first needed and
// replaces one that died. The zero value is ready to use.
type Runner struct {
	child *child
}

// Start lets the child get ready before the first request, which meets any error again and reports it.
func (r *Runner) Start() { r.child, _ = startChild() }

// Close ends the child, if there is one, and waits until it is gone.
func (r *Runner) Close() {
	if r.child != nil {
		r.child.end()
		r.child = nil
	}
}

// Execute implements runner.Runner. Both backstops must be positive. However the child ends, the receiver has had every
// message that it flushed.
func (r *Runner) Execute(ctx context.Context, request runner.Request, goal runner.Goal, to runner.Receiver) error {
	end, err := r.supervise(ctx, order{request, goal, looks.AreObserved()}, to)
	switch {
	case err != nil:
		return err
	case end.Failure != nil:
		return end.Failure.halt(request.Backstops)
	case end.Syntax != nil:
		return end.Syntax
	case end.BadInput != "":
		return errors.New(end.BadInput)
	}
	return nil
}

// supervise returns no error but the receiver's.
func (r *Runner) supervise(ctx context.Context, o order, to runner.Receiver) (end *ending, err error) {
	if r.child == nil {
		if r.child, err = startChild(); err != nil {
			return &ending{Failure: &failure{bug, "cannot start a child process: " + err.Error()}}, nil
		}
	}
	c := r.child
	ctx, cancel := context.WithTimeout(ctx, o.Request.Backstops.Wall)
	defer cancel()
	spare := context.AfterFunc(ctx, c.kill)

	end, err = c.exchange(o, to)
	if spared := spare(); end == nil || end.Failure != nil || !spared {
		r.Close()
	}
	switch {
	case end != nil || err != nil:
		return end, err
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &ending{Failure: &failure{Reason: outOfTime}}, nil
	case ctx.Err() != nil:
		return &ending{Failure: &failure{Reason: cancelled}}, nil
	}
	return &ending{Failure: diagnose(string(c.stderr), c.state)}, nil
}

// child is a running process, with the parent's ends of its standard streams.
type child struct {
	process *os.Process
	pipes   []*os.File
	orders  encoder
	replies decoder
	copier  sync.WaitGroup
	// stderr and state may be read after end.
	stderr head
	state  *os.ProcessState
}

func startChild() (*child, error) {
	self, selfErr := os.Executable()
	stdin, toStdin, inErr := os.Pipe()
	fromStdout, stdout, outErr := os.Pipe()
	fromStderr, stderr, errErr := os.Pipe()
	c, theirs := &child{pipes: []*os.File{toStdin, fromStdout, fromStderr}}, []*os.File{stdin, stdout, stderr}
	defer closeAll(theirs)
	err := errors.Join(selfErr, inErr, outErr, errErr)
	if err == nil {
		// os.StartProcess would first fork once more on Linux, to probe the kernel. FindProcess does so while the child starts.
		var pid int
		attributes := &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{stdin.Fd(), stdout.Fd(), stderr.Fd()}}
		if pid, _, err = syscall.StartProcess(self, []string{self, childArgument}, attributes); err == nil {
			c.process, err = os.FindProcess(pid)
		}
	}
	if err != nil {
		closeAll(c.pipes)
		return nil, err
	}
	c.orders.Writer, c.replies.Reader = bufio.NewWriter(toStdin), bufio.NewReaderSize(fromStdout, pipeBuffer)
	var lastWords io.Writer = &c.stderr
	if os.Getenv(debugVariable) != "" {
		lastWords = io.MultiWriter(lastWords, os.Stderr)
	}
	c.copier.Go(func() { _, _ = io.Copy(lastWords, fromStderr) })
	return c, nil
}

// exchange returns neither an ending nor an error if the child is gone.
func (c *child) exchange(o order, to runner.Receiver) (end *ending, err error) {
	c.orders.encode(&o)
	_ = c.orders.Flush() // It fails only if the child is gone, and then so does the read.
	kept := intake{limit: o.Request.Backstops.MemoryBytes}
	var next reply
	for err == nil {
		if next = (reply{}); c.replies.decode(&next) != nil || next.End != nil {
			return next.End, nil //nolint:nilerr // Only a child that is gone makes a read fail.
		}
		if next.Message.Event != nil && kept.exceeded(len(c.replies.packet)) {
			return &ending{Failure: &failure{Reason: outOfMemory}}, nil
		}
		if next.Look != nil {
			looks.Relay(*next.Look)
		} else {
			err = to.Receive(next.Message)
		}
		if err == nil && c.replies.Buffered() == 0 {
			err = to.Idle()
		}
	}
	return nil, err
}

func (c *child) end() {
	c.kill()
	c.state, _ = c.process.Wait() // diagnose does without a state.
	c.copier.Wait()
	closeAll(c.pipes)
}

func (c *child) kill() {
	_ = c.process.Kill() // It fails only when the child has ended already.
}

func closeAll(pipes []*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // A pipe has nothing to flush, and may be nil or closed already.
	}
}
