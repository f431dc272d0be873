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

//go:embed testdata/four-requests.js
var fourRequests string

func measureStart(folder string, t *table) error {
	const rounds, target = 101, 0.4
	racy, racyErr := write(folder, "racy.js", racyPuzzle)
	fixed, fixedErr := write(folder, "fixed.js", fixedPuzzle)
	browser, browserErr := write(folder, "browser.js", browserPuzzle)
	if err := errors.Join(racyErr, fixedErr, browserErr); err != nil {
		return err
	}
	costs, err := inTurns(rounds, []string{*node, racy}, []string{*evloop, "run", fixed}, []string{*evloop, "run", racy}, []string{*evloop, "run", browser})
	if err != nil {
		return err
	}
	theirs := costs[0]
	t.begin("A ten-step puzzle", "Wall (CPU)", "Of Node's wall time")
	t.row("`node`", theirs.String(), "1")
	for i, name := range []string{"a fixed order", "a race"} {
		ours := costs[i+1]
		t.row("`evloop run`, "+name, ours.String(), t.atMost(ratio(ours.wall, theirs.wall), target))
	}
	ours := costs[3]
	t.row("`evloop run`, in a browser", ours.String(), number(ratio(ours.wall, theirs.wall)))
	return nil
}

// measureSchedules times whole searches in this process: the runs, the solver and the verdict, whose runs are not counted.
func measureSchedules(folder string, t *table) error {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // As in evloop's child, while its heap is small.
	t.begin("Program", "One schedule", "One run of Node", "Schedules in Node's time")
	for _, s := range []timedSearch{
		{name: "A race", text: racyPuzzle, rounds: 51, searches: 10, target: 100},
		{name: "Four requests", text: fourRequests, rounds: 5, searches: 1, target: 30},
	} {
		schedule, whole, err := s.measure(folder)
		if err != nil {
			return err
		}
		t.row(s.name, duration(schedule), duration(whole), t.atLeast(ratio(whole, schedule), s.target))
	}
	return nil
}

// timedSearch takes turns with Node. Each round has one run of Node and some searches.
type timedSearch struct {
	name, text       string
	rounds, searches int
	target           float64
}

// measure returns the median wall times of one schedule and of one run of Node.
func (s timedSearch) measure(folder string) (schedule, whole time.Duration, err error) {
	file, writeErr := write(folder, "searched.js", s.text)
	host, hostErr := hostnode.New(hostnode.CommonJS, hostnode.DefaultVersion)
	if err := errors.Join(writeErr, hostErr); err != nil {
		return 0, 0, err
	}
	bounds := engine.DefaultBounds()
	bounds.MaxSchedules = 200
	var ours, theirs []cost
	for range s.rounds {
		r, err := run(*node, file)
		if err != nil {
			return 0, 0, err
		}
		start, schedules := time.Now(), 0
		for range s.searches {
			explorer, err := engine.NewExplorer(host, engine.Config{Entry: engine.Source{Path: file, Text: s.text}}, nil)
			if err != nil {
				return 0, 0, err
			}
			schedules += explorer.Explore(bounds).Schedules
		}
		ours, theirs = append(ours, cost{wall: time.Since(start) / time.Duration(schedules)}), append(theirs, r.cost)
	}
	return median(ours).wall, median(theirs).wall, nil
}
