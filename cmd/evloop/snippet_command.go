package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
)

// snippetCommand is what the commands that take one snippet share: run, explore, why, compare and guess.
type snippetCommand struct {
	*options.Command
	output destination

	ask oracle.Oracle
	cmd *cobra.Command
	// snippet and request are set by load.
	snippet input.Snippet
	request runner.Request
}

func newSnippetCommand(child runner.Runner, flags *options.Command) *snippetCommand {
	return &snippetCommand{Command: flags, output: destination{name: "-"}, ask: oracle.Oracle{Runner: child}}
}

// define makes cmd take FILE, - or -e CODE, and adds the flags to any that it has.
func (c *snippetCommand) define(cmd *cobra.Command, answer func(c *snippetCommand, args []string) error) *cobra.Command {
	c.cmd = cmd
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		err := answer(c, args)
		return c.output.close(c.snippet.Locate(err))
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	if c.Define(flags); c.MakesPage() {
		c.output.bind(flags)
	}
	flags.StringP("eval", "e", "", "run `CODE` in place of a file")
	var extensions []string
	for _, extension := range input.Extensions {
		extensions = append(extensions, extension[1:])
	}
	cmd.ValidArgsFunction = cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
	cobra.CheckErr(errors.Join(
		cmd.RegisterFlagCompletionFunc("eval", cobra.NoFileCompletions),
		cmd.MarkFlagFilename("prelude", extensions...),
		cmd.MarkFlagFilename("html", "html", "htm"),
		cmd.MarkFlagDirname("root"),
	))
	completeFlagValues(cmd)
	return cmd
}

// completeFlagValues offers each value's choices to the shell, in place of file names.
func completeFlagValues(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if v, ok := flag.Value.(interface{ Completions() []string }); ok {
			complete := cobra.FixedCompletions(v.Completions(), cobra.ShellCompDirectiveNoFileComp)
			cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag.Name, complete))
		}
	})
}

// files is how many of the arguments name the snippet.
func (c *snippetCommand) files() int {
	if c.cmd.Flags().Changed("eval") {
		return 0
	}
	return 1
}

// load reads the snippet, applies its comment, and makes the request.
func (c *snippetCommand) load(args []string) (err error) {
	if c.snippet, err = c.read(args); err != nil {
		return err
	}
	if c.request, err = c.Request(c.snippet); err != nil {
		return err
	}
	return c.output.check(c.request.Config)
}

func (c *snippetCommand) read(args []string) (input.Snippet, error) {
	switch eval := c.cmd.Flags().Lookup("eval"); {
	case eval.Changed && len(args) > 0:
		return input.Snippet{}, fmt.Errorf("give -e CODE or %s, not both; put quotes around the whole code", args[0])
	case eval.Changed:
		return c.readPasted(input.EvalName, strings.NewReader(eval.Value.String()))
	case len(args) == 0:
		return input.Snippet{}, fmt.Errorf("give a snippet: %[1]s FILE, %[1]s - for stdin, or %[1]s -e CODE", c.cmd.CommandPath())
	case len(args) > 1:
		return input.Snippet{}, fmt.Errorf("give one file, not %d; for helpers that it needs, use --prelude FILE", len(args))
	case args[0] == "-":
		return c.readPasted(input.StdinName, c.cmd.InOrStdin())
	case document.NamesFence(args[0]):
		fence, err := document.LoadFence(args[0])
		if err != nil {
			return input.Snippet{}, err
		}
		return fence.Snippet, nil
	default:
		return input.File(args[0], c.MaxSource())
	}
}

func (c *snippetCommand) readPasted(name string, from io.Reader) (input.Snippet, error) {
	snippet, err := input.Stream(name, from, c.MaxSource())
	if err != nil {
		return snippet, err
	}
	return document.Unfence(snippet)
}

// searching returns an oracle whose progress shows on a terminal, from a second on and until stop.
func (c *snippetCommand) searching() (ask oracle.Oracle, stop func()) {
	var latest atomic.Pointer[runner.Progress]
	ask = oracle.Oracle{Runner: c.ask.Runner, Progress: func(p runner.Progress) { latest.Store(&p) }}
	return ask, newStatusLine().follow(time.Second, func() string { return describeProgress(latest.Load()) })
}

func (c *snippetCommand) renderOptions() render.Options {
	o := c.RenderOptions(c.snippet, c.request)
	o.Stdout, o.Stderr, o.Screen = color.Output, color.Error, screenOf(os.Stdout)
	o.StdoutIsTerminal, o.StderrIsTerminal = isTerminal(os.Stdout), isTerminal(os.Stderr)
	if !c.output.isStdout() {
		o.Stdout, o.StdoutIsTerminal, o.Screen = &c.output, false, screenOf(nil)
	}
	return o
}
