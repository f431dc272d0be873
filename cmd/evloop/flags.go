package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// value is a flag whose parse errors state the fix.
type value[T any] struct {
	target *T
	kind   string
	parse  func(string) (T, error)
	format func(T) string
	// choices are offered by shell completion.
	choices []string
}

func (v value[T]) Type() string   { return v.kind }
func (v value[T]) String() string { return v.format(*v.target) }

func (v value[T]) Set(text string) error {
	parsed, err := v.parse(text)
	if err == nil {
		*v.target = parsed
	}
	return err
}

func (v value[T]) completions() []string { return v.choices }

func oneOf(target *string, kind string, choices ...string) value[string] {
	parse := func(text string) (string, error) {
		if !slices.Contains(choices, text) {
			return "", errors.New("use " + units.OneOf(choices))
		}
		return text, nil
	}
	return value[string]{target, kind, parse, func(text string) string { return text }, choices}
}

func count(target *int64) value[int64] {
	format := func(n int64) string { return strconv.FormatInt(n, 10) }
	return value[int64]{target: target, kind: "N", parse: units.ParseCount, format: format}
}

func size(target *int64) value[int64] {
	return value[int64]{target: target, kind: "SIZE", parse: units.ParseSize, format: units.Size}
}

func duration(target *time.Duration) value[time.Duration] {
	format := func(d time.Duration) string {
		if d == 0 {
			return "" // Help then shows no default.
		}
		return units.Duration(d)
	}
	return value[time.Duration]{target: target, kind: "TIME", parse: units.ParseDuration, format: format}
}

// latency leaves its target nil until it is set.
func latency(target **engine.Latency) value[*engine.Latency] {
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
	return value[*engine.Latency]{target: target, kind: "TIME[..TIME]", parse: parse, format: format}
}

func seed(target *uint64) value[uint64] {
	parse := func(text string) (uint64, error) {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return 0, errors.New("give a whole number that is not negative, such as 42")
		}
		return n, nil
	}
	format := func(n uint64) string { return strconv.FormatUint(n, 10) }
	return value[uint64]{target: target, kind: "N", parse: parse, format: format}
}

// token leaves it to the engine to say whether a schedule fits, which depends on the snippet.
func token(target *string) value[string] {
	parse := func(text string) (string, error) {
		if text = strings.TrimSpace(text); text == "" {
			return "", errors.New("give a token from the output of explore")
		}
		return text, nil
	}
	return value[string]{target: target, kind: "TOKEN", parse: parse, format: func(text string) string { return text }}
}

// completeFlagValues offers each value's choices to the shell, in place of file names.
func completeFlagValues(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if v, ok := flag.Value.(interface{ completions() []string }); ok {
			complete := cobra.FixedCompletions(v.completions(), cobra.ShellCompDirectiveNoFileComp)
			cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag.Name, complete))
		}
	})
}

// explainFlagError rewords an error of pflag so that it states the fix.
func explainFlagError(err error, flags *pflag.FlagSet, command string) error {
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
func similarFlags(typed string, flags *pflag.FlagSet) []string {
	if flags.Lookup(typed) != nil {
		return []string{"--" + typed}
	}
	parent := &cobra.Command{SuggestionsMinimumDistance: 2}
	flags.VisitAll(func(flag *pflag.Flag) {
		parent.AddCommand(&cobra.Command{Use: "--" + flag.Name, Run: func(*cobra.Command, []string) {}})
	})
	return parent.SuggestionsFor("--" + typed)
}
