package engine

import "time"

// Source is the text of one file. Path is absolute, with forward slashes; a TypeScript extension
// makes it TypeScript. The file need not exist on disk: the snippet can read it all the same.
// Hosts model Linux, so a run drops the drive from a Windows path.
type Source struct {
	Path string `json:"path"`
	Text string `json:"text"`
	// Charset is the encoding that a page had as a file, by its name in the Encoding standard.
	Charset string `json:"charset,omitempty"`
}

// Config is everything besides the host on which a run depends.
type Config struct {
	Entry Source `json:"entry"`
	// Preludes run before the entry, and what they declare becomes global.
	Preludes []Source `json:"preludes,omitempty"`
	// Root is the folder on disk under which the snippet may read. When empty, the disk is not read.
	Root string `json:"root,omitempty"`
	// Dir is the snippet's working folder, written like Source.Path. It defaults to the entry's folder.
	Dir    string `json:"dir,omitempty"`
	Timing Timing `json:"timing,omitempty"`
	// Until stops the run at this virtual time, unless it is 0.
	Until time.Duration `json:"until,omitempty"`
	// Seed determines Math.random and every other source of chance.
	Seed uint64 `json:"seed,omitempty"`
	// CPUs is how many processors the snippet is told of. The default is 2.
	CPUs int `json:"cpus,omitempty"`
	// Page is the markup for an entry that is a script, on a host that has pages.
	Page *Source `json:"page,omitempty"`
	// Inputs are what the user does on the page, in order.
	Inputs []Input `json:"inputs,omitempty"`
	// Stubs answer the snippet's requests.
	Stubs []Stub `json:"stubs,omitempty"`
	// Schedule is a token from a Result or an Outcome, whose run is replayed. It overrides Timing.
	Schedule string `json:"schedule,omitempty"`
	Limits   Limits `json:"limits"`
	Detail   Detail `json:"detail,omitempty"`
	// Progress, if set, is called now and then during heavy computation, with the iterations and calls so far.
	// It changes nothing about the run, and a search does not call it.
	Progress func(at Place, done int64) `json:"-"`
}

const defaultCPUs = 2

// Input is a click on the first element that a selector matches, or text typed into it.
type Input struct {
	Selector string `json:"selector"`
	// Fills says that Text is typed. Otherwise it is a click.
	Fills bool   `json:"fills,omitempty"`
	Text  string `json:"text,omitempty"`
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
}

// Timing says what code costs on the virtual clock.
type Timing int

const (
	// Typical charges the measured typical value of each cost.
	Typical Timing = iota
	// Ideal makes straight-line code free, which gives the textbook's answer.
	Ideal
)

// Detail says which events a run records. Each level adds to the one before.
type Detail int

// The levels of detail.
const (
	OutputOnly Detail = iota
	WithSteps
	WithQueues
	// WithStacks adds call stacks, the ends of steps, the text of files, and what waits for a promise.
	WithStacks
)
