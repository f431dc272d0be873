package supervise

import (
	"runtime/debug"
	"runtime/metrics"
)

// usage is the memory of this process. live is what the last collection kept, stacks aside.
type usage struct{ inUse, live int64 }

func measure() usage {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/gc/heap/live:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return usage{inUse: value(0) - value(1) - value(2), live: value(3)}
}

// memoryGuard holds a child to the memory limit of each request.
type memoryGuard struct {
	limit int64
	// percent and softLimit are what the garbage collector was last told. Telling it stops the world.
	percent   int
	softLimit int64
}

// begin keeps what earlier requests left from counting against the next.
func (g *memoryGuard) begin(limit int64) {
	// A stack doubles when it grows and its older copies linger, so a larger part would meet the memory limit first.
	debug.SetMaxStack(int(min(limit/8, 1<<30)))
	isFirst := g.limit == 0
	g.limit = limit
	if g.pace(0); !isFirst && measure().inUse > limit/4 {
		debug.FreeOSMemory()
	}
}

// exceeded also holds when live data leaves the collector no room, or else it would spend minutes on the last megabytes.
func (g *memoryGuard) exceeded() bool {
	used := measure()
	g.pace(used.live)
	return used.inUse > g.limit || used.live > g.limit/5*4
}

// pace collects garbage by the size of the heap. Go's default would collect every few runs of a search.
func (g *memoryGuard) pace(liveBytes int64) {
	const small = 8 << 20
	// The collector works harder near the limit, so that garbage alone does not end a request.
	percent, limit := 400, g.limit/8*7
	if liveBytes > small {
		percent = 100
	}
	if percent != g.percent {
		debug.SetGCPercent(percent)
	}
	if limit != g.softLimit {
		debug.SetMemoryLimit(limit)
	}
	g.percent, g.softLimit = percent, limit
}

// intake bounds what a parent keeps of a request's messages, such as a trace that is held to be explained.
type intake struct {
	limit, unchecked int64
	// before is the live memory at the first check, which is mostly not this request's.
	before int64
}

// exceeded counts an event, and looks at the memory only after many bytes.
func (in *intake) exceeded(bytes int) bool {
	const between = 8 << 20
	if in.unchecked += int64(bytes); in.unchecked < between {
		return false
	}
	live := measure().live
	if in.unchecked = 0; in.before == 0 {
		in.before = live
	}
	// The heap grows to twice what is live before it is collected.
	return live-in.before > in.limit/2
}
