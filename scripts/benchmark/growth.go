package main

import (
	"fmt"
	"strings"
)

// A flood runs count callbacks, and prints that number at the end.
type flood struct {
	name, code string
	inBrowser  bool
}

// atOnce queues every callback, each a closure of its own, before the first runs.
func atOnce(statement string) string {
	return "for (let i = 0; i < count; i++) " + strings.Replace(statement, "CALLBACK", "() => ++done === count && console.log(done)", 1)
}

var floods = []flood{
	{"An `await` loop", "(async () => { while (done < count) done += await 1; console.log(done) })()", true},
	{"A promise chain", "let chain = Promise.resolve(); " + atOnce("chain = chain.then(CALLBACK)"), true},
	{"Reactions at once", atOnce("Promise.resolve().then(CALLBACK)"), true},
	{"Microtasks at once", atOnce("queueMicrotask(CALLBACK)"), true},
	{"Ticks at once", atOnce("process.nextTick(CALLBACK)"), false},
	{"Immediates at once", atOnce("setImmediate(CALLBACK)"), false},
	{"Timers of one delay", atOnce("setTimeout(CALLBACK, 10)"), true},
	{"Timers of 1,000 delays", atOnce("setTimeout(CALLBACK, i % 1000)"), true},
	{"Timers of a delay each", atOnce("setTimeout(CALLBACK, i)"), true},
}

func (f flood) run(folder string, count int, host, format string) (result, float64, error) {
	file, err := write(folder, "flood.js", fmt.Sprintf("const count = %d; let done = 0;\n%s", count, f.code))
	if err != nil {
		return result{}, 0, err
	}
	r, memory, err := runWeighed(*evloop, "run", file, "--host="+host, "--format="+format)
	if err == nil && format == "plain" && r.output != fmt.Sprintln(count) {
		err = fmt.Errorf("%s on %s printed %q", f.name, host, r.output)
	}
	return r, memory, err
}

// samples are the runs of one size, and the most memory that any took.
type samples struct {
	costs []cost
	peak  float64
}

func (s *samples) add(r result, memory float64, err error) error {
	s.costs, s.peak = append(s.costs, r.cost), max(s.peak, memory)
	return err
}

// runBothSizes takes turns between the sizes, so that a change of load meets both.
func (f flood) runBothSizes(folder, host string) (small, large samples, err error) {
	for round := 0; round < 3 && err == nil; round++ {
		if err = small.add(f.run(folder, 100_000, host, "plain")); err == nil {
			err = large.add(f.run(folder, 1_000_000, host, "plain"))
		}
	}
	return small, large, err
}

func measureGrowth(folder string, t *table) error {
	const mostGrowth = 12
	t.begin("1,000,000 callbacks", "Host", "Wall (CPU)", "Times 100,000's", "MiB", "Times 100,000's")
	for _, host := range []string{"node", "browser"} {
		for _, f := range floods {
			if host == "browser" && !f.inBrowser {
				continue
			}
			small, large, err := f.runBothSizes(folder, host)
			if err != nil {
				return err
			}
			took := median(large.costs)
			t.row(f.name, host, took.String(), t.atMost(ratio(took.wall, median(small.costs).wall), mostGrowth),
				number(large.peak), t.atMost(large.peak/small.peak, mostGrowth))
		}
	}
	return nil
}

// measureFormats includes the search for a verdict. Its target is to end within the default limits, or it fails.
func measureFormats(folder string, t *table) error {
	t.begin("1,000,000 callbacks on Node", "Format", "Wall (CPU)", "MiB")
	for _, f := range []flood{floods[1], floods[len(floods)-1]} {
		for _, format := range []string{"trace", "json"} {
			r, memory, err := f.run(folder, 1_000_000, "node", format)
			if err != nil {
				return err
			}
			t.row(f.name, format, r.String(), number(memory))
		}
	}
	return nil
}
