package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

func newGuessCommand(child runner.Runner) *cobra.Command {
	return newSnippetCommand(child, options.ForGuess()).define(&cobra.Command{
		Use:   "guess FILE [ANSWER]",
		Short: "Grade an answer, and explain its first mistake",
		Long: `Say whether an answer is right, possible but not guaranteed, or wrong, and
explain its first mistake. ANSWER is the printed lines in order, with spaces,
commas or arrows between them. Without it, evloop shows the snippet and asks.

The exit code is 0 for a right answer, 1 for one that is wrong or only sometimes
right, 2 for bad usage or input, and 3 if the run or the search was cut short.`,
		Example: `  evloop guess quiz.js
  evloop guess quiz.js 1 3 2
  evloop guess quiz.js 'script start -> promise -> timeout'
  evloop guess README.md:12 --host=node-esm`,
	}, guess)
}

func guess(c *snippetCommand, args []string) error {
	files := min(len(args), c.files())
	if len(args) == 1 && files == 1 && args[0] == "-" {
		return errors.New("the snippet takes up stdin, so give the answer too, as in: evloop guess - '1 3 2'")
	}
	if err := c.load(args[:files]); err != nil {
		return err
	}
	// The search comes first, so that nobody ponders a snippet that cannot be graded.
	found, err := solve(c)
	lines := strings.Split(strings.Join(args[files:], " "), "\n")
	if err == nil && len(args) == files && found.Outcomes[0].Status.IsAnswer() {
		lines, err = prompt(c.cmd.InOrStdin(), c.snippet, found)
	}
	if err != nil {
		return err
	}

	ctx, stop := untilInterrupt(c.cmd.Context())
	defer stop()
	graded, err := c.ask.Guess(ctx, c.request, found, found.Answer(lines))
	switch {
	case err != nil:
	case c.Format == "json":
		err = render.GuessJSON(c.renderOptions(), graded)
	default:
		err = render.GuessText(c.renderOptions(), graded)
	}
	switch {
	case err != nil || graded.Grade == oracle.Right:
		return err
	case graded.Grade == oracle.Ungraded:
		return cutShort(ctx, graded.Reason)
	}
	return &exitError{code: exitMismatch}
}

// solve catches Ctrl-C only while it searches, since at the prompt that must end evloop.
func solve(c *snippetCommand) (oracle.Findings, error) {
	ctx, stop := untilInterrupt(c.cmd.Context())
	defer stop()
	ask, stopProgress := c.searching()
	defer stopProgress()
	found, err := ask.Solve(ctx, c.request, runner.Search)
	if ctx.Err() != nil {
		err = cutShort(ctx, "the search was interrupted")
	}
	return found, err
}

// prompt shows the snippet on stderr. At a terminal, the answer ends with an empty line or when it is long enough.
func prompt(in io.Reader, snippet input.Snippet, found oracle.Findings) (lines []string, err error) {
	text := expect.WithoutAnswers(expect.Source{Text: strings.ReplaceAll(snippet.Text, "\r\n", "\n"), Page: snippet.IsPage()})
	fmt.Fprint(color.Error, render.Question(text, found.Host.Spec, screenOf(os.Stderr)))
	if !isTerminal(os.Stdin) {
		piped, err := input.Stream("the answer", in, int64(engine.DefaultLimits().SourceBytes))
		if err != nil {
			return nil, err
		}
		lines = strings.Split(strings.TrimSpace(strings.ReplaceAll(piped.Text, "\r\n", "\n")), "\n")
	} else {
		for typed := bufio.NewScanner(in); len(lines) == 0 || !found.Answer(lines).Covers(&found.Outcomes[0]); {
			if fmt.Fprint(color.Error, "> "); !typed.Scan() || strings.TrimSpace(typed.Text()) == "" {
				break
			}
			lines = append(lines, typed.Text())
		}
	}
	fmt.Fprintln(color.Error)
	if strings.Join(lines, "") == "" {
		return nil, errors.New("no answer was given; to say that nothing is printed, give '' as the answer")
	}
	return lines, nil
}
