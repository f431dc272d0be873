package supervise

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// script tells the child to send Count numbered events and its process ID, to flush, and then to meet its Fate.
type script struct {
	Count int
	Fate  string
}

func (s script) play(ctx context.Context, r *Runner, limits runner.Backstops, to runner.Receiver) error {
	config := engine.Config{CPUs: s.Count, Entry: engine.Source{Text: s.Fate}}
	return r.Execute(ctx, runner.Request{Config: config, Backstops: limits}, runner.RunOnly, to)
}

// actor is the child's runner.
type actor struct{}

func (actor) Execute(_ context.Context, request runner.Request, _ runner.Goal, to runner.Receiver) error {
	act(script{request.Config.CPUs, request.Config.Entry.Text}, to)
	return nil
}

const panicArgument = "panic"

func panicInParent() {
	defer ExitOnPanic()
	panic("a bug\x1b[2J\nwith a second line")
}

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, panicArgument) {
		panicInParent()
	}
	if IsChild() {
		Serve(actor{})
	}
	os.Exit(m.Run())
}

func act(s script, to runner.Receiver) {
	for i := range s.Count {
		_ = to.Receive(runner.Message{Event: &engine.Event{Dropped: i}})
	}
	_ = to.Receive(runner.Message{Result: &engine.Result{Exit: os.Getpid()}})
	if s.Fate != "hang unflushed" {
		_ = to.Idle()
	}
	switch s.Fate {
	case "recurse":
		os.Exit(recurse(0))
	case "hoard":
		var hoard [][]byte
		for range 1 << 10 {
			hoard = append(hoard, make([]byte, 1<<20))
			time.Sleep(time.Millisecond)
		}
		runtime.KeepAlive(hoard)
	case "litter":
		for range 500 {
			litter = make([]byte, 1<<20)
			time.Sleep(100 * time.Microsecond)
		}
	case "hang", "hang unflushed":
		for {
			runtime.KeepAlive(s)
		}
	case "panic":
		panic("a bug\nwith a second line")
	case "panic elsewhere":
		go panic("a bug")
		select {}
	case "allocate beyond any memory":
		litter = make([]byte, s.Count<<50)
	case "flood":
		for {
			_ = to.Receive(runner.Message{Event: &engine.Event{Output: &engine.Output{Text: strings.Repeat("x", 1<<16)}}})
		}
	case "exit":
		os.Exit(7)
	case "print":
		fmt.Println("a stray line")
	}
}

var litter []byte

func recurse(depth int) int {
	if depth < 0 {
		return 0
	}
	return recurse(depth+1) + 1
}

type recorder struct {
	events, pid int
	disordered  bool
	// onPID is called when everything that the child sends has arrived.
	onPID   func()
	idleErr error
}

func (r *recorder) Receive(m runner.Message) error {
	if m.Event != nil {
		r.disordered = r.disordered || m.Event.Dropped != r.events
		r.events++
	} else if r.pid = m.Result.Exit; r.onPID != nil {
		r.onPID()
	}
	return nil
}

func (r *recorder) Idle() error { return r.idleErr }

var testLimits = runner.Backstops{Wall: time.Minute, MemoryBytes: 64 << 20}

func newRunner(t *testing.T) *Runner {
	parent := &Runner{}
	t.Cleanup(parent.Close)
	return parent
}

func wantFailure(t *testing.T, err error, limits runner.Backstops, want failure) {
	t.Helper()
	if got, ok := errors.AsType[*runner.Halt](err); !ok || *got != *want.halt(limits) {
		t.Errorf("got %v, want %v", err, want.halt(limits))
	}
}

func TestOneChildServesManyRequests(t *testing.T) {
	parent := newRunner(t)
	pids := map[int]bool{}
	for _, s := range []script{{Count: 3}, {Fate: "print"}, {Count: 100_000}, {Fate: "litter"}, {Count: 1}} {
		var r recorder
		if err := s.play(t.Context(), parent, testLimits, &r); err != nil || r.events != s.Count || r.disordered {
			t.Fatalf("%+v: error %v, received %+v", s, err, r)
		}
		pids[r.pid] = true
	}
	if len(pids) != 1 || pids[os.Getpid()] {
		t.Errorf("the requests ran in processes %v, want one child", pids)
	}
}

