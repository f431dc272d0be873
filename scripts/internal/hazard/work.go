package hazard

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// Work is a use of heavy built-ins. Its parts declare variables, so it needs a block of its own.
type Work struct {
	// SetUp makes the input. It is apart so that it can come before the timers, where its time hides nothing.
	SetUp string
	// Run leaves a short text or a number, which is the same in every run, in the variable named result.
	Run string
}

// NewWork returns work whose Run takes about so long in Node 20.
func NewWork(random *rand.Rand, node int, takes time.Duration) Work {
	return PickFor(random, node, workloads).sized(takes)
}

// workload has $n for its size.
type workload struct {
	Limit
	// perMillisecond is the size that takes a millisecond.
	perMillisecond float64
	growth         growth
	// longest, if set, bounds work that evloop takes a hundred times as long to run.
	longest    time.Duration
	setUp, run string
}

type growth int

const (
	linear growth = iota
	quadratic
	exponential
)

func (w workload) sized(takes time.Duration) Work {
	if w.longest > 0 {
		takes = min(takes, w.longest)
	}
	milliseconds := takes.Seconds() * 1000
	size := w.perMillisecond * milliseconds
	switch w.growth {
	case quadratic:
		size = w.perMillisecond * math.Sqrt(milliseconds)
	case exponential:
		size = w.perMillisecond + math.Log2(milliseconds)
	default:
	}
	withSize := strings.NewReplacer("$n", strconv.Itoa(max(int(size), 2)))
	return Work{SetUp: withSize.Replace(w.setUp), Run: withSize.Replace(w.run)}
}
