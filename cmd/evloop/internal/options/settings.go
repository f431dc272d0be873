// Package options reads the flags that say how a snippet runs, from a command line and from the snippet's comment, and makes
// the request. The command and the playground share it.
package options

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// Settings are the flags that say how a snippet runs. Every command that runs one shares them.
type Settings struct {
	Host hosts.Spec
	Test engine.TestChoice

	timing   string
	until    time.Duration
	seed     uint64
	cpus     int64
	vary     float64
	preludes []string
	page     pageSettings
	root     string
	jitter   time.Duration
	limits   limits

	// hostOrigin and commentPreludes are what a comment has set that must be told from the command line.
	hostOrigin      string
	commentPreludes []namedFile
}

// mostJitter keeps the sums of a search far from overflow.
const mostJitter = time.Hour

// Defaults are the settings without any flag.
func Defaults() Settings {
	return Settings{timing: "typical", cpus: 2, jitter: engine.DefaultBounds().Jitter, limits: defaultLimits()}
}

// Bind defines the flags, with the present values as their defaults.
func (s *Settings) Bind(flags *pflag.FlagSet) {
	flags.Var(Value[time.Duration]{Target: &s.jitter, Kind: "TIME", Parse: parseJitter, Format: units.Duration},
		"jitter", "how long a run may stall, in all")
	flags.Var(Count(&s.limits.schedules), "max-schedules", "limit on the runs of a search")
	flags.Var(Host(&s.Host), "host", "such as node-esm or node@20 (default: inferred)")
	flags.Var(OneOf(&s.timing, "MODE", "typical", "ideal"), "timing", "typical, or ideal: code is free")
	flags.Var(duration(&s.until), "until", "stop at this virtual time, such as 3s")
	flags.Var(Seed(&s.seed), "seed", "the seed of Math.random and other random values")
	cpus := Count(&s.cpus)
	cpus.Parse = parseCPUs
	flags.Var(cpus, "cpus", "how many processors the snippet sees")
	flags.Var(Value[float64]{Target: &s.vary, Kind: "Nx", Parse: parseFactor, Format: formatFactor},
		"vary", "a delay may be N times shorter or longer")
	flags.StringArrayVar(&s.preludes, "prelude", s.preludes, "run `FILE` first, for helpers (repeatable)")
	flags.StringVar(&s.root, "root", s.root, "allow reads under `DIR` (default: the file's folder)")
	chooseTest := func(withEarlier bool) Value[engine.TestChoice] {
		parse := func(name string) (engine.TestChoice, error) {
			return engine.TestChoice{Name: name, WithEarlier: withEarlier}, nil
		}
		return Value[engine.TestChoice]{Target: &s.Test, Kind: "NAME", Parse: parse, Format: func(c engine.TestChoice) string { return c.Name }}
	}
	flags.Var(chooseTest(false), "test", "run only this test of a node:test file")
	flags.Var(chooseTest(true), "tests-up-to", "the same, after the tests before it")
	s.page.bind(flags)
	s.limits.bind(flags)
}

func parseJitter(text string) (time.Duration, error) {
	jitter, err := time.ParseDuration(text)
	if err != nil || jitter < 0 || jitter > mostJitter || jitter%time.Millisecond != 0 {
		return 0, errors.New("give 0, or whole milliseconds up to an hour with their unit, such as 10ms")
	}
	return jitter, nil
}

func parseCPUs(text string) (int64, error) {
	const most = 256
	cpus, err := strconv.ParseInt(text, 10, 64)
	if err != nil || cpus < 1 || cpus > most {
		return 0, fmt.Errorf("give a whole number from 1 to %d", most)
	}
	return cpus, nil
}

func parseFactor(text string) (float64, error) {
	const most = 1000
	number, hasUnit := strings.CutSuffix(text, "x")
	if factor, err := strconv.ParseFloat(number, 64); err == nil && hasUnit && factor >= 1 && factor <= most {
		return factor, nil
	}
	return 0, fmt.Errorf("give a factor from 1x to %dx, such as 3x or 1.5x", most)
}

func formatFactor(factor float64) string {
	if factor == 0 {
		return "" // Help then shows no default.
	}
	return strconv.FormatFloat(factor, 'f', -1, 64) + "x"
}

// MaxSource is the limit on the bytes of each source file.
func (s *Settings) MaxSource() int64 { return s.limits.source }

// SetBackstops changes their defaults. It comes before Bind.
func (s *Settings) SetBackstops(backstops runner.Backstops) { s.limits.backstops = backstops }

// RequestFor leaves the settings as they are, since each of many snippets has its own comment. A host that is not
// empty is that of an answer, and wins over any flag.
func (s *Settings) RequestFor(snippet input.Snippet, host hosts.Spec, commandLine *pflag.FlagSet) (runner.Request, error) {
	own := *s
	own.page.inputs, own.page.stubs = slices.Clip(own.page.inputs), slices.Clip(own.page.stubs)
	flags := pflag.NewFlagSet("check", pflag.ContinueOnError)
	own.Bind(flags)
	request, err := own.prepare(snippet, flags, commandLine)
	if err == nil && host != (hosts.Spec{}) {
		request.Host = hosts.RequestFor(host, "the answer", snippet, own.page.neededBy())
		err = request.Host.Validate(snippet.Source)
	}
	return request, err
}

// prepare applies the snippet's comment to flags, to which s must be bound, and reads the files that they name.
// Flags that commandLine has set keep their value.
func (s *Settings) prepare(snippet input.Snippet, flags, commandLine *pflag.FlagSet) (runner.Request, error) {
	if err := s.applyComment(snippet, flags, commandLine); err != nil {
		return runner.Request{}, err
	}
	root, err := input.RootOf(snippet, s.root)
	if err != nil {
		return runner.Request{}, err
	}
	config := engine.Config{
		Entry: snippet.Source, Root: string(root), Project: root.Project(snippet), Dir: root.WorkingFolder(snippet),
		Until: s.until, Seed: s.seed, CPUs: int(s.cpus), Vary: s.vary, Test: s.Test, Limits: s.limits.forEngine(),
	}
	if s.timing == "ideal" {
		config.Timing = engine.Ideal
	}
	if err := s.loadFiles(&config, snippet, root); err != nil {
		return runner.Request{}, err
	}
	host := hosts.RequestFor(s.Host, cmp.Or(s.hostOrigin, "--host"), snippet, s.page.neededBy())
	bounds := engine.Bounds{NamesRaces: true, Jitter: s.jitter, MaxSchedules: int(min(s.limits.schedules, math.MaxInt32))}
	return runner.Request{Host: host, Config: config, Bounds: bounds, Backstops: s.limits.backstops}, host.Validate(snippet.Source)
}

func (s *Settings) loadFiles(config *engine.Config, snippet input.Snippet, root input.Root) error {
	var preludes []namedFile
	for _, name := range s.preludes {
		preludes = append(preludes, namedFile{name: name})
	}
	for _, file := range append(preludes, s.commentPreludes...) {
		err := file.open("--prelude", snippet, root, func(name string) error {
			if namesFence(name) && file.commentLine == 0 {
				fence, err := fenceAsPrelude(name)
				config.Preludes = append(config.Preludes, fence)
				return err
			}
			prelude, err := input.Script(name, s.limits.source)
			config.Preludes = append(config.Preludes, prelude.Source)
			return err
		})
		if err != nil {
			return err
		}
	}
	return s.page.load(config, snippet, root, s.limits.source)
}
