package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"evloop/engine"
	"evloop/hostnode"
	"evloop/scripts/racy"
)

var racyPrograms = flag.Uint64("racy-programs", 30, "number of programs in each property test of the search")

func nodeHost(t testing.TB, version int) engine.Host {
	t.Helper()
	host, err := hostnode.New(hostnode.CommonJS, version)
	if err != nil {
		t.Fatal(err)
	}
	return host
}

func snippet(text string) engine.Config {
	return engine.Config{Entry: engine.Source{Path: "/snippets/main.js", Text: text}}
}

func explorer(t testing.TB, host engine.Host, config engine.Config) *engine.Explorer {
	t.Helper()
	e, err := engine.NewExplorer(host, config, nil)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func orders(outcomes ...engine.Outcome) (lines []string) {
	for _, outcome := range outcomes {
		lines = append(lines, strings.Join(outcome.Output, " "))
	}
	slices.Sort(lines)
	return lines
}

type racyCase struct {
	seed   uint64
	host   engine.Host
	config engine.Config
	bounds engine.Bounds
	found  engine.Exploration
}

// forRacyPrograms checks programs on every version and with several jitters.
func forRacyPrograms(t *testing.T, tasks int, check func(*testing.T, racyCase)) {
	versions := hostnode.Versions(hostnode.CommonJS)
	for seed := range *racyPrograms {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c := racyCase{seed: seed, host: nodeHost(t, versions[seed%uint64(len(versions))]), config: snippet(racy.Program(seed, tasks))}
			c.bounds = engine.Bounds{Jitter: time.Duration(seed%5) * time.Millisecond, MaxSchedules: 50_000}
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("%s, jitter %v:\n%s", c.host.Name(), c.bounds.Jitter, c.config.Entry.Text)
				}
			})
			if c.found = explorer(t, c.host, c.config).Explore(c.bounds); !c.found.Complete {
				t.Fatalf("the search is incomplete: %s", c.found.Reason)
			}
			check(t, c)
		})
	}
}

func TestAnyRunWithinTheBoundsIsAmongTheOutcomes(t *testing.T) {
	forRacyPrograms(t, 5, func(t *testing.T, c racyCase) {
		listed, random := orders(c.found.Outcomes...), rand.New(rand.NewPCG(c.seed, 2))
		for range 40 {
			if seen := orders(engine.RunAtRandom(c.host, c.config, c.bounds.Jitter, random))[0]; !slices.Contains(listed, seen) {
				t.Fatalf("%q is not among %q", seen, listed)
			}
		}
	})
}

func TestReductionsChangeNoOutcome(t *testing.T) {
	forRacyPrograms(t, 4, func(t *testing.T, c racyCase) {
		unreduced := engine.ExploreUnreduced(c.host, c.config, c.bounds)
		if got, want := orders(c.found.Outcomes...), orders(unreduced.Outcomes...); !unreduced.Complete || !slices.Equal(got, want) {
			t.Fatalf("with reductions %q\nwithout %q %s", got, want, unreduced.Reason)
		}
	})
}

func TestEveryTokenReplaysItsOutcome(t *testing.T) {
	forRacyPrograms(t, 5, func(t *testing.T, c racyCase) {
		for _, outcome := range c.found.Outcomes {
			var printed strings.Builder
			c.config.Schedule = outcome.Schedule
			result, err := engine.Run(c.host, c.config, func(event engine.Event) { printed.WriteString(event.Output.Text) })
			if got := strings.Fields(printed.String()); err != nil || !slices.Equal(got, outcome.Output) || result.Schedule != outcome.Schedule {
				t.Fatalf("%s gives %q, %s, %v; want %q", outcome.Schedule, got, result.Schedule, err, outcome.Output)
			}
		}
	})
}
