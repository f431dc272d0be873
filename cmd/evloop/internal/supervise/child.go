package supervise

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"time"
)

const (
	watchInterval = 10 * time.Millisecond
	// eagerMessages is how many of a job's first messages are never held back. Only a long job
	// gains from batching.
	eagerMessages = 1024
	pipeBuffer    = 64 << 10
)

// Serve answers the parent's requests with handle. It never returns.
func Serve[Request, Message any](handle func(Request, *Sender[Message])) {
	// Ctrl-C reaches the whole process group, and the parent decides what it means.
	signal.Ignore(os.Interrupt)

	out := &Sender[Message]{pipe: bufio.NewWriterSize(os.Stdout, pipeBuffer)}
	out.encoder = gob.NewEncoder(out.pipe)
	os.Stdout = os.Stderr // A stray print must not corrupt the stream.

	// Reading goes on during a job, so that the parent's death is noticed in the middle of a hang.
	orders := make(chan order[Request])
	go func() {
		decoder := gob.NewDecoder(os.Stdin)
		for {
			var next order[Request]
			if decoder.Decode(&next) != nil {
				os.Exit(0)
			}
			orders <- next
		}
	}()
	for next := range orders {
		serveOne(next, out, handle)
	}
}

func serveOne[Request, Message any](o order[Request], out *Sender[Message], handle func(Request, *Sender[Message])) {
	defer func() {
		if value := recover(); value != nil {
			_, _ = os.Stderr.Write(debug.Stack())
			out.die(failureOf(firstLine(fmt.Sprint(value))))
		}
	}()
	limitMemory(o.Limits)

	stop := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() { watch(o.Limits, out, stop) })
	handle(o.Request, out)
	close(stop)
	watcher.Wait()
	out.finish()
}

// watch flushes held messages and enforces the memory limit until stop closes.
func watch[Message any](limits Limits, out *Sender[Message], stop <-chan struct{}) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
			out.Flush()
			used := measure()
			if collector.pace(used.live, limits); used.exceeds(limits) {
				out.die(&Failure{Reason: OutOfMemory})
			}
		}
	}
}

// Sender carries a job's messages to the parent. It is safe for concurrent use.
type Sender[Message any] struct {
	mu      sync.Mutex
	pipe    *bufio.Writer
	encoder *gob.Encoder
	sent    int
}

// Send queues a message. It may be held for a few milliseconds, and is lost if the process dies
// meanwhile; Flush rules that out.
func (s *Sender[Message]) Send(message Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(frame[Message]{Message: message})
	s.count()
}

// SendPacket is Send for a message that the caller has encoded. The packet must not be empty.
func (s *Sender[Message]) SendPacket(packet []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// A bufio.Writer keeps its error for Flush.
	_, _ = s.pipe.Write(binary.AppendUvarint(s.pipe.AvailableBuffer(), uint64(len(packet))))
	_, _ = s.pipe.Write(packet)
	s.count()
}

func (s *Sender[Message]) count() {
	if s.sent++; s.sent <= eagerMessages {
		s.flush()
	}
}

// Flush hands over every message sent so far.
func (s *Sender[Message]) Flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flush()
}

func (s *Sender[Message]) finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(frame[Message]{Done: true})
	s.flush()
	s.sent = 0
}

// die reports a failure and ends the process, whose state can no longer be trusted.
func (s *Sender[Message]) die(failure *Failure) {
	s.mu.Lock()
	s.write(frame[Message]{Failure: failure})
	s.flush()
	os.Exit(1)
}

func (s *Sender[Message]) write(f frame[Message]) {
	exitOn(s.pipe.WriteByte(frameFollows))
	exitOn(s.encoder.Encode(f))
}

func (s *Sender[Message]) flush() {
	exitOn(s.pipe.Flush())
}

// exitOn ends a child that cannot reach its parent.
func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "fatal error:", err)
		os.Exit(1)
	}
}
