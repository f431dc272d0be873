package loose_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/loose"
)

var programs = flag.Int("programs", 1500, "how many random programs to try")

type action int

const (
	write action = iota
	skipIfOdd
	store
	add
	countDown
	offer
	pause
	exit
	actions
)

type instruction struct {
	action      action
	cell, value int
	child       *task
}

type task struct {
	thread  int
	delay   time.Duration
	isLaned bool
	code    []instruction
}

// machine runs tasks on a few numbers, as a director runs callbacks.
type machine struct {
	order    *loose.Order
	recorder footprint.Recorder
	cells    [4]footprint.Cell
	numbers  [4]int
	turns    [2]footprint.Cell
	lanes    [2]loose.Lane
	code     map[*loose.Node][]instruction
	resumed  map[*loose.Node]bool
}

func execute(main *task, script loose.Script) (outcome string, events []*loose.Event) {
	script.Lateness = time.Millisecond
	m := &machine{order: loose.NewOrder(script), code: map[*loose.Node][]instruction{}, resumed: map[*loose.Node]bool{}}
	m.order.Add(loose.Offer{Thread: 1})
	node := m.order.Running().Node
	for m.code[node] = main.code; node != nil; node = m.order.Next() {
		if m.recorder.Read(&m.turns[node.Thread]); m.resumed[node] {
			m.recorder.Write(&m.turns[node.Thread])
		}
		m.run(node)
		m.order.End(m.recorder.EndEvent())
	}
	return fmt.Sprint(m.numbers), m.order.Events
}

func (m *machine) run(node *loose.Node) {
	for code := m.code[node]; len(code) > 0; code = code[1:] {
		in := code[0]
		cell, number, skips := &m.cells[in.cell], &m.numbers[in.cell], false
		switch in.action {
		case write:
			m.recorder.Write(cell)
			*number = *number*3 + in.value
		case skipIfOdd:
			m.recorder.Read(cell)
			skips = *number%2 != 0
		case store:
			m.recorder.Store(cell, uint64(in.value%2))
			*number = in.value % 2
		case add:
			m.recorder.Add(cell, int64(in.value))
			*number += in.value
		case countDown:
			m.recorder.Add(cell, -1)
			*number--
			skips = *number != -in.value
			m.recorder.Test(cell, uint64(len(fmt.Sprint(skips))+10*in.value))
		case offer:
			offered := loose.Offer{Thread: in.child.thread, Least: in.child.delay, Most: in.child.delay, Typical: node.Typical + in.child.delay}
			if in.child.isLaned && in.child.delay == 0 {
				offered.Lane = &m.lanes[offered.Thread]
			}
			m.code[m.order.Add(offered)] = in.child.code
		case pause:
			rest := m.order.Continue(node, loose.Offer{Thread: node.Thread})
			m.code[rest], m.resumed[rest] = code[1:], true
			m.order.Hold()
			m.recorder.Write(&m.turns[node.Thread])
			return
		case exit:
			m.recorder.TouchAll()
			m.order.Withdraw(func(*loose.Node) bool { return true }, func(*loose.Node) bool { return false })
			return
		case actions:
		}
		if skips && len(code) > 1 {
			code = code[1:]
		}
	}
}

func randomTask(random *rand.Rand, children int, left *int) *task {
	t := &task{thread: random.IntN(2), delay: time.Duration(random.IntN(5)/4) * time.Second, isLaned: random.IntN(3) == 0}
	for range 1 + random.IntN(3) {
		in := instruction{action: action(random.IntN(int(actions))), cell: random.IntN(4), value: 1 + random.IntN(3)}
		if *left--; in.action == offer {
			in.child = randomTask(random, 0, left)
		}
		if *left > 0 && (in.action != exit || random.IntN(4) == 0) {
			t.code = append(t.code, in)
		}
	}
	for range children {
		t.code = append(t.code, instruction{action: offer, child: randomTask(random, 0, left)})
	}
	return t
}

func everyOutcome(main *task, given []loose.Name, found map[string]bool, runs *int) {
	outcome, events := execute(main, loose.Script{Given: given})
	found[outcome] = true
	*runs++
	var prefix []loose.Name
	for i, e := range events {
		for _, other := range e.Enabled {
			if i >= len(given) && other != e.Name && *runs < mostOrders {
				everyOutcome(main, append(slices.Clone(prefix), other), found, runs)
			}
		}
		prefix = append(prefix, e.Name)
	}
}

const mostOrders = 3000

func reducedOutcomes(t *testing.T, main *task) (found map[string]bool, runs int) {
	t.Helper()
	found = map[string]bool{}
	var reducer loose.Reducer
	for progress := (loose.Progress{}); !progress.IsDone; runs++ {
		outcome, events := execute(main, reducer.Script())
		if progress = reducer.Accept(events); progress.IsStuck {
			t.Fatal("the reducer is stuck")
		} else if progress.IsNew {
			found[outcome] = true
		}
	}
	return found, runs
}

func TestAReducerLosesNoOutcome(t *testing.T) {
	var compared, all, reduced int
	for seed := range *programs {
		left := 14
		main, want, runs := randomTask(rand.New(rand.NewPCG(uint64(seed), 0)), 4, &left), map[string]bool{}, 0
		if everyOutcome(main, nil, want, &runs); runs >= mostOrders {
			continue
		}
		got, fewer := reducedOutcomes(t, main)
		if !maps.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
		compared, all, reduced = compared+1, all+runs, reduced+fewer
	}
	if compared < *programs*3/4 || reduced*5 > all {
		t.Errorf("%d programs were compared, and %d runs were reduced to %d", compared, all, reduced)
	}
}

func TestRunsOfManyCallbacks(t *testing.T) {
	const n = 30
	for _, test := range []struct {
		name     string
		each     instruction
		mostRuns int
	}{
		{"reading", instruction{action: skipIfOdd}, 1},
		{"adding", instruction{action: add, value: 1}, 1},
		{"counting down", instruction{action: countDown, value: n}, n * n},
	} {
		main := &task{code: slices.Repeat([]instruction{{action: offer, child: &task{code: []instruction{test.each}}}}, n)}
		if _, runs := reducedOutcomes(t, main); runs > test.mostRuns {
			t.Errorf("%d callbacks that are %s take %d runs, and should take %d", n, test.name, runs, test.mostRuns)
		}
	}
}
