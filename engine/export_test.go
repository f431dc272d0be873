package engine

import (
	"context"
	"math/rand/v2"
	"strings"
	"time"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/invent"
	"evloop/engine/internal/realm"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/search"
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
	explorer, _ := adjusted(host, config, func(settings *sched.Settings, _ *realm.Run) {
		settings.IsUnreduced, settings.Timeline.Draw = true, draw
	})
	return explorer.First.Outcome()
}

func adjusted(host Host, config Config, adjust func(*sched.Settings, *realm.Run)) (*search.Explorer, error) {
	return program{ctx: context.Background(), host: host, config: config, record: func(Event) {}, adjust: adjust}.start(true)
}

// ExploreUnreduced is Explore on a host that merges no branches.
func ExploreUnreduced(host Host, config Config, bounds Bounds) Exploration {
	explorer, _ := adjusted(host, config, func(settings *sched.Settings, _ *realm.Run) { settings.IsUnreduced = true })
	return explorer.Explore(bounds)
}

// RunWatched runs a snippet as usual, but with a footprint, whose events are for the host to end.
func RunWatched(host Host, config Config, isAudited bool) (Paths, error) {
	explorer, err := adjusted(host, config, func(settings *sched.Settings, run *realm.Run) {
		if settings.Footprint = (&Footprint{Ordered: map[footprint.Site]bool{}}); isAudited {
			run.MadeUp = invent.NewLedger(config.Seed, run.MadeUp.Variation, true)
		}
	})
	r := explorer.First
	return Paths{r.Result, strings.Join(r.Console.Lines, "\n"), r.Totals.Iterations, r.Totals.Fast}, err
}

// SpoilPlan returns a token with the same outcome and a plan that does not lead there.
func SpoilPlan(token string) string {
	const versionAndHeader = 1 + 12
	return token[:versionAndHeader]
}

// Paths is a run, and how many of its iterations and calls each path did.
type Paths struct {
	Result
	Output     string
	Slow, Fast int64
}

// RunOnPaths runs a snippet with or without the fast path.
func RunOnPaths(host Host, config Config, interpreted bool) (Paths, error) {
	explorer, err := adjusted(host, config, func(_ *sched.Settings, run *realm.Run) { run.Metering.IsInterpreted = interpreted })
	r := explorer.First
	return Paths{r.Result, strings.Join(r.Console.Lines, "\n"), r.Totals.Iterations, r.Totals.Fast}, err
}

// Prove makes loose runs alone. If it is Complete, its outcomes include all that are possible. Otherwise Reason says why not.
func Prove(host Host, config Config, bounds Bounds) Exploration {
	explorer, _ := adjusted(host, config, nil)
	return explorer.Prove(bounds)
}