func TestMessagesSurviveADeathAndTheNextRequestRuns(t *testing.T) {
	for fate, want := range map[string]failure{
		"recurse":                    {Reason: outOfStack},
		"hoard":                      {Reason: outOfMemory},
		"allocate beyond any memory": {Reason: outOfMemory},
		"panic":                      {Reason: bug, Detail: "a bug"},
		"panic elsewhere":            {Reason: bug, Detail: "a bug"},
		"exit":                       {Reason: bug, Detail: "the child process ended with exit status 7"},
	} {
		t.Run(fate, func(t *testing.T) {
			parent := newRunner(t)
			var r recorder
			wantFailure(t, script{3 * eagerMessages, fate}.play(t.Context(), parent, testLimits, &r), testLimits, want)
			if r.events != 3*eagerMessages || r.disordered {
				t.Errorf("received %+v", r)
			}
			if err := (script{}).play(t.Context(), parent, testLimits, &recorder{}); err != nil {
				t.Errorf("the next request: %v", err)
			}
		})
	}
}

func TestAHangEndsAtTheWallLimit(t *testing.T) {
	limits := runner.Backstops{Wall: 50 * time.Millisecond, MemoryBytes: testLimits.MemoryBytes}
	wantFailure(t, script{Fate: "hang"}.play(t.Context(), newRunner(t), limits, &recorder{}), limits, failure{Reason: outOfTime})
}

func TestHeldMessagesArriveDuringAHangThatIsThenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := script{eagerMessages + 5, "hang unflushed"}
	wantFailure(t, s.play(ctx, newRunner(t), testLimits, &recorder{onPID: cancel}), testLimits, failure{Reason: cancelled})
}

func TestAReceiverCanAbandonARequest(t *testing.T) {
	parent := newRunner(t)
	r := recorder{idleErr: os.ErrClosed}
	if err := (script{Fate: "hang"}).play(t.Context(), parent, testLimits, &r); !errors.Is(err, os.ErrClosed) || parent.child != nil {
		t.Errorf("got error %v and child %v, want the receiver's error and no child", err, parent.child)
	}
}

// However a parent dies, the system closes its end of the child's stdin.
func TestAHungChildExitsWhenItsStdinCloses(t *testing.T) {
	parent := newRunner(t)
	var c *child
	r := recorder{onPID: func() {
		c = parent.child
		_ = c.pipes[0].Close()
	}}
	err := script{Fate: "hang"}.play(t.Context(), parent, testLimits, &r)
	if c == nil || !c.state.Success() {
		t.Errorf("the child did not exit by itself: %v", err)
	}
}

func TestARefusedAllocationIsOutOfMemory(t *testing.T) {
	for _, stderr := range []string{
		"fatal error: runtime: out of memory\n\nruntime stack:\n",
		"runtime: VirtualAlloc of 8192 bytes failed with errno=1455\nfatal error: out of memory\n",
		"fatal error: runtime: cannot allocate memory\n",
	} {
		if got := diagnose(stderr, nil); got.Reason != outOfMemory {
			t.Errorf("got %+v for %q", got, stderr)
		}
	}
}

type hoarder struct {
	recorder
	kept []runner.Message
}

func (h *hoarder) Receive(m runner.Message) error {
	h.kept = append(h.kept, m)
	return nil
}

func TestWhatTheParentKeepsIsBoundedToo(t *testing.T) {
	wantFailure(t, script{Fate: "flood"}.play(t.Context(), newRunner(t), testLimits, &hoarder{}), testLimits, failure{Reason: outOfMemory})
}

func TestAPanicOfTheParentIsOneLine(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], panicArgument)
	cmd.Env = append(os.Environ(), debugVariable+"=")
	output, _ := cmd.CombinedOutput()
	if want := "evloop: " + faultMessage(`a bug\x1b[2J`) + "\n"; string(output) != want || cmd.ProcessState.ExitCode() != exitFault {
		t.Errorf("got %q and %v, want %q", output, cmd.ProcessState, want)
	}
}

func TestAFailureNamesItsLimitAndFlag(t *testing.T) {
	limits := runner.Backstops{Wall: 2 * time.Minute, MemoryBytes: 1 << 30}
	for _, c := range []struct {
		reason reason
		status engine.Status
		cause  string
	}{
		{outOfTime, engine.Limit, "120s of real time (--timeout)"},
		{outOfMemory, engine.Limit, "1GiB (--max-memory)"},
		{outOfStack, engine.Limit, "1GiB (--max-memory)"},
		{killed, engine.Limit, "1GiB (--max-memory)"},
		{bug, engine.Refused, "Internal error of evloop, not of the snippet: detail."},
	} {
		halt := (&failure{Reason: c.reason, Detail: "detail"}).halt(limits)
		if halt.Status != c.status || !strings.Contains(halt.Cause, c.cause) {
			t.Errorf("got %s, %q; want %s, %q", halt.Status, halt.Cause, c.status, c.cause)
		}
	}
}
