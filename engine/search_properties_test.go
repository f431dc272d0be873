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
// One in three begins with jobs for the thread pool. As many again have light hazards.
func forRacyPrograms(t *testing.T, tasks, mostJobs int, check func(*testing.T, racyCase)) {
	t.Parallel()
	versions := hostnode.Versions(hostnode.CommonJS)
	for seed := range 2 * *racyPrograms {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			version, hasHazards := versions[seed%uint64(len(versions))], seed >= *racyPrograms
			c := racyCase{seed: seed, host: nodeHost(t, version), config: snippet(racy.Program(seed, tasks))}
			if round := seed / 3; hasHazards {
				c.config = snippet(racy.HazardProgram(seed, racy.Target{Node: version, Light: true}))
			} else if seed%3 == 2 {
				jobs := 2 + int(round/2)%(mostJobs-1)
				c.host, c.config = nodeHost(t, versions[round%uint64(len(versions))]), snippet(racy.PoolProgram(seed, jobs, max(4-jobs, 0)))
			}
			c.bounds = engine.Bounds{Jitter: time.Duration(seed%5) * time.Millisecond, MaxSchedules: 50_000}
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("%s, jitter %v:\n%s", c.host.Name(), c.bounds.Jitter, c.config.Entry.Text)
				}
			})
			c.found = explorer(t, c.host, c.config).Explore(c.bounds)
			if isOnlyDoubted := hasHazards && c.found.Reason == c.found.Doubt; !c.found.Complete && !isOnlyDoubted {
				t.Fatalf("the search is incomplete: %s", c.found.Reason)
			}
			check(t, c)
		})
	}
}

func TestAnyRunWithinTheBoundsIsAmongTheOutcomes(t *testing.T) {
	forRacyPrograms(t, 5, 4, func(t *testing.T, c racyCase) {
		skipIfDoubted(t, c)
		checkRandomRuns(t, c)
	})
}

func skipIfDoubted(t *testing.T, c racyCase) {
	if c.found.Doubt != "" {
		t.Skip("the search promises nothing:", c.found.Doubt)
	}
}

func checkRandomRuns(t *testing.T, c racyCase) {
	random := rand.New(rand.NewPCG(c.seed, 2))
	for range 40 {
		// Another seed gives other random values, which a complete search must allow for.
		c.config.Seed = random.Uint64()
		if seen := engine.RunAtRandom(c.host, c.config, c.bounds.Jitter, random).Output; !racy.Lists(c.found.Outcomes, seen) {
			t.Fatalf("%q is not among %q", seen, orders(c.found.Outcomes...))
		}
	}
}

// Random programs with five jobs take too long, and the orders of these show who waits for a thread.
func TestMoreJobsThanThreads(t *testing.T) {
	t.Parallel()
	const jobs = `const fs = require('fs'), crypto = require('crypto');
const hash = () => crypto.pbkdf2('a', 'b', 200000, 16, 'sha512', () => console.log('hash'));
const stat = () => fs.stat(__filename, () => console.log('stat'));
const read = (name) => fs.readFile(__filename, () => console.log(name));
`
	for code, want := range map[string]int{
		// The last job waits for a hash, and then may finish before or after any of the others.
		"hash(); hash(); hash(); hash(); stat();": 4,
		// The reads take turns on the one free thread, so neither overtakes.
		"hash(); hash(); hash(); read('a'); read('b');":          1,
		"read('a'); read('a'); read('a'); read('a'); read('b');": 5,
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			c := racyCase{host: nodeHost(t, 24), config: snippet(jobs + code)}
			c.found = explorer(t, c.host, c.config).Explore(c.bounds)
			if !c.found.Complete || len(c.found.Outcomes) != want {
				t.Fatalf("got %q %s, want %d orders", orders(c.found.Outcomes...), c.found.Reason, want)
			}
			checkRandomRuns(t, c)
		})
	}
}

func TestEveryTokenReplaysItsOutcome(t *testing.T) {
	forRacyPrograms(t, 5, 3, func(t *testing.T, c racyCase) {
		for _, outcome := range c.found.Outcomes {
			var printed strings.Builder
			c.config.Schedule = outcome.Schedule
			result, err := engine.Run(c.host, c.config, func(event engine.Event) { printed.WriteString(event.Output.Text) })
			if got := racy.Lines(printed.String()); err != nil || !slices.Equal(got, outcome.Output) || result.Schedule != outcome.Schedule {
				t.Fatalf("%s gives %q, %s, %v; want %q", outcome.Schedule, got, result.Schedule, err, outcome.Output)
			}
		}
	})
}

func TestASampleFindsOnlyOutcomesOfTheCompleteSearch(t *testing.T) {
	forRacyPrograms(t, 4, 3, func(t *testing.T, c racyCase) {
		skipIfDoubted(t, c)
		sample := explorer(t, c.host, c.config).Explore(engine.Bounds{Jitter: c.bounds.Jitter, MaxSchedules: 30, Sample: true})
		if !sample.Sampled || sample.Complete || sample.Verdict.Certainty == engine.Fixed || !listsAll(c.found.Outcomes, sample.Outcomes) {
			t.Fatalf("the sample has %q, %s, %s; the search has %q", orders(sample.Outcomes...), sample.Verdict.Certainty, sample.Reason, orders(c.found.Outcomes...))
		}
		for _, outcome := range sample.Outcomes[1:] {
			if outcome.Stall > c.bounds.Jitter || len(outcome.Choices) == 0 {
				t.Errorf("%q stalls for %v, and comes about by %q", outcome.Output, outcome.Stall, outcome.Choices)
			}
		}
	})
}
