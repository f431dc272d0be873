package engine

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path"
	"runtime/debug"
	"time"

	"evloop/engine/internal/timeline"
)

// run is what the agents of one run share. Only the agent whose turn it is touches it.
type run struct {
	config    Config
	dialect   dialectProfile
	record    func(Event)
	files     *Files
	random    *rand.Rand
	timeline  *timeline.Timeline
	unreduced bool
	agents    []*Agent
	// yielded passes the turn from an agent back to the scheduler.
	yielded chan struct{}

	steps, tasks, outputBytes int
	iterations                int64

	ended  bool
	result Result
	err    error
	// panicked is a fault of the engine's or the host's on an agent's goroutine.
	panicked string
}

// Run runs a snippet on a host, and passes each event to record as it happens.
// The error is a *SyntaxError if the entry or a prelude does not compile.
//
// Some snippets can exhaust a Go process's stack or memory, so run untrusted ones in a child process.
func Run(host Host, config Config, record func(Event)) (Result, error) {
	dialect, ok := dialects[host.Dialect()]
	if !ok {
		return Result{}, fmt.Errorf("host %s has an unknown dialect", host.Name())
	}
	config = config.withDefaults()
	r := &run{
		config: config, dialect: dialect, record: record, files: newFiles(config),
		random: rand.New(rand.NewPCG(config.Seed, 0)), yielded: make(chan struct{}),
		timeline: timeline.New(nil),
	}
	if config.Timing == Ideal {
		// The textbook's zero timer is due as the loop begins, so a boundary must be about to pass.
		r.timeline.TypicalPhase = time.Millisecond - 20*time.Microsecond
	}
	defer r.files.close()
	r.spawn("main", Instant{}, func(main *Agent) {
		r.err = host.Main(main, config)
		main.Exit(0)
	})
	r.takeTurns()
	if r.panicked != "" {
		panic(r.panicked)
	}
	return r.result, r.err
}

func (c Config) withDefaults() Config {
	defaults := DefaultLimits()
	c.Dir = cmp.Or(c.Dir, path.Dir(c.Entry.Path))
	c.Limits = Limits{
		Steps:       cmp.Or(c.Limits.Steps, defaults.Steps),
		Iterations:  cmp.Or(c.Limits.Iterations, defaults.Iterations),
		OutputBytes: cmp.Or(c.Limits.OutputBytes, defaults.OutputBytes),
		SourceBytes: cmp.Or(c.Limits.SourceBytes, defaults.SourceBytes),
	}
	return c
}

func (r *run) notePanic() {
	if fault := recover(); fault != nil && !r.ended {
		r.ended, r.panicked = true, fmt.Sprintf("%v\n%s", fault, debug.Stack())
	}
}
