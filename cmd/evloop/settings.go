package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// settings are the flags that say how a snippet runs. Every command that runs one shares them.
type settings struct {
	host     hosts.Spec
	timing   string
	until    time.Duration
	seed     uint64
	cpus     int64
	preludes []string
	page     pageSettings
	root     string
	jitter   time.Duration
	limits   limits
}

type limits struct {
	steps, iterations, output, source, schedules int64
	backstops                                    supervise.Limits
}

// leastMemory is what evloop itself needs, with room to spare.
const leastMemory = 32 << 20

// mostJitter keeps the sums of a search far from overflow.
const mostJitter = time.Hour

func defaultSettings() settings {
	engineLimits, bounds := engine.DefaultLimits(), engine.DefaultBounds()
	return settings{timing: "typical", cpus: 2, jitter: bounds.Jitter, limits: limits{
		schedules:  int64(bounds.MaxSchedules),
		steps:      int64(engineLimits.Steps),
		iterations: engineLimits.Iterations,
		output:     int64(engineLimits.OutputBytes),
		source:     int64(engineLimits.SourceBytes),
		backstops:  supervise.Limits{Wall: 120 * time.Second, MemoryBytes: 1 << 30},
	}}
}

// bind defines the flags, with the present values as their defaults.
func (s *settings) bind(flags *pflag.FlagSet) {
	host := value[hosts.Spec]{&s.host, "NAME", hosts.Parse, hosts.Spec.String, hosts.Specs()}
	flags.Var(host, "host", "such as node-esm or node@20 (default: inferred)")
	flags.Var(oneOf(&s.timing, "MODE", "typical", "ideal"), "timing", "typical, or ideal: code is free")
	flags.Var(duration(&s.until), "until", "stop at this virtual time, such as 3s")
	flags.Var(seed(&s.seed), "seed", "the seed of Math.random")
	cpus := count(&s.cpus)
	cpus.parse = parseCPUs
	flags.Var(cpus, "cpus", "how many processors the snippet sees")
	flags.StringArrayVar(&s.preludes, "prelude", s.preludes, "run `FILE` first, for helpers (repeatable)")
	flags.StringVar(&s.root, "root", s.root, "allow reads under `DIR` (default: the file's folder)")
	s.page.bind(flags)

	l := &s.limits
	flags.Var(count(&l.steps), "max-steps", "limit on callbacks run")
	flags.Var(count(&l.iterations), "max-iterations", "limit on iterations and calls")
	flags.Var(size(&l.output), "max-output", "limit on what is printed")
	flags.Var(size(&l.source), "max-source", "limit on each source file")
	memory := size(&l.backstops.MemoryBytes)
	memory.parse = parseMemory
	flags.Var(memory, "max-memory", "limit on memory")
	flags.Var(duration(&l.backstops.Wall), "timeout", "limit on real time")
}

// bindSearch defines the flags that bound a search, for a command that makes one.
func (s *settings) bindSearch(flags *pflag.FlagSet) {
	flags.Var(value[time.Duration]{target: &s.jitter, kind: "TIME", parse: parseJitter, format: units.Duration},
		"jitter", "how long a run may stall, in all")
	flags.Var(count(&s.limits.schedules), "max-schedules", "limit on the runs of a search")
}

// search is valid once prepare has applied the snippet's comment.
func (s *settings) search() job.Search {
	return job.Search{Jitter: s.jitter, MaxSchedules: int(min(s.limits.schedules, math.MaxInt32))}
}

func parseJitter(text string) (time.Duration, error) {
	jitter, err := time.ParseDuration(text)
	if err != nil || jitter < 0 || jitter > mostJitter || jitter%time.Millisecond != 0 {
		return 0, errors.New("give 0, or whole milliseconds up to an hour with their unit, such as 10ms")
	}
	return jitter, nil
}

func parseCPUs(text string) (int64, error) {
	const most = 256
	cpus, err := strconv.ParseInt(text, 10, 64)
	if err != nil || cpus < 1 || cpus > most {
		return 0, fmt.Errorf("give a whole number from 1 to %d", most)
	}
	return cpus, nil
}

func parseMemory(text string) (int64, error) {
	bytes, err := units.ParseSize(text)
	if err == nil && bytes < leastMemory {
		return 0, errors.New("give at least " + units.Size(leastMemory))
	}
	return bytes, err
}

// exceeds reports whether any limit is higher than in other.
func (l limits) exceeds(other limits) bool {
	return l.steps > other.steps || l.iterations > other.iterations || l.output > other.output ||
		l.source > other.source || l.schedules > other.schedules || l.backstops.Wall > other.backstops.Wall ||
		l.backstops.MemoryBytes > other.backstops.MemoryBytes
}

// config returns all of a run's configuration but its preludes and detail.
func (s *settings) config(snippet input.Snippet, root input.Root) engine.Config {
	config := engine.Config{
		Entry: snippet.Source,
		Root:  string(root),
		Dir:   root.WorkingFolder(snippet),
		Until: s.until,
		Seed:  s.seed,
		CPUs:  int(s.cpus),
		Limits: engine.Limits{
			Steps:       int(min(s.limits.steps, math.MaxInt)),
			Iterations:  s.limits.iterations,
			OutputBytes: int(min(s.limits.output, math.MaxInt)),
			SourceBytes: int(min(s.limits.source, math.MaxInt)),
		},
	}
	if s.timing == "ideal" {
		config.Timing = engine.Ideal
	}
	return config
}
