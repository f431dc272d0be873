// Package meter charges the virtual clock for the JavaScript that runs, and holds it to the limits on iterations and depth.
package meter

import (
	"fmt"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/fastloop"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/invent"
	"evloop/engine/internal/libm"
	"evloop/engine/internal/looks"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/script"
	"evloop/engine/internal/trace"
	"evloop/engine/internal/v8"
)

// What JavaScript itself costs, as V8 runs it once it is warm.
const (
	iterationCost = time.Nanosecond
	callCost      = 3 * time.Nanosecond
)

// Settings is what the meters of one run share.
type Settings struct {
	MaxIterations int64
	// Progress, if set, is called now and then during heavy computation.
	Progress func(at trace.Place, done int64)
	// IsInterpreted turns the fast path off, for the tests that hold it to goja.
	IsInterpreted bool
	// LimitsArguments says that a call's arguments must fit on the stack, as in V8.
	LimitsArguments bool
	Math            libm.Library
}

// Totals is what they have counted.
type Totals struct {
	// Iterations counts those that goja ran, with its calls, and Fast those of the fast path.
	Iterations, Fast int64
	// limited is what MaxIterations applies to.
	limited int64
	// FastEffort is what every run pays for the fast path, and FastJobs is what only the first to do a job pays for it.
	FastEffort int64
	FastJobs   map[uint64]int64
}

// Meter follows the JavaScript of one agent.
type Meter struct {
	settings *Settings
	totals   *Totals
	thread   *sched.Thread
	inventor *invent.Inventor
	looker   *looks.Looker
	scripts  *script.Loaded
	errors   *v8.Errors

	// heaviest is the greatest weight of an iteration or a call in this step. The fast path is charged by it.
	heaviest              int64
	callsBeforeDepthCheck int
	// Charges counts the iterations and calls of this agent alone.
	Charges int64
	// rope is the long string that was joined last. V8 copies it into one piece when it is first read.
	rope          gojax.Address
	hasLocaleData bool
	Fast          FastPath
	// OnEnter, if set, is called as each function of the snippet or its packages starts.
	OnEnter func()
}

// New makes the meter of an inventor's agent.
func New(settings *Settings, totals *Totals, inventor *invent.Inventor, looker *looks.Looker, scripts *script.Loaded, errors *v8.Errors) *Meter {
	m := &Meter{settings: settings, totals: totals, thread: inventor.Thread, inventor: inventor, looker: looker, scripts: scripts, errors: errors}
	m.Fast = FastPath{meter: m, Runner: fastloop.Runner{Engine: &m.Fast, Realm: inventor.Realm, Random: inventor.Source, Library: settings.Math}}
	return m
}

// NextStep is told as each begins.
func (m *Meter) NextStep() { m.heaviest = 0 }

// Iterate is told of each iteration of a loop. Weight is the nanoseconds that the operations within it may add.
func (m *Meter) Iterate(weight int64) { m.charge(iterationCost, weight) }

func (m *Meter) charge(cost time.Duration, weight int64) {
	if m.totals.Iterations++; m.totals.Iterations%progressIterations == 0 {
		m.reportProgress()
	}
	m.Charges++
	m.count(1)
	m.heaviest = max(m.heaviest, weight)
	m.thread.Clock.Advance(cost, weight)
	m.thread.Turns.CountWork(1)
}

// progressIterations is progressWork for the code that goja runs.
const progressIterations = 1 << 21

func (m *Meter) reportProgress() {
	if m.settings.Progress != nil {
		m.settings.Progress(m.thread.Run.Place(m.thread.Code.Position()), m.totals.Fast+m.totals.Iterations)
	}
}

// count holds iterations and calls against the limit.
func (m *Meter) count(amount int64) {
	if m.totals.limited += amount; m.totals.limited > m.settings.MaxIterations {
		m.thread.HaltAtLimit(fmt.Sprintf("was still running after %d loop iterations and calls (--max-iterations)", m.settings.MaxIterations))
	}
}

// depthCheckGap is the fewest calls between two measurements of the depth.
const depthCheckGap = 128

// callsPerUnwind is few enough that the browser's stack holds them, even if each is made by a built-in.
const callsPerUnwind = 32

// EnterFunction throws a RangeError on runaway recursion. goja's own limit cannot be caught, and
// nothing reports a return; but a call adds one frame at most, so the stack is measured only when
// enough calls have passed that it could be full.
func (m *Meter) EnterFunction(weight int64) {
	if m.charge(callCost, weight); m.OnEnter != nil {
		m.OnEnter()
	}
	m.looker.Inputs.IsOwnCall = true
	if m.callsBeforeDepthCheck%callsPerUnwind == 0 {
		sched.Unwind()
	}
	if m.callsBeforeDepthCheck--; m.callsBeforeDepthCheck > 0 {
		return
	}
	depth := m.scripts.Depth()
	room := overflowDepth(madeup.Low, weight) - depth
	if room <= 0 {
		room = overflowDepth(m.inventor.Use(madeup.StackDepth), weight) - depth
	}
	m.callsBeforeDepthCheck = max(room, depthCheckGap)
	if room <= 0 {
		panic(m.errors.StackOverflow())
	}
}

// overflowDepth is where the stack overflows. In V8 that depends on the size of the frames, which grows with a
// function's weight.
func overflowDepth(world madeup.World, weight int64) int {
	const stackBytes, smallFrame, leastDepth = 984 << 10, 160, 1500
	if world == madeup.Low {
		return max(stackBytes/(smallFrame+2*int(weight)), leastDepth)
	}
	return [...]int{madeup.Shown: 10_400, madeup.Other: 11_001, madeup.High: 16_000}[world]
}

// PushArguments is told of a list that is to become a call's arguments, which V8 keeps on its stack.
func (m *Meter) PushArguments(list goja.Value) {
	limits := [...]int{madeup.Shown: 124_000, madeup.Other: 124_001, madeup.Low: 100_000, madeup.High: 126_000}
	if count := gojax.Size(list); count > limits[madeup.Low] && count > limits[m.inventor.Use(madeup.StackDepth)] && m.settings.LimitsArguments {
		panic(m.errors.StackOverflow())
	}
}
