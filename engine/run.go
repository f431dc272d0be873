package engine

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path"
	"runtime/debug"
	"time"

	"evloop/engine/internal/madeup"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/timeline"
)

// run is what the agents of one run share. Only the agent whose turn it is touches it.
type run struct {
	trial
	dialect      dialectProfile
	files        *Files
	random       *rand.Rand
	randomSource *rand.PCG
	timeline     *timeline.Timeline
	// live holds the agents that have not ended, oldest first. It is current's turn.
	live    []*agent
	current *agent
	merger  *merger
	// spawned counts the agents, and libraries the built-in files that they have run.
	spawned, libraries int
	// sharesMemory is set once there is a SharedArrayBuffer.
	sharesMemory bool
	// over is closed when the last agent has ended.
	over chan struct{}

	steps, tasks, parked int
	printed              outputCount
	// iterations counts those that goja ran, with its calls, and counted is what the limit applies to.
	iterations, counted int64
	builtInCalls        int64
	fast                fastWork

	console transcript
	// stepsHash identifies the sequence of steps.
	stepsHash uint64
	// These say what the snippet's output may depend on besides its order.
	readClock  bool
	readings   int
	clockError clockError
	madeUp     inventions
	looks      looks
	doubt      string
	assumed    []string
	// worked is the typical time of all JavaScript outside busy-waits.
	worked time.Duration

	findings findings

	ended  bool
	result Result
	err    error
	// panicked is a fault of the engine's or the host's on an agent's goroutine.
	panicked string
}

// Run runs a snippet on a host, and passes each event to record as it happens.
// The error is a *SyntaxError if the entry or a prelude does not compile, or says why Config.Schedule does not fit.
//
// Some snippets can exhaust a Go process's stack or memory, so run untrusted ones in a child process.
func Run(host Host, config Config, record func(Event)) (Result, error) {
	first, err := firstTrial(host, config)
	if err != nil {
		return Result{}, err
	}
	first.record = record
	r := first.run()
	return r.result, r.err
}

// trial is everything on which one run depends.
type trial struct {
	host   Host
	config Config
	record func(Event)
	plan   timeline.Plan
	// searching keeps a trail and the output.
	searching bool
	// isAudited has the code report what it looks at, and variation is set for a run in another world. See audit.go.
	isAudited bool
	variation variation
	// interpreted turns the fast path off, for the tests that hold it to goja.
	interpreted bool
	// These two serve the tests of the search.
	unreduced bool
	draw      func(least, most int64, stallable bool) int64
}

func (t trial) run() *run {
	t.config = t.config.withDefaults()
	r := &run{
		trial: t, files: newFiles(t.config), timeline: timeline.New(t.plan),
		randomSource: rand.NewPCG(t.config.Seed, 0), over: make(chan struct{}),
	}
	r.random = rand.New(r.randomSource)
	r.files.full = r.haltAtFileLimit
	defer r.files.close()
	var known bool
	if r.dialect, known = dialects[t.host.Dialect()]; !known {
		r.err = fmt.Errorf("host %s has an unknown dialect", t.host.Name())
		return r
	}
	r.timeline.Draw, r.console.keep = t.draw, t.searching
	if reference := t.variation.of; reference != nil {
		r.looks.log, r.timeline.Repeat = reference.looks.log.Against(), reference.timeline.Answers
	} else if t.searching {
		r.looks.log, r.timeline.Keep, r.timeline.Trail = &madeup.Log{}, true, timeline.NewTrail()
	}
	if t.isAudited {
		r.madeUp = inventions{tags: madeup.NewTags(), ids: map[identifier]*madeup.Unknown{}, firstUses: map[Invention]promise.Origin{}}
	}
	if t.config.Timing == Ideal {
		// The textbook's zero timer is due as the loop begins, so a boundary must be about to pass.
		r.timeline.TypicalPhase = time.Millisecond - 20*time.Microsecond
	}
	r.handOver(r.spawn(Child{Name: "main", Main: func(main *Agent) {
		r.err = t.host.Main(main, t.config)
		main.Exit(0)
	}}, 0))
	<-r.over
	if r.panicked != "" {
		panic(r.panicked)
	}
	if r.merger != nil {
		if r.merger.finish(r.result.Time); t.config.Detail >= WithSteps {
			r.result.Steps = r.merger.steps
		}
	}
	r.result.Diagnoses, r.findings = r.diagnoses(), findings{}
	r.live, r.merger, r.record = nil, nil, t.record // A search keeps the run, and must not keep its runtimes.
	r.console.end()
	if r.madeUp.tags = nil; r.timeline.Keep {
		r.looks.log.End()
	}
	r.result.Schedule = r.token().String()
	return r
}

func (c Config) withDefaults() Config {
	c = c.withoutVolumes()
	c.Dir = cmp.Or(c.Dir, path.Dir(c.Entry.Path))
	c.CPUs = cmp.Or(c.CPUs, defaultCPUs)
	c.Limits = c.Limits.withDefaults()
	return c
}

func (r *run) notePanic() {
	if fault := recover(); fault != nil && !r.ended {
		r.ended, r.panicked = true, fmt.Sprintf("%v\n%s", fault, debug.Stack())
	}
}
