package engine

import (
	"time"

	"evloop/engine/internal/v8"
)

const (
	// maxDepth is about where V8's default stack overflows for a small function.
	maxDepth = 10_400
	// depthCheckGap is the fewest calls between two measurements of the depth.
	depthCheckGap = 128
)

// work meters the JavaScript that an agent runs.
type work struct {
	callsBeforeDepthCheck int
	fast                  fastPath
}

func (a *Agent) charge(cost time.Duration) {
	a.run.iterations++
	a.count(1)
	a.advance(cost)
	a.doWork(1)
}

// count holds iterations and calls against the limit.
func (a *Agent) count(amount int64) {
	if a.run.counted += amount; a.run.counted > a.run.config.Limits.Iterations {
		a.haltAtIterationLimit()
	}
}

// enterFunction throws a RangeError on runaway recursion. goja's own limit cannot be caught, and
// nothing reports a return; but a call adds one frame at most, so the stack is measured only when
// enough calls have passed that it could be full.
func (a *Agent) enterFunction() {
	a.charge(callCost)
	if a.callsBeforeDepthCheck--; a.callsBeforeDepthCheck > 0 {
		return
	}
	a.frames = a.realm.CaptureCallStack(0, a.frames[:0])
	room := maxDepth - v8.Depth(a.frames)
	a.callsBeforeDepthCheck = max(room, depthCheckGap)
	if room <= 0 {
		panic(a.errors.StackOverflow())
	}
}
