package supervise

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"time"

	"evloop/cmd/evloop/internal/looks"
	"evloop/cmd/evloop/internal/runner"
)

const (
	watchInterval = 10 * time.Millisecond
	// The first messages of a request, and many more of its writes, reach the parent at once, since the very next
	// instruction may kill the process. A flood goes in batches, or else the system calls would take longer than the run.
	eagerMessages = 1024
	eagerOutputs  = 50_000
)

// childArgument is the whole command line of a child.
const childArgument = "__serve"

// IsChild reports whether a Runner started this process, which must then call Serve.
func IsChild() bool { return len(os.Args) == 2 && os.Args[1] == childArgument }

// Serve passes the parent's requests on to a runner in this process. It never returns.
func Serve(local runner.Runner) {
	// Ctrl-C reaches the whole process group, and the parent decides what it means.
	// On Windows, a signal that is merely ignored still ends the process.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)

	out := &sender{pipe: encoder{Writer: bufio.NewWriterSize(os.Stdout, pipeBuffer)}}
	os.Stdout = os.Stderr // A stray print must not corrupt the stream.

	// Reading goes on during a request, so that the parent's death is noticed in the middle of a hang.
	orders := make(chan order)
	go func() {
		in := decoder{Reader: bufio.NewReader(os.Stdin)}
		for {
			var next order
			if in.decode(&next) != nil {
				os.Exit(0)
			}
			orders <- next
		}
	}()
	var memory memoryGuard
	for next := range orders {
		serveOne(local, next, out, &memory)
	}
}

func serveOne(local runner.Runner, o order, out *sender, memory *memoryGuard) {
	defer func() {
		if value := recover(); value != nil {
			_, _ = os.Stderr.Write(debug.Stack())
			out.die(failureOf(firstLine(fmt.Sprint(value))))
		}
	}()
	memory.begin(o.Request.Backstops.MemoryBytes)
	if o.WantsLooks {
		defer looks.Observe(out.look)()
	}

	stop := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() { watch(memory, out, stop) })
	// The parent cancels a request by killing this process.
	err := local.Execute(context.Background(), o.Request, o.Goal, out)
	close(stop)
	watcher.Wait()
	out.finish(err)
}

// watch flushes held messages and enforces the memory limit until stop closes.
func watch(memory *memoryGuard, out *sender, stop <-chan struct{}) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
			if _ = out.Idle(); memory.exceeded() {
				out.die(&failure{Reason: outOfMemory})
			}
		}
	}
}

// sender is the runner.Receiver that leads to the parent. It is safe for concurrent use, and never returns an error.
type sender struct {
	mu                sync.Mutex
	pipe              encoder
	messages, outputs int
	// latest saves an allocation for each message.
	latest reply
}

// Receive may hold a message for a few milliseconds, in which the death of the process loses it.
func (s *sender) Receive(m runner.Message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latest.Message = m
	s.pipe.encode(&s.latest)
	isOutput := m.Event != nil && m.Event.Output != nil
	if s.messages++; isOutput {
		s.outputs++
	}
	if s.messages <= eagerMessages || isOutput && s.outputs <= eagerOutputs {
		s.flush()
	}
	return nil
}

// look holds nothing back, since the file that is about to be read may be the death of the process.
func (s *sender) look(look looks.Look) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pipe.encode(&reply{Look: &look})
	s.flush()
}

func (s *sender) Idle() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flush()
	return nil
}

func (s *sender) finish(err error) {
	var end ending
	if !errors.As(err, &end.Syntax) && err != nil {
		end.BadInput = err.Error()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pipe.encode(&reply{End: &end})
	s.flush()
	s.messages, s.outputs = 0, 0
}

// die reports a failure and ends the process, whose state can no longer be trusted.
func (s *sender) die(f *failure) {
	s.mu.Lock()
	s.pipe.encode(&reply{End: &ending{Failure: f}})
	s.flush()
	os.Exit(1)
}

// flush ends a child that cannot reach its parent.
func (s *sender) flush() {
	if err := s.pipe.Flush(); err != nil {
		fmt.Fprintln(os.Stderr, "fatal error:", err)
		os.Exit(1)
	}
}
