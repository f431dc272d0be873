package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"time"
)

// search is evloop's answer in JSON, and how long that took. The answer of `run` has no schedules or outcomes.
type search struct {
	Verdict, Reason string
	Complete        bool
	Schedules       int
	Outcomes        []outcome
	wall            time.Duration
}

type outcome struct {
	Status string
	Exit   int
	Race   []rival
}

// rival is one of the two callbacks that an explanation names.
type rival struct {
	Line      int
	UseLine   int                `json:"use_line"`
	StaleRead struct{ Line int } `json:"stale_read"`
	Callers   []struct{ Line int }
}

func explore(file string, timeout time.Duration, flags ...string) (search, error) {
	return ask(append([]string{"explore", file, "--timeout=" + timeout.String()}, flags...)...)
}

// ask takes any exit code that comes with an answer, as that of an incomplete search does.
func ask(arguments ...string) (s search, err error) {
	var stderr bytes.Buffer
	command := exec.Command(*evloop, append(arguments, "--format=json")...)
	command.Env, command.Stderr = []string{}, &stderr
	start := time.Now()
	answer, err := command.Output()
	s.wall = time.Since(start)
	if malformed := json.Unmarshal(answer, &s); malformed != nil {
		return s, fmt.Errorf("%s: %w, %w\n%s", command, err, malformed, &stderr)
	}
	return s, nil
}
