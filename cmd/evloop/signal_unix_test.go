//go:build unix

package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startInGroup starts evloop as a shell would, and waits for the snippet's first line.
func startInGroup(t *testing.T, code string, inherited ...*os.File) (cmd *exec.Cmd, stdout io.Closer, stderr *strings.Builder) {
	t.Helper()
	cmd = exec.CommandContext(t.Context(), "evloop", "run", "--format=plain", "--max-iterations=1e15", "-e", code)
	cmd.SysProcAttr, cmd.ExtraFiles = &syscall.SysProcAttr{Setpgid: true}, inherited
	stderr = &strings.Builder{}
	cmd.Stderr = stderr
	pipe, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(pipe).ReadString('\n'); line != "started\n" {
		t.Fatalf("got %q, %v", line, err)
	}
	return cmd, pipe, stderr
}

func TestCtrlCEndsBothProcesses(t *testing.T) {
	cmd, _, stderr := startInGroup(t, "console.log('started'); for (;;) Math.random()")
	group := -cmd.Process.Pid
	if err := syscall.Kill(group, syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("got %v and %q", err, stderr)
	}
	if err := syscall.Kill(group, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("a process is left in the group: %v", err)
	}
}

// The child inherits one end of a pipe, so its closing proves its exit, whoever is left to reap it.
func TestTheChildEndsWithAParentThatIsKilled(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL} {
		alive, held, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		cmd, _, _ := startInGroup(t, "console.log('started'); Array.prototype.indexOf.call({ length: 2 ** 50 }, 1)", held)
		if err := errors.Join(held.Close(), cmd.Process.Signal(signal), alive.SetReadDeadline(time.Now().Add(time.Minute))); err != nil {
			t.Fatal(err)
		}
		if _, err := alive.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Errorf("after %v, the child is left: %v", signal, errors.Join(err, syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)))
		}
		if err := errors.Join(cmd.Wait(), alive.Close()); cmd.ProcessState.Exited() {
			t.Errorf("%v did not end the parent: %v", signal, err)
		}
	}
}

func TestAClosedPipeEndsBothProcessesQuietly(t *testing.T) {
	cmd, stdout, stderr := startInGroup(t, "for (let i = 0; ; i++) console.log('started')")
	if err := stdout.Close(); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitClosedPipe || stderr.Len() > 0 {
		t.Errorf("got %v and %q", err, stderr)
	}
	if err := syscall.Kill(-cmd.Process.Pid, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("a process is left in the group: %v", err)
	}
}

func TestCtrlCEndsWatching(t *testing.T) {
	t.Parallel()
	for code, ready := range map[string]string{"console.log(1)": waiting, spinning: "spinning\n"} {
		s := newSession(t, "a.js", code)
		s.start("run", "a.js", "--format=plain", "--max-iterations=1e15").await(ready)
		s.must(s.cmd.Process.Signal(os.Interrupt))
		if err := s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != exitInterrupted {
			t.Errorf("%s: got %v", code, err)
		}
	}
}
