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

// limitMemory prepares a child for a job, and keeps what earlier jobs left from counting against it.
func limitMemory(limits Limits) {
	debug.SetMaxStack(int(min(limits.StackBytes(), 1<<30)))
	collector.pace(0, limits)
	if measure().inUse > limits.MemoryBytes/4 {
		debug.FreeOSMemory()
	}
}

// exceeds also holds when live data leaves the collector no room, or else it would spend minutes on the last megabytes.
func (u usage) exceeds(limits Limits) bool {
	return u.inUse > limits.MemoryBytes || u.live > limits.MemoryBytes/5*4
}

// intake bounds what a parent keeps of a job's messages, such as a trace that is held to be explained.
type intake struct {
	limit, unchecked int64
	// before is the live memory at the first check, which is mostly not this job's.
	before int64
}

// exceeded counts a packet, and looks at the memory only after many bytes.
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
