package engine

import (
	"math/rand/v2"
	"time"
)

// RunAtRandom gives every choice a random value within its range, and adds stalls up to the jitter.
func RunAtRandom(host Host, config Config, jitter time.Duration, random *rand.Rand) Outcome {
	draw := func(least, most int64, stallable bool) int64 {
		// Orders change at the ends of a range, so those are drawn more often.
		value := [...]int64{least, most, least + random.Int64N(most-least+1), least + random.Int64N(most-least+1)}[random.IntN(4)]
		if stallable && jitter > 0 && random.IntN(10) == 0 {
			stall := time.Millisecond * time.Duration(1+random.Int64N(jitter.Milliseconds()))
			jitter -= stall
			value += int64(stall) - random.Int64N(int64(time.Millisecond))*int64(random.IntN(2))
		}
		return value
	}
	return trial{host: host, config: config, searching: true, unreduced: true, draw: draw}.run().outcome()
}

// ExploreUnreduced is Explore on a host that merges no branches.
func ExploreUnreduced(host Host, config Config, bounds Bounds) Exploration {
	first := trial{host: host, config: config, searching: true, unreduced: true}.run()
	return (&Explorer{first: first, typical: first}).Explore(bounds)
}

// SpoilPlan returns a token with the same outcome and a plan that does not lead there.
func SpoilPlan(text string) string {
	t, _ := parseToken(text)
	t.plan = nil
	return t.String()
}

// Paths is a run, and how many of its iterations and calls each path did.
type Paths struct {
	Result
	Output     string
	Slow, Fast int64
}

// RunOnPaths runs a snippet with or without the fast path.
func RunOnPaths(host Host, config Config, interpreted bool) (Paths, error) {
	var output string
	r := trial{host: host, config: config, interpreted: interpreted, record: func(e Event) {
		if e.Output != nil {
			output += e.Output.Text
		}
	}}.run()
	return Paths{r.result, output, r.iterations, r.fast.done}, r.err
}
