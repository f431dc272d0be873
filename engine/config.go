package engine

import (
	"cmp"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/overlay"
)

// Config is everything besides the host on which a run depends.
type Config struct {
	Entry Source `json:"entry"`
	// Preludes run before the entry, and what they declare becomes global.
	Preludes []Source `json:"preludes,omitempty"`
	// Root is the folder under which the snippet may read. When empty, it has only its own files.
	Root string `json:"root,omitempty"`
	// FS, if set, holds what is under Root, and the disk is never touched. It must not change during a search.
	FS fs.FS `json:"-"`
	// Project, if set and FS is not, is a folder on the disk from which modules may load beyond Root. See Agent.Modules.
	Project string `json:"project,omitempty"`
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
	// Development builds a page's packages for development, and not for production.
	Development bool `json:"development,omitempty"`
	// Gap, if set, is the time from the end of one input to the next, which then does not wait for the page to settle.
	Gap *Latency `json:"gap,omitempty"`
	// Vary, if above 1, makes each delay d that the snippet's own code asks for stand for a latency from d/Vary to d*Vary.
	Vary float64    `json:"vary,omitempty"`
	Test TestChoice `json:"test,omitzero"`
	// Schedule is a token from a Result or an Outcome, whose run is replayed. It overrides Timing.
	Schedule string `json:"schedule,omitempty"`
	Limits   Limits `json:"limits"`
	Detail   Detail `json:"detail,omitempty"`
	// Attributes fills Outcome.Prints. Runs that print the same text from other lines are then different outcomes.
	Attributes bool `json:"attributes,omitempty"`
	// Progress, if set, is called now and then during heavy computation, with the iterations and calls so far.
	// It changes nothing about the run, and a search does not call it.
	Progress func(at Place, done int64) `json:"-"`
	// StepProgress is the same for a run of many steps, with their number and the virtual time.
	StepProgress func(steps int, now time.Duration) `json:"-"`
	// Consults, if set, is called before a run looks at a path on the disk, whether or not anything is there, and before it
	// lists a folder. It may be called many times for one path.
	Consults func(path string, isListing bool) `json:"-"`
}

const defaultCPUs = 2

// Input is a click on the first element that a selector matches, or text typed into it.
type Input struct {
	Selector string `json:"selector"`
	// Fills says that Text is typed. Otherwise it is a click.
	Fills bool   `json:"fills,omitempty"`
	Text  string `json:"text,omitempty"`
}

// Timing says what code costs on the virtual clock.
type Timing int

const (
	// Typical charges the measured typical value of each cost.
	Typical Timing = iota
	// Ideal makes straight-line code free, which gives the textbook's answer.
	Ideal
)

func (c Config) withDefaults() Config {
	// The snippet gets the paths that it would have on Linux. Root stays the disk's.
	c.Entry.Path, c.Dir = overlay.WithoutVolume(c.Entry.Path), overlay.WithoutVolume(c.Dir)
	if c.Page != nil {
		c.Page = &Source{Path: overlay.WithoutVolume(c.Page.Path), Text: c.Page.Text, Charset: c.Page.Charset}
	}
	c.Preludes = slices.Clone(c.Preludes)
	for i, prelude := range c.Preludes {
		c.Preludes[i].Path = overlay.WithoutVolume(prelude.Path)
	}
	c.Dir = cmp.Or(c.Dir, path.Dir(c.Entry.Path))
	c.CPUs = cmp.Or(c.CPUs, defaultCPUs)
	c.Limits = c.Limits.withDefaults()
	return c
}

// sourceHash and flagsHash go into schedule tokens, so what they give must never change.
func (c Config) sourceHash() (hash uint64) {
	files := append([]Source{c.Entry}, c.Preludes...)
	if c.Page != nil {
		files = append(files, *c.Page)
	}
	for _, file := range files {
		// An editor's choice of line ends, byte order mark or final newline changes no order.
		hash = fingerprint.MixText(hash, strings.TrimRight(strings.TrimPrefix(strings.ReplaceAll(file.Text, "\r\n", "\n"), "\uFEFF"), "\n"))
	}
	return hash
}

func (c Config) flagsHash() uint64 {
	hash := fingerprint.Mix(fingerprint.Mix(0, c.Seed), uint64(c.Until))
	if c.CPUs != defaultCPUs {
		hash = fingerprint.Mix(hash, uint64(c.CPUs))
	}
	for _, input := range c.Inputs {
		if hash = fingerprint.MixText(fingerprint.Mix(hash, 1), input.Selector); input.Fills {
			hash = fingerprint.MixText(fingerprint.Mix(hash, 2), input.Text)
		}
	}
	for _, stub := range c.Stubs {
		if hash = fingerprint.MixText(fingerprint.Mix(fingerprint.MixText(fingerprint.Mix(hash, 3), stub.URL), 4), string(stub.Body)); stub.HasLatency {
			hash = fingerprint.Mix(fingerprint.Mix(hash, 5), uint64(stub.Latency))
		}
		if hasRange(stub) {
			hash = fingerprint.Mix(fingerprint.Mix(hash, 6), uint64(stub.MaxLatency))
		}
	}
	if c.Gap != nil {
		hash = fingerprint.Mix(fingerprint.Mix(fingerprint.Mix(hash, 7), uint64(c.Gap.Min)), uint64(c.Gap.Max))
	}
	if c.Test.Name != "" {
		if hash = fingerprint.MixText(fingerprint.Mix(hash, 9), c.Test.Name); c.Test.WithEarlier {
			hash = fingerprint.Mix(hash, 10)
		}
	}
	if c.Development {
		hash = fingerprint.Mix(hash, 11)
	}
	if c.Vary > 1 {
		hash = fingerprint.Mix(fingerprint.Mix(hash, 8), math.Float64bits(c.Vary))
	}
	return hash
}

func hasRange(stub Stub) bool { return stub.HasLatency && stub.MaxLatency > stub.Latency }
