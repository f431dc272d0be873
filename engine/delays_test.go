package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"evloop/engine"
	"evloop/hostbrowser"
	"evloop/hostnode"
	"evloop/scripts/racy"
)

// timedProgram has a few timers, whose delays have ranges. Each is set at the end of a line of its own.
type timedProgram struct {
	host engine.Host
	// text has a verb for each delay and the rest of its line.
	text   string
	ranges [][2]int
}

// newTimedProgram goes through the hosts by its seed. Some programs block, so that timers are overdue together.
func newTimedProgram(t *testing.T, seed uint64) timedProgram {
	versions, random := hostnode.Versions(hostnode.CommonJS), rand.New(rand.NewPCG(seed, 4))
	p, soon := timedProgram{host: nodeHost(t, versions[1+int(seed/2)%(len(versions)-1)])}, "setImmediate"
	if seed%2 == 1 {
		var err error
		if p.host, err = hostbrowser.New(hostbrowser.Classic, hostbrowser.Versions()[seed/2%2]); err != nil {
			t.Fatal(err)
		}
		soon = "scheduler.postTask"
	}
	names := 0
	var timer func(depth int) string
	timer = func(depth int) string {
		names++
		name, body := names, ""
		switch kind := random.IntN(8); {
		case kind < 2 && depth > 0:
			body = timer(depth - 1)
		case kind == 2:
			body = fmt.Sprintf("%s(() => out.push(-%d));", soon, name)
		case kind == 3:
			body = fmt.Sprintf("queueMicrotask(() => out.push(-%d));", name)
		}
		// The ranges lie close together, and some span a delay at which a host changes its ways.
		least := []int{0, 1, 10, 10, 11, 28}[random.IntN(6)]
		p.ranges = append(p.ranges, [2]int{least, least + []int{0, 1, 2, 5, 20}[random.IntN(5)]})
		return fmt.Sprintf("f[%d] = () => { out.push(%[1]d);\n%s };\nt[%[1]d] = setTimeout(f[%[1]d], %%s\n", name, body)
	}
	p.text = `const out = [], f = [], t = [];
const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
setTimeout(() => console.log(out.join()), 5000);
`
	for range 3 {
		p.text += timer(1)
		if kind := random.IntN(10); kind < 3 {
			p.text += fmt.Sprintf("block(%d);\n", []int{2, 8, 50}[random.IntN(3)])
		} else if kind == 5 {
			p.text += fmt.Sprintf("clearTimeout(t[%d]);\n", 1+random.IntN(names))
		}
	}
	return p
}

func (p timedProgram) with(delay func(least, most int) string) engine.Config {
	var ends []any
	for _, each := range p.ranges {
		ends = append(ends, delay(each[0], each[1]))
	}
	return snippet(fmt.Sprintf(p.text, ends...))
}

// check explores the ranges, as one delay writes them. Tokens must replay, and a complete search must have every
// order of the same program with plain delays.
func (p timedProgram) check(t *testing.T, seed uint64, ranged func(least, most int) string) engine.Exploration {
	config, bounds := p.with(ranged), engine.Bounds{Jitter: time.Duration(seed%3) * time.Millisecond}
	t.Logf("%s, jitter %v:\n%s", p.host.Name(), bounds.Jitter, config.Entry.Text)
	found := explorer(t, p.host, config).Explore(bounds)
	if found.Reason != found.Doubt {
		t.Fatalf("the search is incomplete: %s", found.Reason)
	}
	for _, outcome := range found.Outcomes {
		var printed strings.Builder
		config.Schedule = outcome.Schedule
		result, err := engine.Run(p.host, config, func(event engine.Event) { printed.WriteString(event.Output.Text) })
		if err != nil || printed.String() != outcome.Output[0]+"\n" || result.Schedule != outcome.Schedule {
			t.Fatalf("%s gives %q, %s, %v; want %q", outcome.Schedule, &printed, result.Schedule, err, outcome.Output)
		}
	}
	random := rand.New(rand.NewPCG(seed, 5))
	for i := 0; i < 50 && found.Complete; i++ {
		plain := p.with(func(least, most int) string {
			return fmt.Sprintf("%d);", [...]int{least, most, least + random.IntN(most-least+1)}[random.IntN(3)])
		})
		if seen := engine.RunAtRandom(p.host, plain, bounds.Jitter, random).Output; !racy.Lists(found.Outcomes, seen) {
			t.Fatalf("%q is not among %q, from\n%s", seen, orders(found.Outcomes...), plain.Entry.Text)
		}
	}
	return found
}

