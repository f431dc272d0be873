package supervise

import (
	"runtime/debug"
	"runtime/metrics"
)

// collector paces garbage collection by the size of the heap. Go's default would collect every few runs of a search,
// and would let a large heap double.
var collector pacer

type pacer struct{ percent int }

func (c *pacer) pace(liveBytes uint64) {
	percent := 40
	switch {
	case liveBytes < 8<<20:
		percent = 400
	case liveBytes < 128<<20:
		percent = 100
	}
	if percent != c.percent {
		c.percent = percent
		debug.SetGCPercent(percent)
	}
}

func liveHeap() uint64 {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}
