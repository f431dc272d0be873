package supervise

import "runtime/debug"

// collector paces garbage collection by the size of the heap. Go's default would collect every few runs of a search,
// and would let a large heap double.
var collector pacer

type pacer struct{ percent int }

func (c *pacer) pace(liveBytes int64) {
	const small, roomy = 8 << 20, 400 << 20
	percent := 400
	if liveBytes > small {
		// A heap may double until it would pass roomy, and grows by a fifth from there.
		percent = int(min(max((roomy-liveBytes)*100/liveBytes, 20), 100))
	}
	if percent != c.percent {
		c.percent = percent
		debug.SetGCPercent(percent)
	}
}
