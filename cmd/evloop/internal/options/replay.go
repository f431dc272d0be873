package options

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
)

// repeatedFlags are those without which a run may go otherwise. A token holds the timing.
var repeatedFlags = []string{
	"until", "seed", "cpus", "vary", "test", "tests-up-to", "gap", "development", "prelude", "root", "max-steps", "max-iterations", "max-output", "max-lines", "max-source",
	"max-files", "max-agents", "max-memory", "timeout",
}

// CommandFor returns a function that writes, for the user's shell, another command on the snippet and flags of a command line.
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
