package snippet

import (
	"fmt"
	"time"

	"evloop/engine/internal/trace"
)

// Source is the text of one file. Path is absolute, with forward slashes; a TypeScript extension
// makes it TypeScript. The file need not exist on disk: the snippet can read it all the same.
// Hosts model Linux, so a run drops the drive from a Windows path.
type Source struct {
	Path string `json:"path"`
	Text string `json:"text"`
	// Charset is the encoding that a page had as a file, by its name in the Encoding standard.
	Charset string `json:"charset,omitempty"`
	// NodeEnv is set by a host for a file that goes through a bundler. It stands in for process.env.NODE_ENV.
	NodeEnv string `json:"-"`
}

// Stub is the response to a URL.
type Stub struct {
	URL string `json:"url"`
	// Name is the name of the file that Body is from, whose extension gives the content type.
	Name string `json:"name"`
	Body []byte `json:"body"`
	// Without HasLatency the latency is left open, which makes the response race.
	HasLatency bool          `json:"has_latency,omitempty"`
	Latency    time.Duration `json:"latency,omitempty"`
	// MaxLatency, if it is longer, makes that the least of a range.
	MaxLatency time.Duration `json:"max_latency,omitempty"`
}

// Latencies is the range of a stub that HasLatency.
func (s Stub) Latencies() Latency { return Latency{s.Latency, max(s.Latency, s.MaxLatency)} }

// SyntaxError says why the entry or a prelude cannot be run.
type SyntaxError struct {
	Place trace.Place `json:"place"`
	// Column is the byte offset of the fault within Text.
	Column int `json:"column"`
	// Text is the line that holds the fault.
	Text    string `json:"text"`
	Message string `json:"message"`
	// Hint names the likely cause and its fix, if one is known.
	Hint string `json:"hint,omitempty"`
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d: %s", e.Place.File, e.Place.Line, e.Message)
}
