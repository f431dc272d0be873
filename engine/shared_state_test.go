package engine_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"evloop/engine"
	"evloop/hostbrowser"
	"evloop/hostnode"
	"evloop/scripts/shrink"
	"evloop/scripts/stateful"
)

var (
	statefulPrograms = flag.Uint64("stateful-programs", 40, "number of programs with shared state, for each host")
	firstStateful    = flag.Uint64("stateful-seed", 0, "seed of the first of those programs")
)

func TestSharedStateOnNode(t *testing.T) {
	var hosts []engine.Host
	for _, version := range hostnode.Versions(hostnode.CommonJS) {
		if version >= 18 { // The programs use fetch and newer syntax.
			hosts = append(hosts, nodeHost(t, version))
		}
	}
	checkStatefulPrograms(t, stateful.Node, hosts)
}

func TestSharedStateInBrowsers(t *testing.T) {
	var hosts []engine.Host
	for _, version := range append(hostbrowser.Versions(), "") {
		hosts = append(hosts, browserHost(t, version))
	}
	checkStatefulPrograms(t, stateful.Browser, hosts)
}

func checkStatefulPrograms(t *testing.T, generator stateful.Host, hosts []engine.Host) {
	t.Parallel()
	var tally tally
	t.Cleanup(func() { tally.check(t) })
	for i := range *statefulPrograms {
		seed := *firstStateful + i
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			host, jitter := hosts[seed%uint64(len(hosts))], time.Duration(seed/7%5)*time.Millisecond
			c := compareSearches(host, generator.Program(seed), jitter)
			if tally.add(c); c.fault == "" {
				t.Log(c.note)
				return
			}
			program := shrink.Program(generator.Program(seed), func(candidate string) bool {
				smaller := compareSearches(host, candidate, jitter)
				if smaller.fault != "" {
					c = smaller
				}
				return smaller.fault != ""
			})
			t.Errorf("%s, jitter %v: %s\n%s", host.Name(), jitter, c.fault, program)
		})
	}
}

// comparison holds the reduced search and the loose runs to the unreduced search.
type comparison struct {
	// isCompared means that both searches have ended, and isProved that the loose runs have.
	isCompared, isProved bool
	// isFixed means that the unreduced search has ended with one outcome.
	isFixed bool
	// fault is empty if all is well. The note says what was left out, and why.
	fault, note string
}

func compareSearches(host engine.Host, program string, jitter time.Duration) (c comparison) {
	config, bounds := snippet(program), engine.Bounds{Jitter: jitter, MaxSchedules: 150}
	config.Stubs = stateful.Stubs
	e, err := engine.NewExplorer(host, config, nil)
	if err != nil {
		return comparison{note: err.Error()}
	}
	reduced, unreduced := e.Explore(bounds), engine.ExploreUnreduced(host, config, bounds)
	proof := engine.Prove(host, config, engine.Bounds{Jitter: jitter, MaxSchedules: 40})
	got, want, possible := outcomeTexts(reduced.Outcomes), outcomeTexts(unreduced.Outcomes), outcomeTexts(proof.Outcomes)
	c.isCompared, c.isProved, c.note = reduced.Complete && unreduced.Complete, proof.Complete, cmp.Or(proof.Reason, unreduced.Reason)
	c.isFixed = unreduced.Complete && len(want) == 1
	// What an unfinished search has found is real too.
	switch {
	case proof.Complete && len(lacking(possible, want)) > 0:
		c.fault = fmt.Sprintf("the loose runs lack %q", lacking(possible, want))
	case reduced.Complete && len(lacking(got, want)) > 0:
		c.fault = fmt.Sprintf("the reduced search lacks %q", lacking(got, want))
	case unreduced.Complete && len(lacking(want, got)) > 0:
		c.fault = fmt.Sprintf("the unreduced search lacks %q", lacking(want, got))
	}
	return c
}

func outcomeTexts(outcomes []engine.Outcome) map[string]bool {
	texts := map[string]bool{}
	for _, o := range outcomes {
		texts[fmt.Sprintf("%s; page %s; exit %d", strings.Join(o.Output, " | "), o.Page, o.Exit)] = true
	}
	return texts
}

func lacking(have, want map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(want)), func(text string) bool { return have[text] })
}

// tally keeps the test from passing because it has checked too little.
type tally struct {
	sync.Mutex
	programs, compared, proved, fixed int
}

func (y *tally) add(c comparison) {
	y.Lock()
	defer y.Unlock()
	for count, holds := range map[*int]bool{&y.programs: true, &y.compared: c.isCompared, &y.proved: c.isProved, &y.fixed: c.isFixed} {
		if holds {
			*count++
		}
	}
}

func (y *tally) check(t *testing.T) {
	t.Logf("of %d programs, %d were compared, %d of those with one outcome; the loose runs of %d ended", y.programs, y.compared, y.fixed, y.proved)
	const enoughForShares = 30
	if y.programs >= enoughForShares && (y.compared < y.programs*2/3 || y.fixed < y.compared/4 || y.compared-y.fixed < y.compared/10) {
		t.Error("too few were compared, or they were too much alike")
	}
	if y.programs >= enoughForShares && y.proved < y.programs/2 {
		t.Error("too few were proved")
	}
}