func TestAnyDelaysWithinStatedRangesGiveAListedOutcome(t *testing.T) {
	t.Parallel()
	for seed := range *racyPrograms {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			found := newTimedProgram(t, seed).check(t, seed, func(least, most int) string {
				return fmt.Sprintf("%d); // evloop: takes %dms..%dms", (least+most)/2, least, most)
			})
			if !found.Complete {
				t.Error(found.Reason)
			}
		})
	}
}

func TestATokenIsBoundToTheStatedRanges(t *testing.T) {
	t.Parallel()
	host, plain := nodeHost(t, 24), snippet("setTimeout(() => console.log(1), 5)")
	plain.Stubs = []engine.Stub{{URL: "/a", HasLatency: true, Latency: time.Millisecond}}
	plain.Schedule = explorer(t, host, plain).Result().Schedule
	for name, change := range map[string]func(*engine.Config){
		"vary": func(c *engine.Config) { c.Vary = 2 },
		"gap":  func(c *engine.Config) { c.Gap = &engine.Latency{} },
		"stub": func(c *engine.Config) {
			c.Stubs = []engine.Stub{{URL: "/a", HasLatency: true, Latency: time.Millisecond, MaxLatency: time.Second}}
		},
	} {
		config := plain
		change(&config)
		if _, err := engine.Run(host, config, func(engine.Event) {}); err == nil || !strings.Contains(err.Error(), "--"+name) {
			t.Errorf("with another %s, the error is %v", name, err)
		}
	}
}

func TestAnyRandomDelaysGiveAListedOutcome(t *testing.T) {
	t.Parallel()
	forms := []string{"%d + Math.random() * %d);", "Math.floor(Math.random() * %[2]d) + %[1]d);", "%d + %d - 1 - Math.trunc(%[2]d * Math.random()));"}
	for seed := range *racyPrograms {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := newTimedProgram(t, seed)
			found := p.check(t, seed, func(least, most int) string {
				if least == most {
					return fmt.Sprintf("%d);", least)
				}
				return fmt.Sprintf(forms[(least+most)%len(forms)], least, most-least+1)
			})
			if !found.Complete {
				t.Skip("the search promises nothing:", found.Doubt)
			}
		})
	}
}

// With so few values, each combination of plain delays can be explored.
func TestRandomDelaysListNoOrderThatPlainOnesLack(t *testing.T) {
	t.Parallel()
	// In this one, a timer loses a tie only because it has shared a list.
	seeds := []uint64{40}
	for seed := range *racyPrograms / 3 {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p, combinations := newTimedProgram(t, seed), 1
			for i, each := range p.ranges {
				p.ranges[i][1] = min(each[1], each[0]+2)
				combinations *= p.ranges[i][1] - each[0] + 1
			}
			var possible []engine.Outcome
			for rest := range combinations {
				plain := p.with(func(least, most int) string {
					delay := least + rest%(most-least+1)
					rest /= most - least + 1
					return fmt.Sprintf("%d);", delay)
				})
				possible = append(possible, explorer(t, p.host, plain).Explore(engine.Bounds{}).Outcomes...)
			}
			config := p.with(func(least, most int) string { return fmt.Sprintf("%d + Math.random() * %d);", least, most-least+1) })
			if found := explorer(t, p.host, config).Explore(engine.Bounds{}); !listsAll(possible, found.Outcomes) || found.Complete && !listsAll(found.Outcomes, possible) {
				t.Errorf("%s lists %q, and plain delays give %q, for\n%s", p.host.Name(), orders(found.Outcomes...), slices.Compact(orders(possible...)), config.Entry.Text)
			}
		})
	}
}
