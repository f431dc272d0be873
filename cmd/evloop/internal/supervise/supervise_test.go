package supervise

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"
)

// testJob sends Count numbered packets and its process ID, flushes, and then meets its Fate.
type testJob struct {
	Count int
	Fate  string
}

type testWorker = Worker[testJob, int]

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
		Serve(serveTestJob)
	}
	os.Exit(m.Run())
}

func serveTestJob(job testJob, out *Sender[int]) {
	for i := range job.Count {
		out.SendPacket([]byte(strconv.Itoa(i)))
	}
	out.Send(os.Getpid())
	if job.Fate != "hang unflushed" {
		out.Flush()
	}
	switch job.Fate {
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
			runtime.KeepAlive(job)
		}
	case "panic":
		panic("a bug\nwith a second line")
	case "panic elsewhere":
		go panic("a bug")
		select {}
	case "allocate beyond any memory":
		litter = make([]byte, job.Count<<50)
	case "flood":
		for {
			out.SendPacket(make([]byte, 1<<16))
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
	packets, pid int
	disordered   bool
	// onPID is called when everything that the job sends has arrived.
	onPID   func()
	idleErr error
}

func (r *recorder) ReceivePacket(packet []byte) {
	r.disordered = r.disordered || string(packet) != strconv.Itoa(r.packets)
	r.packets++
}

func (r *recorder) Receive(pid int) {
	if r.pid = pid; r.onPID != nil {
		r.onPID()
	}
}

func (r *recorder) Idle() error { return r.idleErr }

var testLimits = Limits{Wall: time.Minute, MemoryBytes: 64 << 20}

func newWorker(t *testing.T) *testWorker {
	w := &testWorker{}
	t.Cleanup(w.Close)
	return w
}

func wantFailure(t *testing.T, err error, want Failure) {
	t.Helper()
	if got, ok := errors.AsType[*Failure](err); !ok || *got != want {
		t.Errorf("got %v, want %v", err, &want)
	}
}

func TestOneChildServesManyJobs(t *testing.T) {
	w := newWorker(t)
	pids := map[int]bool{}
	for _, job := range []testJob{{Count: 3}, {Fate: "print"}, {Count: 100_000}, {Fate: "litter"}, {Count: 1}} {
		var r recorder
		if err := w.Do(t.Context(), job, testLimits, &r); err != nil || r.packets != job.Count || r.disordered {
			t.Fatalf("%+v: error %v, received %+v", job, err, r)
		}
		pids[r.pid] = true
	}
	if len(pids) != 1 || pids[os.Getpid()] {
		t.Errorf("the jobs ran in processes %v, want one child", pids)
	}
}

func TestMessagesSurviveADeathAndTheNextJobRuns(t *testing.T) {
	for fate, want := range map[string]Failure{
		"recurse":                    {Reason: OutOfStack},
		"hoard":                      {Reason: OutOfMemory},
		"allocate beyond any memory": {Reason: OutOfMemory},
		"panic":                      {Reason: Bug, Detail: "a bug"},
		"panic elsewhere":            {Reason: Bug, Detail: "a bug"},
		"exit":                       {Reason: Bug, Detail: "the child process ended with exit status 7"},
	} {
		t.Run(fate, func(t *testing.T) {
			w := newWorker(t)
			var r recorder
			wantFailure(t, w.Do(t.Context(), testJob{3 * eagerMessages, fate}, testLimits, &r), want)
			if r.packets != 3*eagerMessages || r.disordered {
				t.Errorf("received %+v", r)
			}
			if err := w.Do(t.Context(), testJob{}, testLimits, &recorder{}); err != nil {
				t.Errorf("the next job: %v", err)
			}
		})
	}
}

func TestAHangEndsAtTheWallLimit(t *testing.T) {
	limits := Limits{Wall: 50 * time.Millisecond, MemoryBytes: testLimits.MemoryBytes}
	wantFailure(t, newWorker(t).Do(t.Context(), testJob{Fate: "hang"}, limits, &recorder{}), Failure{Reason: OutOfTime})
}

func TestHeldMessagesArriveDuringAHangThatIsThenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := testJob{eagerMessages + 5, "hang unflushed"}
	wantFailure(t, newWorker(t).Do(ctx, job, testLimits, &recorder{onPID: cancel}), Failure{Reason: Cancelled})
}

func TestAReceiverCanAbandonAJob(t *testing.T) {
	w := newWorker(t)
	r := recorder{idleErr: os.ErrClosed}
	if err := w.Do(t.Context(), testJob{Fate: "hang"}, testLimits, &r); !errors.Is(err, os.ErrClosed) || w.child != nil {
		t.Errorf("got error %v and child %v, want the receiver's error and no child", err, w.child)
	}
}

// However a parent dies, the system closes its end of the child's stdin.
func TestAHungChildExitsWhenItsStdinCloses(t *testing.T) {
	w := newWorker(t)
	var c *child
	r := recorder{onPID: func() {
		c = w.child
		_ = c.Stdin.Close()
	}}
	err := w.Do(t.Context(), testJob{Fate: "hang"}, testLimits, &r)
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
		wantFailure(t, diagnose(stderr, nil), Failure{Reason: OutOfMemory})
	}
}

type hoarder struct {
	recorder
	kept []string
}

func (h *hoarder) ReceivePacket(packet []byte) { h.kept = append(h.kept, string(packet)) }

func TestWhatTheParentKeepsIsBoundedToo(t *testing.T) {
	wantFailure(t, newWorker(t).Do(t.Context(), testJob{Fate: "flood"}, testLimits, &hoarder{}), Failure{Reason: OutOfMemory})
}

func TestAPanicOfTheParentIsOneLine(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], panicArgument)
	cmd.Env = append(os.Environ(), debugVariable+"=")
	output, _ := cmd.CombinedOutput()
	if want := "evloop: " + FaultMessage(`a bug\x1b[2J`) + "\n"; string(output) != want || cmd.ProcessState.ExitCode() != exitFault {
		t.Errorf("got %q and %v, want %q", output, cmd.ProcessState, want)
	}
}
