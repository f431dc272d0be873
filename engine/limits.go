package engine

import "cmp"

// Limits bound a run in deterministic work. A zero field takes its value from DefaultLimits.
type Limits struct {
	Steps int `json:"steps,omitempty"`
	// Iterations counts loop iterations and function calls together, but not those of numeric code that has a bound.
	Iterations int64 `json:"iterations,omitempty"`
	// OutputBytes and OutputLines count both streams. A write that ends no line counts as a line.
	OutputBytes int `json:"output_bytes,omitempty"`
	OutputLines int `json:"output_lines,omitempty"`
	// SourceBytes applies to each file that is compiled.
	SourceBytes int `json:"source_bytes,omitempty"`
	// FileBytes counts the content of the files that have been read or written, which stays in memory.
	FileBytes int64 `json:"file_bytes,omitempty"`
	// Agents counts all that are started besides the first, even if they have ended.
	Agents int `json:"agents,omitempty"`
}

// DefaultLimits returns the limits of a run that sets none.
func DefaultLimits() Limits {
	return Limits{
		Steps: 1_100_000, Iterations: 50_000_000, OutputBytes: 64 << 20, OutputLines: 2_000_000,
		SourceBytes: 16 << 20, FileBytes: 256 << 20, Agents: 500,
	}
}

func (l Limits) withDefaults() Limits {
	defaults := DefaultLimits()
	return Limits{
		Steps:       cmp.Or(l.Steps, defaults.Steps),
		Iterations:  cmp.Or(l.Iterations, defaults.Iterations),
		OutputBytes: cmp.Or(l.OutputBytes, defaults.OutputBytes),
		OutputLines: cmp.Or(l.OutputLines, defaults.OutputLines),
		SourceBytes: cmp.Or(l.SourceBytes, defaults.SourceBytes),
		FileBytes:   cmp.Or(l.FileBytes, defaults.FileBytes),
		Agents:      cmp.Or(l.Agents, defaults.Agents),
	}
}
