package main

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
)

func TestAClosedPipeEndsEvloopQuietly(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "evloop", "run", "--format=plain", "-e", "for (let i = 0; ; i++) console.log(i)")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start(), stdout.Close()); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitClosedPipe || stderr.Len() > 0 {
		t.Errorf("got %v and %q", err, &stderr)
	}
}
