package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"evloop/scripts/internal/campaign"
	"evloop/scripts/racy"
)

// observations are what one version of Node has printed. They are saved for -again.
type observations struct {
	Node     int        `json:"node"`
	Programs []*program `json:"programs"`
}

type program struct {
	File string `json:"file"`
	Text string `json:"text"`
	// Runs holds the output of each run. Reruns are made only if one of those is not listed.
	Runs   []string `json:"runs"`
	Reruns []string `json:"reruns,omitempty"`
}

const observationsFile = "observed.json"

func load(folder string) (seen *observations, err error) {
	data, err := os.ReadFile(filepath.Join(folder, observationsFile))
	if err != nil {
		return nil, err
	}
	return seen, json.Unmarshal(data, &seen)
}

func (seen *observations) save(folder string) error {
	data, err := json.Marshal(seen)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, observationsFile), data, 0o600)
}

func observe(ctx context.Context, o options) (*observations, error) {
	version, err := campaign.NodeVersion(ctx, o.node)
	if err != nil {
		return nil, err
	}
	seen := &observations{Node: version}
	for seed := o.Seed; seed < o.Seed+o.Count; seed++ {
		p := &program{File: fmt.Sprintf("seed%d.js", seed), Text: write(seed, seen.Node, o.plain)}
		if err := os.WriteFile(filepath.Join(o.Out, p.File), []byte(p.Text), 0o600); err != nil {
			return nil, err
		}
		if p.Runs, err = p.runInNode(ctx, o); err != nil {
			return nil, err
		}
		seen.Programs = append(seen.Programs, p)
	}
	return seen, seen.save(o.Out)
}

func write(seed uint64, node int, plain bool) string {
	switch {
	case !plain:
		return racy.HazardProgram(seed, racy.Target{Node: node})
	case seed%5 == 0:
		return racy.PoolProgram(seed, 2+int(seed/5%3), 1)
	}
	return racy.Program(seed, 6)
}

func (seen *observations) rerun(ctx context.Context, o options, judgements []judgement) (err error) {
	for _, j := range judgements {
		if len(j.exclusions) == 0 {
			continue
		}
		if j.program.Reruns, err = j.program.runInNode(ctx, o); err != nil {
			return err
		}
	}
	return seen.save(o.Out)
}

func (p *program) runInNode(ctx context.Context, o options) (outputs []string, err error) {
	for range o.Runs {
		node := exec.CommandContext(ctx, o.node, filepath.Join(o.Out, p.File))
		node.Env = []string{}
		printed, err := node.CombinedOutput()
		if err != nil {
			return nil, fmt.Errorf("%s: %w\n%s", p.File, err, printed)
		}
		outputs = append(outputs, string(printed))
	}
	return outputs, nil
}
