package timeline

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const us, ms = time.Microsecond, time.Millisecond

func record(plan Plan, program func(*Timeline)) *Timeline {
	t := New(plan)
	t.Trail, t.Keep = NewTrail(), true
	program(t)
	return t
}

func alternatives(t *testing.T, run *Timeline, jitter time.Duration) ([]Alternative, []Gap) {
	solver := NewSolver(run, 1_000_000)
	found, gaps := solver.Alternatives(0, jitter)
	if _, exhausted := solver.Work(); exhausted {
		t.Fatal("the solver ran out of work")
	}
	return found, gaps
}

// This is the worked example of docs/architecture.md.
func TestATimerAgainstTheStartOfTheLoop(t *testing.T) {
	for _, row := range []struct {
		delay, jitter time.Duration
		// stall is what the timer needs to be due at the first look, and isFound whether the jitter allows for that.
		stall   time.Duration
		isFound bool
	}{{1 * ms, 0, 0, true}, {3 * ms, 4 * ms, 2 * ms, true}, {3 * ms, ms, 2 * ms, false}, {10 * ms, 4 * ms, 9 * ms, false}} {
		program := func(t *Timeline) {
			due := t.Millisecond(Instant{}).Add(row.delay)
			t.NotAfter(due, t.Millisecond(t.After(Instant{}, Range{Min: 100 * us, Typical: 300 * us, Max: 800 * us})), nil)
		}
		typical := record(nil, program)
		found, gaps := alternatives(t, typical, row.jitter)
		switch {
		case typical.Answers[0] != 1:
			t.Errorf("%+v: the timer is due in the typical run", row)
		case !row.isFound:
			if len(found) != 0 || !slices.Equal(gaps, []Gap{{0, row.stall}}) {
				t.Errorf("%+v gives %+v and the gaps %+v", row, found, gaps)
			}
		case len(found) != 1 || found[0].Stall != row.stall || record(found[0].Plan, program).Answers[0] != 0:
			t.Errorf("%+v gives %+v", row, found)
		}
	}
}

func TestAnEarlierDecisionCanRuleAnAlternativeOut(t *testing.T) {
	run := record(nil, func(t *Timeline) {
		end := t.After(Instant{}, Range{Min: 0, Typical: 100 * us, Max: 900 * us})
		t.NotAfter(end, Instant{}.Add(500*us), nil)
		t.NotAfter(end, Instant{}.Add(700*us), nil)
	})
	if found, _ := alternatives(t, run, 4*ms); len(found) != 1 || found[0].Decision != 0 {
		t.Errorf("got %+v, want only the first decision to change", found)
	}
}

func TestASolverSaysWhenItRanOutOfWork(t *testing.T) {
	solver := NewSolver(record(nil, randomProgram(1)), 1)
	solver.Alternatives(0, 0)
	if _, exhausted := solver.Work(); !exhausted {
		t.Error("one step was enough")
	}
}

// randomProgram uses every kind of point, and what it does next depends on each decision.
func randomProgram(seed uint64) func(*Timeline) {
	return func(t *Timeline) {
		instants, path := []Instant{{}}, uint64(0)
		for step := range uint64(12) {
			random := rand.New(rand.NewPCG(seed, path<<8|step))
			some := func() Instant {
				return instants[random.IntN(len(instants))].Add(time.Duration(random.IntN(4)) * 250 * us)
			}
			switch a, b := some(), some(); random.IntN(10) {
			case 0, 1, 2:
				least := time.Duration(random.IntN(3)) * 200 * us
				instants = append(instants, t.After(a, Range{Min: least, Typical: least + 100*us, Max: least + time.Duration(1+random.IntN(12))*100*us}))
			case 3:
				instants = append(instants, t.Millisecond(a))
			case 4:
				instants = append(instants, t.Later(a, b), t.Earlier(a, b))
			case 5:
				then := some()
				instants = append(instants, t.Select(a, b, then, then.Add(300*us)))
			case 6:
				path = path<<1 | uint64(t.Choose(2, nil))
			default:
				// Two instants of one point are no decision.
				if end := instants[len(instants)-1]; end.point != b.point {
					path = path<<1 | uint64(optionOf(t.NotAfter(end, b, nil)))
				}
			}
		}
	}
}

// allPaths is the search of package search, with nothing else around it.
func allPaths(t *testing.T, program func(*Timeline), plan Plan, first int, paths map[string]bool) {
	run := record(plan, program)
	paths[fmt.Sprint(run.Answers)] = true
	found, _ := alternatives(t, run, 0)
	for _, each := range found {
		if each.Decision < first {
			continue
		}
		want := append(slices.Clone(run.Answers[:each.Decision]), int32(each.Option))
		if got := record(each.Plan, program).Answers; each.Stall != 0 || len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Fatalf("the plan of %+v decides %v, want it to start with %v", each, got, want)
		}
		allPaths(t, program, each.Plan, each.Decision+1, paths)
	}
}

func TestPlansDoWhatTheySayAndMissNoRun(t *testing.T) {
	branching := 0
	for seed := range uint64(300) {
		program, paths, random := randomProgram(seed), map[string]bool{}, rand.New(rand.NewPCG(seed, 0))
		if allPaths(t, program, nil, 0, paths); len(paths) > 2 {
			branching++
		}
		for range 200 {
			run := record(nil, func(t *Timeline) {
				t.Draw = func(least, most int64, _ bool) int64 {
					return [...]int64{least, most, least + random.Int64N(most-least+1)}[random.IntN(3)]
				}
				program(t)
			})
			if !paths[fmt.Sprint(run.Answers)] {
				t.Fatalf("seed %d: %v decides %v, which is not among %v", seed, run.Taken, run.Answers, paths)
			}
		}
	}
	if branching < 100 {
		t.Errorf("only %d programs had several ways to go", branching)
	}
}
