package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"evloop/scripts/internal/campaign"
	"evloop/scripts/internal/generate"
	"evloop/scripts/racy"
)

const (
	timeout = time.Minute
	// secondOpinions is how often Node runs a program again before evloop is blamed.
	secondOpinions = 3
)

// pair is a real Node and the evloop host that models it.
type pair struct {
	node, evloop, host string
	target             generate.Target
}

func newPair(ctx context.Context, node, evloop string, esm bool) (pair, error) {
	version, err := campaign.NodeVersion(ctx, node)
	if err != nil {
		return pair{}, err
	}
	p := pair{node: node, evloop: evloop, target: generate.Target{Node: version, Module: esm}}
	p.host = "node-cjs@" + strconv.Itoa(p.target.Node)
	if esm {
		p.host = "node-esm@" + strconv.Itoa(p.target.Node)
	}
	empty, err := execute(ctx, evloop, "run", "--host="+p.host, "-e", "0")
	if err == nil && empty.exit != 0 {
		err = fmt.Errorf("%s cannot run %s: %s", evloop, p.host, empty.stderr)
	}
	return p, err
}

// outcome is what a program did. If there is no full answer, trouble says why.
type outcome struct {
	Stdout  []string `json:"stdout"`
	Exit    int      `json:"exit"`
	trouble string
}

func (o outcome) equal(other outcome) bool {
	return o.trouble == other.trouble && o.Exit == other.Exit && slices.Equal(o.Stdout, other.Stdout)
}

// difference is two outcomes of one program. If racy is set, both are Node's.
type difference struct {
	got, want outcome
	racy      bool
}

func (d *difference) String() string {
	if d.got.trouble != "" {
		return d.got.trouble
	}
	prefix := ""
	if d.racy {
		prefix = "Node disagrees with itself, so the generator is at fault: "
	}
	for i := range max(len(d.got.Stdout), len(d.want.Stdout)) {
		if got, want := lineAt(d.got.Stdout, i), lineAt(d.want.Stdout, i); got != want {
			return fmt.Sprintf("%sline %d is %s; in Node, %s", prefix, i+1, got, want)
		}
	}
	return fmt.Sprintf("%sthe exit code is %d; in Node, %d", prefix, d.got.Exit, d.want.Exit)
}

func lineAt(lines []string, i int) string {
	if i >= len(lines) {
		return "missing"
	}
	return "`" + lines[i] + "`"
}

// compare writes the program to file and runs it. It returns nil if evloop and every run of Node agree.
func (p pair) compare(ctx context.Context, file, program string, runs int) (*difference, error) {
	d, err := p.runBoth(ctx, file, program)
	if err != nil {
		return nil, err
	}
	agree := d.got.equal(d.want)
	if !agree {
		runs += secondOpinions
	}
	for range runs - 1 {
		again, err := p.runNode(ctx, file)
		if err != nil || !again.equal(d.want) {
			return &difference{got: again, want: d.want, racy: true}, err
		}
	}
	if agree {
		d = nil
	}
	return d, nil
}

func (p pair) runBoth(ctx context.Context, file, program string) (*difference, error) {
	if err := os.WriteFile(file, []byte(program), 0o600); err != nil {
		return nil, err
	}
	want, err := p.runNode(ctx, file)
	if err != nil {
		return nil, err
	}
	got, err := p.runEvloop(ctx, file)
	return &difference{got: got, want: want}, err
}

func (p pair) runNode(ctx context.Context, file string) (outcome, error) {
	done, err := execute(ctx, p.node, file)
	return outcome{Stdout: racy.Lines(done.stdout), Exit: done.exit}, err
}

func (p pair) runEvloop(ctx context.Context, file string) (outcome, error) {
	var o outcome
	done, err := execute(ctx, p.evloop, "run", "--host="+p.host, "--format=json", file)
	if err != nil {
		return o, err
	}
	if done.exit != 0 {
		reason, _, _ := strings.Cut(done.stderr, "\n")
		o.trouble = fmt.Sprintf("evloop exits with %d: %s", done.exit, reason)
		return o, nil
	}
	err = json.Unmarshal([]byte(done.stdout), &o)
	return o, err
}

type process struct {
	stdout, stderr string
	exit           int
}

// NODE_OPTIONS, FORCE_COLOR and the like change what a program prints.
var nodeSetting = regexp.MustCompile(`^(NODE_|UV_|FORCE_COLOR=)`)

func execute(ctx context.Context, name string, args ...string) (process, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, name, args...)
	command.Env = slices.DeleteFunc(os.Environ(), nodeSetting.MatchString)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if ctx.Err() != nil {
		return process{}, fmt.Errorf("%s: %w", name, context.Cause(ctx))
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		err = nil
	}
	return process{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}, err
}
