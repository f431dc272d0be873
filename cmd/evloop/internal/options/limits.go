package options

import (
	"errors"
	"math"
	"time"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// limits are the settings that a snippet's comment may lower, but not raise.
type limits struct {
	steps, iterations, output, lines, source, files, agents, schedules int64

	backstops runner.Backstops
}

// leastMemory is what evloop itself needs, with room to spare.
const leastMemory = 32 << 20

func defaultLimits() limits {
	l := engine.DefaultLimits()
	return limits{
		steps:      int64(l.Steps),
		iterations: l.Iterations,
		output:     int64(l.OutputBytes),
		lines:      int64(l.OutputLines),
		source:     int64(l.SourceBytes),
		files:      l.FileBytes,
		agents:     int64(l.Agents),
		schedules:  int64(engine.DefaultBounds().MaxSchedules),
		backstops:  runner.Backstops{Wall: 120 * time.Second, MemoryBytes: 2 << 30},
	}
}

// bind defines the flags that bound one run.
func (l *limits) bind(flags *pflag.FlagSet) {
	flags.Var(Count(&l.steps), "max-steps", "limit on callbacks run")
	flags.Var(Count(&l.iterations), "max-iterations", "limit on iterations and calls")
	flags.Var(size(&l.output), "max-output", "limit on what is printed")
	flags.Var(Count(&l.lines), "max-lines", "limit on the lines printed")
	flags.Var(size(&l.source), "max-source", "limit on each source file")
	flags.Var(size(&l.files), "max-files", "limit on files read and written")
	flags.Var(Count(&l.agents), "max-agents", "limit on workers and forks")
	memory := size(&l.backstops.MemoryBytes)
	memory.Parse = parseMemory
	flags.Var(memory, "max-memory", "limit on memory")
	flags.Var(duration(&l.backstops.Wall), "timeout", "limit on real time")
}

func parseMemory(text string) (int64, error) {
	bytes, err := units.ParseSize(text)
	if err == nil && bytes < leastMemory {
		return 0, errors.New("give at least " + units.Size(leastMemory))
	}
	return bytes, err
}

func (l limits) all() []int64 {
	return []int64{
		l.steps, l.iterations, l.output, l.lines, l.source, l.files, l.agents, l.schedules,
		l.backstops.MemoryBytes, int64(l.backstops.Wall),
	}
}

// exceeds reports whether any limit is higher than in other.
func (l limits) exceeds(other limits) bool {
	others := other.all()
	for i, limit := range l.all() {
		if limit > others[i] {
			return true
		}
	}
	return false
}

func (l limits) forEngine() engine.Limits {
	fit := func(limit int64) int { return int(min(limit, math.MaxInt)) }
	return engine.Limits{
		Steps: fit(l.steps), Iterations: l.iterations, OutputBytes: fit(l.output), OutputLines: fit(l.lines),
		SourceBytes: fit(l.source), FileBytes: l.files, Agents: fit(l.agents),
	}
}
