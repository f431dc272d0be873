package supervise

import "runtime/debug"

// collector paces garbage collection by the size of the heap. Go's default would collect every few runs of a search,
// and would let a large heap double.
var collector pacer

type pacer struct {
	percent int
	limit   int64
}

func (c *pacer) pace(liveBytes int64, limits Limits) {
	const small, large, roomy, runaway = 8 << 20, 128 << 20, 460 << 20, 768 << 20
	// The collector works harder near the limit, so that garbage alone does not end a job.
	percent, limit := 400, limits.MemoryBytes/8*7
	if liveBytes > small {
		percent = 100
	}
	if liveBytes > large && liveBytes < runaway {
		// The process stays within roomy for as long as that leaves the collector some room. Beyond runaway,
		// frequent collections would only put off the end of a job that fills the memory.
		limit = min(limit, max(roomy, liveBytes/2*3-48<<20))
	}
	if percent != c.percent {
		debug.SetGCPercent(percent)
	}
	if limit != c.limit {
		debug.SetMemoryLimit(limit)
	}
	c.percent, c.limit = percent, limit
}
