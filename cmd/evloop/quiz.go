package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/quiz"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
)

type quizCommand struct {
	sitting quiz.Sitting
	count   int64
	format  string
	list    bool

	ask  oracle.Oracle
	show render.Options
}

func newQuizCommand() *cobra.Command {
	// The puzzles are evloop's own code, so they need no child process.
	c := &quizCommand{count: quiz.UsualCount, format: "text", ask: oracle.Oracle{Runner: runner.InProcess{}}}
	cmd := &cobra.Command{
		Use:   "quiz",
		Short: "Practise with fresh puzzles",
		Long: `Ask fresh puzzles, each of which turns on one rule and has only one possible
order. A wrong answer has its first mistake explained, and the rule that was
missed comes back in a new puzzle.

The exit code is 0 if no missed rule is left to practise, 1 if one is, and 2 for
bad usage.`,
		Example: `  evloop quiz
  evloop quiz --topic=promises,async --level=medium
  evloop quiz --rule=next-tick --count=3
  evloop quiz --list
  evloop quiz --seed=7 --format=json
  evloop quiz --seed=7 --format=source | evloop run -`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("quiz takes no argument; choose with --topic=%s, or ask about a file with evloop guess FILE", units.OneOf(quiz.TopicNames()))
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return c.run(cmd) },
	}
	flags, s := cmd.Flags(), &c.sitting
	flags.SortFlags = false
	flags.StringSliceVar(&s.Topics, "topic", nil, "ask about these `TOPICS`, with commas between (see --list)")
	flags.StringSliceVar(&s.Rules, "rule", nil, "ask about these `RULES`")
	level := options.Value[quiz.Level]{Target: &s.Level, Kind: "LEVEL", Parse: quiz.ParseLevel, Format: quiz.Level.String, Choices: quiz.Levels()}
	flags.Var(level, "level", units.OneOf(quiz.Levels())+" (default: follows your answers)")
	flags.Var(options.Host(&s.Host), "host", "such as node, node-esm@20 or browser (default: any)")
	flags.Var(options.Count(&c.count), "count", "how many puzzles, apart from returns")
	flags.Var(options.Seed(&s.Seed), "seed", "ask the same puzzles again (default: random)")
	flags.Var(options.OneOf(&c.format, "FORMAT", "text", "json", "source"), "format", "text, or json or source to print one puzzle")
	flags.BoolVar(&c.list, "list", false, "list the topics and their rules")
	completeFlagValues(cmd)
	cobra.CheckErr(errors.Join(
		cmd.RegisterFlagCompletionFunc("topic", completingWith(quiz.TopicNames)),
		cmd.RegisterFlagCompletionFunc("rule", completingWith(quiz.RuleNames)),
	))
	return cmd
}

// completingWith asks for the names only when a shell does, which spares every other command the building of the rules.
func completingWith(names func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
		for _, name := range names() {
			words = append(words, typed[:strings.LastIndex(typed, ",")+1]+name)
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
}

func (c *quizCommand) run(cmd *cobra.Command) error {
	c.show = render.Options{Stdout: color.Output, Screen: screenOf(os.Stdout)}
	c.sitting.Count = int(min(c.count, math.MaxInt32))
	if !cmd.Flags().Changed("seed") {
		c.sitting.Seed = quiz.FreshSeed()
	}
	switch {
	case c.list && c.format != "text":
		return errors.New("--list is only text; leave out --format")
	case c.list:
		return render.QuizRules(c.show)
	case c.format == "text":
		return c.converse(cmd.Context(), cmd.InOrStdin())
	case cmd.Flags().Changed("count") && c.count != 1:
		return fmt.Errorf("--format=%s prints one puzzle; for more, give other values of --seed", c.format)
	}
	q, err := c.sitting.Next(cmd.Context(), c.ask)
	if err != nil {
		return err
	}
	if c.format == "json" {
		return render.QuizJSON(c.show, q.Puzzle)
	}
	_, err = io.WriteString(c.show.Stdout, q.File())
	return err
}
