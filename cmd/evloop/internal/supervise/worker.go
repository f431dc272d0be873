package supervise

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
)

// Worker runs jobs in a child, one at a time. It starts the child when first needed and replaces one
// that died. The zero value is ready to use; for jobs in parallel, use several.
type Worker[Request, Message any] struct {
	child *child
}

// Receiver takes a job's messages.
type Receiver[Message any] interface {
	Receive(Message)
	// ReceivePacket may use the packet only until it returns.
	ReceivePacket([]byte)
	// Idle is called before each wait for more messages. An error abandons the job.
	Idle() error
}

// Do runs one job. The error is a *Failure if the job ended early, or else the receiver's.
// Either way, the receiver has had every message that the child flushed.
func (w *Worker[Request, Message]) Do(ctx context.Context, request Request, limits Limits, to Receiver[Message]) error {
	if w.child == nil {
		started, err := startChild()
		if err != nil {
			return &Failure{Reason: Bug, Detail: "cannot start a child process: " + err.Error()}
		}
		w.child = started
	}
	c := w.child
	ctx, cancel := context.WithTimeout(ctx, limits.Wall)
	defer cancel()
	spare := context.AfterFunc(ctx, c.kill)

	err := w.exchange(order[Request]{request, limits}, to)
	if spared := spare(); err != nil || !spared {
		w.Close()
	}
	switch {
	case !errors.Is(err, errChildGone):
		return err
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &Failure{Reason: OutOfTime}
	case ctx.Err() != nil:
		return &Failure{Reason: Cancelled}
	default:
		return diagnose(string(c.stderr), c.command.ProcessState)
	}
}

// Close ends the child, if there is one, and waits until it is gone.
func (w *Worker[Request, Message]) Close() {
	if w.child != nil {
		w.child.kill()
		_ = w.child.command.Wait() // It reports the kill.
		w.child = nil
	}
}

var errChildGone = errors.New("the child is gone")

func (w *Worker[Request, Message]) exchange(o order[Request], to Receiver[Message]) error {
	c := w.child
	if c.encoder.Encode(o) != nil {
		return errChildGone
	}
	var packet []byte
	for {
		if c.pipe.Buffered() == 0 {
			if err := to.Idle(); err != nil {
				return err
			}
		}
		length, err := binary.ReadUvarint(c.pipe)
		if err != nil {
			return errChildGone
		}
		if length != frameFollows {
			packet = slices.Grow(packet[:0], int(length))[:length]
			if _, err := io.ReadFull(c.pipe, packet); err != nil {
				return errChildGone
			}
			to.ReceivePacket(packet)
			continue
		}
		var f frame[Message]
		switch err := c.decoder.Decode(&f); {
		case err != nil:
			return errChildGone
		case f.Failure != nil:
			return f.Failure
		case f.Done:
			return nil
		}
		to.Receive(f.Message)
	}
}

type child struct {
	command *exec.Cmd
	stdin   io.WriteCloser
	encoder *gob.Encoder
	pipe    *bufio.Reader
	decoder *gob.Decoder
	stderr  head
}

func startChild() (*child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{command: exec.Command(self, childArgument)}
	c.command.Stderr = &c.stderr
	if os.Getenv(debugVariable) != "" {
		c.command.Stderr = io.MultiWriter(&c.stderr, os.Stderr)
	}
	if c.stdin, err = c.command.StdinPipe(); err != nil {
		return nil, err
	}
	stdout, err := c.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.encoder = gob.NewEncoder(c.stdin)
	c.pipe = bufio.NewReaderSize(stdout, pipeBuffer)
	c.decoder = gob.NewDecoder(c.pipe)
	return c, c.command.Start()
}

func (c *child) kill() {
	_ = c.command.Process.Kill() // It fails only when the child has ended already.
}
