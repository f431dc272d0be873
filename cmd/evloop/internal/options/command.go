package options

import (
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
)

// Command holds the flags of a command that takes one snippet.
type Command struct {
	Settings
	Format string

	// formats lists the values of --format, the default first.
	formats                   []string
	noFold, queues, internals bool
	schedule                  string
	// scheduleUsage is empty for a command without --schedule.
	noFoldUsage, scheduleUsage string
	commandLine                *pflag.FlagSet
}

// verdictSchedules is the budget of the search for a verdict, which must not keep an answer waiting.
const verdictSchedules = 200

func newCommand(noFoldUsage string, formats ...string) *Command {
	return &Command{Settings: Defaults(), Format: formats[0], formats: formats, noFoldUsage: noFoldUsage}
}

// ForRun returns the defaults of evloop run.
func ForRun() *Command {
	c := newCommand("show every step and line of a long repetition", "trace", "plain", "json", "html", "perfetto")
	c.limits.schedules, c.scheduleUsage = verdictSchedules, "replay an order that explore found"
	return c
}

// ForExplore returns the defaults of evloop explore.
func ForExplore() *Command {
	return newCommand("show every order and every line", "text", "json", "html")
}

// ForWhy returns the defaults of evloop why.
func ForWhy() *Command {
	c := ForGuess()
	c.scheduleUsage = "explain an order that explore found"
	return c
}

// ForGuess returns the defaults of evloop guess.
func ForGuess() *Command { return newCommand("show every step of a long chain", "text", "json") }

// MakesPage reports whether the command has --format=html.
func (c *Command) MakesPage() bool { return slices.Contains(c.formats, "html") }

// Define adds the flags to a command line, which must be parsed before Request is called.
func (c *Command) Define(commandLine *pflag.FlagSet) {
	c.commandLine = commandLine
	if c.scheduleUsage != "" {
		commandLine.Var(token(&c.schedule), "schedule", c.scheduleUsage)
	}
	c.bindShared(commandLine)
}

// bindShared defines the flags that a snippet's comment may set too.
func (c *Command) bindShared(flags *pflag.FlagSet) {
	usage, showsSteps := units.OneOf(c.formats), c.formats[0] == "trace"
	if showsSteps {
		usage = strings.Join(c.formats, ", ")
	}
	if flags.Var(OneOf(&c.Format, "FORMAT", c.formats...), "format", usage); showsSteps {
		flags.BoolVar(&c.queues, "queues", c.queues, "show what waits in each queue after each step")
	}
	if c.MakesPage() {
		flags.BoolVar(&c.internals, "internals", c.internals, "show the steps inside packages and built-ins")
	}
	flags.BoolVar(&c.noFold, "no-fold", c.noFold, c.noFoldUsage)
	c.Bind(flags)
}

// Request applies the snippet's comment, and reads the files that the flags name.
func (c *Command) Request(snippet input.Snippet) (runner.Request, error) {
	commentFlags := pflag.NewFlagSet("comment", pflag.ContinueOnError)
	c.bindShared(commentFlags)
	request, err := c.prepare(snippet, commentFlags, c.commandLine)
	request.Config.Schedule = c.schedule
	return request, err
}

// RenderOptions leaves it to the caller to say where the answer goes.
func (c *Command) RenderOptions(snippet input.Snippet, request runner.Request) render.Options {
	return render.Options{
		Command: CommandFor(c.commandLine, snippet), Name: snippet.Name, Entry: path.Base(snippet.Path), Config: request.Config,
		Queues: c.queues, NoFold: c.noFold, Internals: c.internals,
	}
}
