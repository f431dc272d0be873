package main

import (
	"errors"

	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
)

func newWhyCommand(child runner.Runner) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why FILE A B",
		Short: "Explain why one line is printed before another",
		Long: `Explain why the line A is printed before the line B: the steps that lead to
each, the rule that decides between them, and whether B can come first.

A and B are each the text of a printed line, a part of just one line, or a line
number of the output. Write @3 for the third line where the snippet prints
numbers. Put -- before a text that starts with a hyphen. As for run, FILE may be
- or -e CODE.

The exit code is 0 for an answer, 2 for bad usage or input, and 3 when the run
or the search for the opposite order was cut short.`,
		Example: `  evloop why quiz.js tick timeout
  evloop why quiz.js 'async1 end' promise2 --host=node-cjs@10
  evloop why quiz.js @3 @4 --format=json`,
	}
	return newSnippetCommand(child, options.ForWhy()).define(cmd, why)
}

func why(c *snippetCommand, args []string) error {
	files := c.files()
	if len(args) != files+2 {
		return errors.New("give a snippet and two lines of its output, as in: evloop why quiz.js tick timeout; put quotes around a line with spaces")
	}
	if err := c.load(args[:files]); err != nil {
		return err
	}
	ctx, stop := untilInterrupt(c.cmd.Context())
	defer stop()
	ask, stopProgress := c.searching()
	answer, err := ask.Why(ctx, c.request, args[files], args[files+1])
	switch stopProgress(); {
	case errors.As(err, new(oracle.CutShort)):
		return cutShort(ctx, err.Error())
	case err != nil:
	case c.Format == "json":
		err = render.WhyJSON(c.renderOptions(), answer)
	default:
		err = render.WhyText(c.renderOptions(), answer)
	}
	if err != nil || answer.Shortfall == "" {
		return err
	}
	return cutShort(ctx, answer.Shortfall)
}
