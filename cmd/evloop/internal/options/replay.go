package options

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
)

// repeatedFlags are those without which a run may go otherwise. A token holds the timing.
var repeatedFlags = []string{
	"until", "seed", "cpus", "vary", "test", "tests-up-to", "gap", "development", "prelude", "root", "max-steps", "max-iterations", "max-output", "max-lines", "max-source",
	"max-files", "max-agents", "max-memory", "timeout",
}

// CommandFor returns a function that writes, for a POSIX shell, another command on the snippet and flags of a command line.
func CommandFor(commandLine *pflag.FlagSet, snippet input.Snippet) func(name string, host hosts.Spec) string {
	source := "-"
	switch eval := commandLine.Lookup("eval"); {
	case eval != nil && eval.Changed:
		source = "-e " + ShellWord(eval.Value.String())
	case !snippet.OnDisk && !namesFence(snippet.Name):
	case strings.HasPrefix(snippet.Name, "-"):
		source = ShellWord("./" + snippet.Name)
	default:
		source = ShellWord(snippet.Name)
	}
	var flags strings.Builder
	commandLine.Visit(func(flag *pflag.Flag) {
		if !slices.Contains(repeatedFlags, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			flags.WriteString(" --" + flag.Name + "=" + ShellWord(value))
		}
	})
	flags.WriteString(typedPageFlags(commandLine))
	// The npm package's launcher says how its user starts evloop.
	program := cmp.Or(os.Getenv("EVLOOP_COMMAND"), "evloop")
	return func(name string, host hosts.Spec) string {
		return fmt.Sprintf("%s %s %s --host=%s%s", program, name, source, host, &flags)
	}
}

// ShellWord quotes text as one word. What a terminal would not show as it is goes into $'...' as escapes.
func ShellWord(text string) string {
	special := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit) && !strings.ContainsRune("@%+:,./_-", r)
	}
	unprintable := func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }
	switch {
	case text != "" && !strings.ContainsFunc(text, special):
		return text
	case strings.ContainsFunc(text, unprintable):
	case strings.Contains(text, "'") && !strings.ContainsAny(text, "\"$`\\!"):
		return `"` + text + `"`
	default:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n':
			escaped.WriteString(`\n`)
		case r == '\'' || r == '\\':
			escaped.WriteString(`\` + string(r))
		case unprintable(r):
			for _, b := range []byte(text[:size]) {
				fmt.Fprintf(&escaped, `\%03o`, b)
			}
		default:
			escaped.WriteRune(r)
		}
		text = text[size:]
	}
	return "$'" + escaped.String() + "'"
}
