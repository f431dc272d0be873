package supervise

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"slices"
	"sync"

	"evloop/cmd/evloop/internal/launch"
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
		return diagnose(string(c.stderr), c.state)
	}
}

// Close ends the child, if there is one, and waits until it is gone.
func (w *Worker[Request, Message]) Close() {
	if w.child != nil {
		w.child.end()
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
	kept := intake{limit: o.Limits.MemoryBytes}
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
			if to.ReceivePacket(packet); kept.exceeded(len(packet)) {
				return &Failure{Reason: OutOfMemory}
			}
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
	*launch.Child
	encoder *gob.Encoder
	pipe    *bufio.Reader
	decoder *gob.Decoder
	copier  sync.WaitGroup
	// stderr and state may be read after end.
	stderr head
	state  *os.ProcessState
}

func startChild() (*child, error) {
	started, err := launch.Start()
	if err != nil {
		return nil, err
	}
	c := &child{Child: started, encoder: gob.NewEncoder(started.Stdin), pipe: bufio.NewReaderSize(started.Stdout, pipeBuffer)}
	c.decoder = gob.NewDecoder(c.pipe)
	var stderr io.Writer = &c.stderr
	if os.Getenv(debugVariable) != "" {
		stderr = io.MultiWriter(stderr, os.Stderr)
	}
	c.copier.Go(func() { _, _ = io.Copy(stderr, c.Stderr) })
	return c, nil
}

func (c *child) end() {
	c.kill()
	c.state, _ = c.Wait() // diagnose does without a state.
	c.copier.Wait()
	c.ClosePipes()
}

func (c *child) kill() {
	_ = c.Kill() // It fails only when the child has ended already.
}
