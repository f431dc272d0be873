package main

import (
	_ "embed"
	"errors"
	"runtime/debug"
	"time"

	"evloop/engine"
	"evloop/hostnode"
)

// The puzzles have ten steps each.
var (
	//go:embed testdata/node-race.js
	racyPuzzle string
	//go:embed testdata/browser.js
	browserPuzzle string
	fixedPuzzle   = puzzle(1)
)

// measureStart takes turns between the commands, so that a change of load meets them all.
func measureStart(folder string, t *table) error {
	const rounds, target = 101, 0.4
	racy, racyErr := write(folder, "racy.js", racyPuzzle)
	fixed, fixedErr := write(folder, "fixed.js", fixedPuzzle)
	browser, browserErr := write(folder, "browser.js", browserPuzzle)
	if err := errors.Join(racyErr, fixedErr, browserErr); err != nil {
		return err
	}
	commands := [][]string{{*node, racy}, {*evloop, "run", fixed}, {*evloop, "run", racy}, {*evloop, "run", browser}}
	costs := make([][]cost, len(commands))
	for range rounds {
		for i, command := range commands {
			r, err := run(command...)
			if err != nil {
				return err
			}
			costs[i] = append(costs[i], r.cost)
		}
	}
	theirs := median(costs[0])
	t.begin("A ten-step puzzle", "Wall (CPU)", "Of Node's wall time")
	t.row("`node`", theirs.String(), "1")
	for i, name := range []string{"a fixed order", "a race"} {
		ours := median(costs[i+1])
		t.row("`evloop run`, "+name, ours.String(), t.atMost(ratio(ours.wall, theirs.wall), target))
	}
	ours := median(costs[3])
	t.row("`evloop run`, in a browser", ours.String(), number(ratio(ours.wall, theirs.wall)))
	return nil
}

// measureSchedules times whole searches in this process: the runs, the solver and the verdict, whose runs are not counted.
func measureSchedules(folder string, t *table) error {
	const rounds, searches, target = 51, 10, 50
	file, writeErr := write(folder, "racy.js", racyPuzzle)
	host, hostErr := hostnode.New(hostnode.CommonJS, hostnode.DefaultVersion)
	if err := errors.Join(writeErr, hostErr); err != nil {
		return err
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // As in evloop's child, while its heap is small.
	var ours, theirs []cost
	for range rounds {
		r, err := run(*node, file)
		if err != nil {
			return err
		}
		start, schedules := time.Now(), 0
		for range searches {
			explorer, err := engine.NewExplorer(host, engine.Config{Entry: engine.Source{Path: file, Text: racyPuzzle}}, nil)
			if err != nil {
				return err
			}
			schedules += explorer.Explore(engine.DefaultBounds()).Schedules
		}
		ours, theirs = append(ours, cost{wall: time.Since(start) / time.Duration(schedules)}), append(theirs, r.cost)
	}
	schedule, whole := median(ours).wall, median(theirs).wall
	t.begin("One schedule", "One run of Node", "Schedules in Node's time")
	t.row(duration(schedule), duration(whole), t.atLeast(ratio(whole, schedule), target))
	return nil
}
