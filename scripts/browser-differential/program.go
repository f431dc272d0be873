package main

import (
	"errors"
	"os"
	"slices"
	"time"

	"evloop/engine"
)

// finding is what evloop makes of an order that a browser printed.
type finding string

const (
	typical   finding = "as run prints"
	listed    finding = "listed by explore"
	stalled   finding = "listed only with a longer stall"
	undecided finding = "not found by an incomplete search"
	missing   finding = "missing"
)

const maxSchedules = 1000

type program struct {
	file     string
	explorer *engine.Explorer
}

// newProgram saves a program and runs it in evloop.
func newProgram(host engine.Host, file, text string) (*program, error) {
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		return nil, err
	}
	explorer, err := engine.NewExplorer(host, engine.Config{Entry: engine.Source{Path: "/program.js", Text: text}}, nil)
	if err != nil {
		return nil, err
	}
	if result := explorer.Result(); result.Status != engine.Finished {
		return nil, errors.New(result.Cause)
	}
	return &program{file, explorer}, nil
}

func (p *program) typical() []string {
	return p.explorer.Explore(engine.Bounds{MaxSchedules: 1}).Outcomes[0].Stdout
}

func (p *program) judge(lines []string, longStall time.Duration) finding {
	if slices.Equal(lines, p.typical()) {
		return typical
	}
	search := func(jitter time.Duration) (found, complete bool) {
		e := p.explorer.Explore(engine.Bounds{Jitter: jitter, MaxSchedules: maxSchedules})
		return slices.ContainsFunc(e.Outcomes, func(o engine.Outcome) bool { return slices.Equal(o.Stdout, lines) }), e.Complete
	}
	if found, _ := search(engine.DefaultBounds().Jitter); found {
		return listed
	}
	switch found, complete := search(longStall); {
	case found:
		return stalled
	case complete:
		return missing
	}
	return undecided
}
