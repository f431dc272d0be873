package fastloop

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"evloop/engine/internal/libm"
)

const (
	// sliceWork is about how many iterations and calls run before the engine is told. An iteration or a call that
	// needs more is left to goja, which comes to the hooks of its parts.
	sliceWork = 1 << 20
	// batchWork is about how much is done again to undo an iteration.
	batchWork = 1 << 12
)

// job is everything on which a slice of work depends.
type job struct {
	program *program
	// values holds the inputs of all closures, and then a function's arguments.
	values  []float64
	random  rand.PCG
	library libm.Library
}

// outcome is what came of a job. Nothing may change it, since the memo shares it.
type outcome struct {
	Work
	// values holds a loop's inputs as they are now, or a function's result.
	values []float64
	random rand.PCG
	// exited means that goja must do the next iteration, or the call.
	exited bool
	// undone is the work that was thrown away.
	undone int64
}

var machines = sync.Pool{New: func() any { return new(machine) }}

func (j job) compute() *outcome {
	m := machines.Get().(*machine)
	defer machines.Put(m)
	m.meters, m.routines, m.library, m.frames = meters{fuel: sliceWork, random: j.random}, j.program.routines, j.library, m.frames[:0]
	for _, r := range m.routines {
		frame := slices.Clone(r.frame)
		copy(frame[r.closure.unit.locals:], j.values[r.closure.first:][:len(r.closure.shapes)])
		m.frames = append(m.frames, frame)
	}
	root := m.routines[0]
	if root.closure.unit.Source == "" {
		return m.runLoop(j.program.gaps)
	}
	result, ok := m.call(0, j.values[len(j.values)-len(root.arguments):], 0, 0)
	work := sliceWork - m.fuel
	if !ok {
		return &outcome{exited: true, undone: work, random: j.random}
	}
	// The hook has been charged for the outermost call.
	return &outcome{Work: Work{Iterations: work - m.calls, Calls: m.calls - 1, Inexact: m.inexact}, values: []float64{result}, random: m.random}
}

// runLoop runs batches of iterations. Saving the registers for each iteration would cost more than most do, so an
// iteration is undone by going back to the start of its batch and stopping short of it.
func (m *machine) runLoop(gaps [][2]register) *outcome {
	root, saved := m.routines[0], m.frames[0]
	frame := m.stack[:len(saved)]
	copy(frame, saved)
	var done outcome
	var cycles, work int64
	var firstGaps []float64
	for batch := int64(1); !done.exited && (work < sliceWork || cycles < 2); {
		m.fuel, m.cycles = sliceWork, batch
		before := m.meters
		copy(saved, frame)
		if _, ok := m.execute(root, 0, 0); !ok {
			batch -= m.cycles
			done.exited, done.undone = true, batch+sliceWork-m.fuel
			m.meters, m.cycles = before, batch
			if copy(frame, saved); batch > 0 {
				m.execute(root, 0, 0)
			}
		}
		if cycles == 0 {
			firstGaps = measure(gaps, frame)
		}
		used := batch + sliceWork - m.fuel
		if cycles, work = cycles+batch, work+used; used < batchWork {
			batch *= 2
		}
	}
	done.Work = Work{Iterations: work - m.calls, Calls: m.calls, Inexact: m.inexact}
	if cycles > 1 && !anyShrank(firstGaps, measure(gaps, frame)) {
		done.Unbounded = cycles + (work-cycles)/speedUp
	}
	done.values, done.random = slices.Clone(frame[root.closure.unit.locals:][:len(root.closure.shapes)]), m.random
	return &done
}

// measure says how far apart the two sides of each of a loop's tests are. While they approach, the loop has a bound.
func measure(gaps [][2]register, frame []float64) []float64 {
	widths := make([]float64, len(gaps))
	for i, gap := range gaps {
		widths[i] = math.Abs(frame[gap[0]] - frame[gap[1]])
	}
	return widths
}

func anyShrank(before, after []float64) bool {
	for i := range before {
		if after[i] < before[i] {
			return true
		}
	}
	return false
}
