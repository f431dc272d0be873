package supervise

import "runtime/debug"

// collector paces garbage collection by the size of the heap. Go's default would collect every few runs of a search,
// and would let a large heap double.
var collector pacer

type pacer struct{ percent int }

func (c *pacer) pace(liveBytes int64) {
	percent := 25
	switch {
	case liveBytes < 8<<20:
		percent = 400
	case liveBytes < 128<<20:
		percent = 100
	case liveBytes < 256<<20:
		percent = 50
	}
	if percent != c.percent {
		c.percent = percent
		debug.SetGCPercent(percent)
	}
}
