package engine

import (
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/v8"
)

// overflowDepth is where the stack overflows. In V8 that depends on the size of the frames, which grows with a
// function's weight.
func overflowDepth(world madeup.World, weight int64) int {
	const stackBytes, smallFrame, leastDepth = 984 << 10, 160, 1500
	if world == madeup.Low {
		return max(stackBytes/(smallFrame+2*int(weight)), leastDepth)
	}
	return [...]int{madeup.Shown: 10_400, madeup.Other: 11_001, madeup.High: 16_000}[world]
}

// pushArguments is told of a list that is to become a call's arguments, which V8 keeps on its stack.
func (a *agent) pushArguments(list goja.Value) {
	limits := [...]int{madeup.Shown: 124_000, madeup.Other: 124_001, madeup.Low: 100_000, madeup.High: 126_000}
	if count := gojax.Size(list); count > limits[madeup.Low] && count > limits[a.makeUp(madeup.StackDepth)] && !a.run.dialect.spiderMonkey {
		panic(a.errors.StackOverflow())
	}
}

// depthCheckGap is the fewest calls between two measurements of the depth.
const depthCheckGap = 128

// meters follow the JavaScript that an agent runs.
type meters struct {
	// heaviest is the greatest weight of an iteration or a call in this step. The fast path is charged by it.
	heaviest         int64
	loadingLibraries int
	// rope is the long string that was joined last. V8 copies it into one piece when it is first read.
	rope                  gojax.Address
	hasLocaleData         bool
	callsBeforeDepthCheck int
	fast                  fastPath
}

func (a *agent) charge(cost time.Duration, weight int64) {
	a.run.iterations++
	a.count(1)
	a.heaviest = max(a.heaviest, weight)
	a.advanceWeighed(cost, weight)
	a.doWork(1)
}

// count holds iterations and calls against the limit.
func (a *agent) count(amount int64) {
	if a.run.counted += amount; a.run.counted > a.run.config.Limits.Iterations {
		a.haltAtIterationLimit()
	}
}

// enterFunction throws a RangeError on runaway recursion. goja's own limit cannot be caught, and
// nothing reports a return; but a call adds one frame at most, so the stack is measured only when
// enough calls have passed that it could be full.
func (a *agent) enterFunction(weight int64) {
	a.charge(callCost, weight)
	a.inputs.isOwnCall = true
	if a.callsBeforeDepthCheck--; a.callsBeforeDepthCheck > 0 {
		return
	}
	a.frames = a.realm.CaptureCallStack(0, a.frames[:0])
	depth := v8.Depth(a.frames)
	room := overflowDepth(madeup.Low, weight) - depth
	if room <= 0 {
		room = overflowDepth(a.makeUp(madeup.StackDepth), weight) - depth
	}
	a.callsBeforeDepthCheck = max(room, depthCheckGap)
	if room <= 0 {
		panic(a.errors.StackOverflow())
	}
}
