package options

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// Value is a flag whose parse errors state the fix.
type Value[T any] struct {
	Target *T
	Kind   string
	Parse  func(string) (T, error)
	Format func(T) string
	// Choices are offered by shell completion.
	Choices []string
}

// Type implements pflag.Value.
func (v Value[T]) Type() string { return v.Kind }

func (v Value[T]) String() string { return v.Format(*v.Target) }

// Set implements pflag.Value.
func (v Value[T]) Set(text string) error {
	parsed, err := v.Parse(text)
	if err == nil {
		*v.Target = parsed
	}
	return err
}

// Completions lists what a shell may offer.
func (v Value[T]) Completions() []string { return v.Choices }

// OneOf takes one of some words.
func OneOf(target *string, kind string, choices ...string) Value[string] {
	parse := func(text string) (string, error) {
		if !slices.Contains(choices, text) {
			return "", errors.New("use " + units.OneOf(choices))
		}
		return text, nil
	}
	return Value[string]{target, kind, parse, func(text string) string { return text }, choices}
}

// Count takes a positive whole number.
func Count(target *int64) Value[int64] {
	format := func(n int64) string { return strconv.FormatInt(n, 10) }
	return Value[int64]{Target: target, Kind: "N", Parse: units.ParseCount, Format: format}
}

func size(target *int64) Value[int64] {
	return Value[int64]{Target: target, Kind: "SIZE", Parse: units.ParseSize, Format: units.Size}
}

func duration(target *time.Duration) Value[time.Duration] {
	format := func(d time.Duration) string {
		if d == 0 {
			return "" // Help then shows no default.
		}
		return units.Duration(d)
	}
	return Value[time.Duration]{Target: target, Kind: "TIME", Parse: units.ParseDuration, Format: format}
}

// latency leaves its target nil until it is set.
func latency(target **engine.Latency) Value[*engine.Latency] {
	parse := func(text string) (*engine.Latency, error) {
		parsed, err := engine.ParseLatency(text)
		return &parsed, err
	}
	format := func(l *engine.Latency) string {
		switch {
		case l == nil:
			return ""
		case l.Min == l.Max:
			return units.Duration(l.Min)
		}
		return units.Duration(l.Min) + ".." + units.Duration(l.Max)
	}
	return Value[*engine.Latency]{Target: target, Kind: "TIME[..TIME]", Parse: parse, Format: format}
}

// Host takes a value of --host.
func Host(target *hosts.Spec) Value[hosts.Spec] {
	return Value[hosts.Spec]{target, "NAME", hosts.Parse, hosts.Spec.String, hosts.Specs()}
}

// Seed takes a whole number that is not negative.
func Seed(target *uint64) Value[uint64] {
	parse := func(text string) (uint64, error) {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return 0, errors.New("give a whole number that is not negative, such as 42")
		}
		return n, nil
	}
	format := func(n uint64) string { return strconv.FormatUint(n, 10) }
	return Value[uint64]{Target: target, Kind: "N", Parse: parse, Format: format}
}

// token leaves it to the engine to say whether a schedule fits, which depends on the snippet.
func token(target *string) Value[string] {
	parse := func(text string) (string, error) {
		if text = strings.TrimSpace(text); text == "" {
			return "", errors.New("give a token from the output of explore")
		}
		return text, nil
	}
	return Value[string]{Target: target, Kind: "TOKEN", Parse: parse, Format: func(text string) string { return text }}
}

// ExplainFlagError rewords an error of pflag so that it states the fix.
func ExplainFlagError(err error, flags *pflag.FlagSet, command string) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		flag, fix := invalid.GetFlag(), invalid.Unwrap()
		if flag.Value.Type() == "bool" {
			fix = errors.New("this flag takes no value")
		}
		return fmt.Errorf("--%s=%s: %w", flag.Name, invalid.GetValue(), fix)
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		kind, _ := pflag.UnquoteUsage(missing.GetFlag())
		return fmt.Errorf("--%s needs a value, as in --%[1]s=%s; see %s --help", missing.GetFlag().Name, kind, command)
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name := unknown.GetSpecifiedName()
		problem := "there is no flag --" + name
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			problem = "there is no flag -" + name
			if name, _, _ = strings.Cut(letters, "="); len(name) > 1 {
				problem = "a long flag takes two hyphens"
			}
			if flags.Lookup("h"+name) != nil {
				name = "h" + name // In -host, pflag has taken the h for --help.
			}
		}
		if similar := similarFlags(name, flags); len(similar) > 0 {
			return fmt.Errorf("%s; did you mean %s?", problem, units.OneOf(similar))
		}
		return fmt.Errorf("%s; see %s --help", problem, command)
	}
	return fmt.Errorf("%w; see %s --help", err, command)
}

// similarFlags returns the flags that typed may be a slip for, by the rule that cobra applies to commands.
func similarFlags(typed string, flags *pflag.FlagSet) (similar []string) {
	if flags.Lookup(typed) != nil {
		return []string{"--" + typed}
	}
	typed = strings.ToLower(typed)
	flags.VisitAll(func(flag *pflag.Flag) {
		if strings.HasPrefix(flag.Name, typed) || isWithinEdits(2, typed, flag.Name) {
			similar = append(similar, "--"+flag.Name)
		}
	})
	return similar
}

// isWithinEdits reports whether so many insertions, deletions and changes of a byte turn a into b.
func isWithinEdits(edits int, a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= edits
	}
	return edits > 0 && (isWithinEdits(edits-1, a[1:], b) || isWithinEdits(edits-1, a, b[1:]) || isWithinEdits(edits-1, a[1:], b[1:]))
}
