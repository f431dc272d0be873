package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/render"
	"evloop/engine"
)

type guessOptions struct {
	settings
	format string
	noFold bool
}

func (o *guessOptions) bind(flags *pflag.FlagSet) {
	flags.Var(oneOf(&o.format, "FORMAT", "text", "json"), "format", "text or json")
	flags.BoolVar(&o.noFold, "no-fold", o.noFold, "show every step of a long chain")
	o.bindSearch(flags)
	o.settings.bind(flags)
}

func newGuessCommand() *cobra.Command {
	options := guessOptions{settings: defaultSettings(), format: "text"}
	cmd := &cobra.Command{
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
		RunE: options.guess,
	}
	cmd.Flags().SortFlags = false
	options.bind(cmd.Flags())
	takeSnippet(cmd)
	completeFlagValues(cmd)
	return cmd
}

func (o *guessOptions) guess(cmd *cobra.Command, args []string) error {
	files := min(len(args), 1)
	if cmd.Flags().Changed("eval") {
		files = 0
	}
	if len(args) == 1 && files == 1 && args[0] == "-" {
		return errors.New("the snippet takes up stdin, so give the answer too, as in: evloop guess - '1 3 2'")
	}
	snippet, run, err := o.load(cmd, args[:files], o.bind)
	if err != nil {
		return err
	}

	// The search comes first, so that nobody ponders a snippet that cannot be graded.
	var worker job.Worker
	defer worker.Close()
	explore := job.Explore{Run: run, Search: o.search()}
	graded, err := searchForGuess(cmd.Context(), &worker, explore)
	if err != nil {
		return locate(err, snippet)
	}
	lines := strings.Split(strings.Join(args[files:], " "), "\n")
	if typical := &graded.Found.Outcomes[0]; len(args) == files && render.Answered(typical.Status) {
		if lines, err = ask(cmd.InOrStdin(), snippet, graded); err != nil {
			return err
		}
	}

	ctx, stop := untilInterrupt(cmd.Context())
	defer stop()
	if err := grade(ctx, &worker, explore, expect.Guess(lines), &graded); err != nil {
		return err
	}
	write := render.GuessText
	if o.format == "json" {
		write = render.GuessJSON
	}
	switch err := write(renderOptions(cmd, snippet, o.noFold), graded); {
	case err != nil || graded.Grade == render.Right:
		return err
	case graded.Grade == render.Ungraded:
		return cutShort(ctx, graded.Reason)
	}
	return &exitError{code: exitMismatch}
}

func searchForGuess(parent context.Context, worker *job.Worker, explore job.Explore) (graded render.Guess, err error) {
	ctx, stop := untilInterrupt(parent)
	defer stop()
	progress, stopProgress := showProgress()
	defer stopProgress()
	if graded.Host, graded.Found, err = worker.Explore(ctx, explore, job.Watch{Progress: progress}); ctx.Err() != nil {
		err = cutShort(ctx, "the search was interrupted")
	}
	return graded, err
}

// ask shows the snippet on stderr. At a terminal, the answer ends with an empty line or when it is long enough.
func ask(in io.Reader, snippet input.Snippet, graded render.Guess) (lines []string, err error) {
	text := expect.WithoutAnswers(expect.Source{Text: strings.ReplaceAll(snippet.Text, "\r\n", "\n"), Page: snippet.IsPage()})
	fmt.Fprint(color.Error, render.Question(text, graded.Host.Spec, screenOf(os.Stderr)))
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		piped, err := input.Stream("the answer", in, int64(engine.DefaultLimits().SourceBytes))
		if err != nil {
			return nil, err
		}
		lines = strings.Split(strings.TrimSpace(strings.ReplaceAll(piped.Text, "\r\n", "\n")), "\n")
	} else {
		for typed := bufio.NewScanner(in); len(lines) == 0 || !expect.Guess(lines).Covers(&graded.Found.Outcomes[0]); {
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

// grade treats timing as check does: the textbook's order and the typical one are both right.
func grade(ctx context.Context, worker *job.Worker, explore job.Explore, answer *expect.Answer, g *render.Guess) error {
	check.DoubtMadeUpLines(&g.Found)
	found, rules := g.Found, expect.Rules{Browser: g.Host.Spec.IsBrowser()}
	g.Answer = answer.Orders[0].Lines
	if typical := &found.Outcomes[0]; !render.Answered(typical.Status) {
		g.Grade, g.Reason = render.Ungraded, typical.Cause
		return nil
	}
	standing := check.GradeOf(answer, found, rules)
	g.Allowed, g.Denied, g.Typical = standing.Allowed, standing.Denied, standing.Typical
	usual := (standing.Typical || standing.Textbook) && found.Verdict.Certainty == engine.TimingDependent
	switch {
	case standing.Allowed != nil && found.Complete && (standing.Denied == nil || usual):
		g.Grade = render.Right
	case standing.Allowed != nil && standing.Denied != nil && !usual:
		g.Grade = render.Possible
	case !found.Complete:
		g.Grade, g.Reason = render.Ungraded, found.Reason
	default:
		g.Grade = render.Wrong
		if g.RightOn = check.RightOn(ctx, worker, explore, g.Host.Spec, answer, false); g.RightOn != nil {
			g.Elsewhere = check.OrderOf(g.RightOn[0])
		}
		return explainMistake(ctx, worker, explore.Run, answer, rules, g)
	}
	return nil
}

// explainMistake goes by the outcome that the answer follows furthest, so that it blames no order which is possible.
func explainMistake(ctx context.Context, worker *job.Worker, run job.Run, answer *expect.Answer, rules expect.Rules, g *render.Guess) error {
	for i := range g.Found.Outcomes {
		if mistake := answer.FirstMistake(&g.Found.Outcomes[i], rules); i == 0 || mistake.Right > g.Mistake.Right {
			g.Mistake, g.Denied = mistake, &g.Found.Outcomes[i]
		}
	}
	run.Config.Schedule = g.Denied.Schedule
	recorded, err := record(ctx, worker, run)
	if m := g.Mistake; err == nil && m.Printed && m.Index >= 0 && m.Index < len(recorded.Lines) {
		if explanation, ok := recorded.WhyNot(m.Index, m.Guessed); ok {
			g.Explanation = &explanation
		}
	}
	return err
}
