package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"evloop/engine"
	"evloop/hostnode"
)

// programWithPackages finds a program of the tests', whose folder pins its packages.
func programWithPackages(name string) (string, error) {
	if _, err := os.Stat(filepath.Join(filepath.Dir(name), "node_modules")); err != nil {
		return "", fmt.Errorf("run this at the top of the checkout, after `npm ci --prefix %s`: %w", filepath.Dir(name), err)
	}
	return filepath.Abs(name)
}

func measureExpress(_ string, t *table) error {
	const rounds = 11
	file, err := programWithPackages("cmd/evloop/testdata/packages/one-request.js")
	if err != nil {
		return err
	}
	costs, err := inTurns(rounds, []string{*node, file}, []string{*evloop, "run", file, "--format=plain"}, []string{*evloop, "run", file})
	if err != nil {
		return err
	}
	further, err := furtherRun(file, rounds)
	if err != nil {
		return err
	}
	race, err := explore(filepath.Join(filepath.Dir(file), "oversold-seat.js"), time.Minute)
	if err != nil {
		return err
	}
	theirs, audited := costs[0].wall, race.wall/time.Duration(race.Schedules)
	t.begin("express answers a request", "Wall (CPU)", "Of Node's wall time")
	t.row("`node`", costs[0].String(), "1")
	t.row("`evloop run --format=plain`", costs[1].String(), t.atMost(ratio(costs[1].wall, theirs), 3))
	t.row("`evloop run`, with the verdict", costs[2].String(), number(ratio(costs[2].wall, theirs)))
	t.row("A further run in one process", duration(further), t.atMost(ratio(further, theirs), 1))
	t.row(fmt.Sprintf("One of the %d schedules of a race, with its audits", race.Schedules), duration(audited), t.atMost(ratio(audited, theirs), 1))
	return nil
}

// furtherRun is the median time of a run whose code has been compiled, as in a search.
func furtherRun(file string, rounds int) (time.Duration, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // As in evloop's child, while its heap is small.
	text, err := os.ReadFile(file)
	if err != nil {
		return 0, err
	}
	host, err := hostnode.New(hostnode.CommonJS, hostnode.DefaultVersion)
	if err != nil {
		return 0, err
	}
	var costs []cost
	for range rounds + 1 {
		start := time.Now()
		result, err := engine.Run(host, engine.Config{Entry: engine.Source{Path: file, Text: string(text)}, Root: filepath.Dir(file)}, nil)
		if err != nil {
			return 0, err
		}
		if result.Status != engine.Finished {
			return 0, fmt.Errorf("%s: %s", file, result.Cause)
		}
		costs = append(costs, cost{wall: time.Since(start)})
	}
	return median(costs[1:]).wall, nil
}
