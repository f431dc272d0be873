package options

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/input"
)

// applyComment sets the flags that the snippet's "evloop:" comment names and the command line does not.
func (s *Settings) applyComment(snippet input.Snippet, flags, commandLine *pflag.FlagSet) error {
	forRun := runFlagsBeside(flags)
	for _, directive := range snippet.Directives() {
		s.page.commentLine = directive.Line
		err := parseDirective(directive, flags, func(flag *pflag.Flag, text string) error {
			switch {
			case flag.Name == "root":
				return errors.New("a file cannot set --root; give it on the command line")
			case commandLine.Changed(flag.Name), isInputFlag(flag.Name) && slices.ContainsFunc(inputFlags, commandLine.Changed):
				return nil
			case flag.Name == "format" && flags.Set(flag.Name, text) != nil && forRun.Set(flag.Name, text) == nil:
				return nil
			case flag.Name == "prelude":
				s.commentPreludes = append(s.commentPreludes, namedFile{text, directive.Line})
				return nil
			case flag.Name == "host":
				s.hostOrigin = fmt.Sprintf("the comment on line %d", directive.Line)
			}
			before := s.limits
			if err := flags.Set(flag.Name, text); err != nil {
				return ExplainFlagError(err, flags, "evloop run")
			}
			// A file that lowers the budget of explore must still run, with the smaller one of a verdict.
			if s.limits.schedules <= Defaults().limits.schedules {
				s.limits.schedules = min(s.limits.schedules, before.schedules)
			}
			if s.limits.exceeds(before) {
				return fmt.Errorf("a file cannot raise a limit; give --%s=%s on the command line", flag.Name, text)
			}
			return nil
		})
		if err != nil {
			return commentError(snippet, directive.Line, err)
		}
	}
	return nil
}

// runFlagsBeside returns flags of run that set nothing, and adds those that another command lacks to its own.
// One comment then serves every command.
func runFlagsBeside(flags *pflag.FlagSet) *pflag.FlagSet {
	forRun := pflag.NewFlagSet("run", pflag.ContinueOnError)
	ForRun().bindShared(forRun)
	flags.AddFlagSet(forRun)
	return forRun
}

func parseDirective(directive input.Directive, flags *pflag.FlagSet, set func(*pflag.Flag, string) error) error {
	words, err := directive.Words()
	if err != nil {
		return err
	}
	flags.SetOutput(io.Discard)
	flags.Usage = func() {}
	var setErr error
	err = flags.ParseAll(joinInputWords(words), func(flag *pflag.Flag, text string) error {
		setErr = set(flag, text)
		return setErr
	})
	switch {
	case setErr != nil:
		return setErr
	case errors.Is(err, pflag.ErrHelp):
		return errors.New("write flags with two hyphens, as in --host=node-esm; --help works only on the command line")
	case err != nil:
		return ExplainFlagError(err, flags, "evloop run")
	case flags.NArg() > 0:
		return fmt.Errorf("%q is not a flag; write flags as in --host=node-esm, and quote a value with spaces", flags.Arg(0))
	}
	return nil
}

// SetTyped sets flags that are written as in a comment, but count as the command line's.
func SetTyped(commandLine *pflag.FlagSet, text string) error {
	runFlagsBeside(commandLine)
	return parseDirective(input.Directive{Text: text}, commandLine, func(flag *pflag.Flag, text string) error {
		if err := commandLine.Set(flag.Name, text); err != nil {
			return ExplainFlagError(err, commandLine, "evloop run")
		}
		return nil
	})
}

// CommentError is a fault in a snippet's comment, or in a file that it names.
type CommentError struct {
	File string
	Line int
	Err  error
}

func (e *CommentError) Error() string {
	return fmt.Sprintf("%s:%d: in the evloop comment: %v", e.File, e.Line, e.Err)
}

func (e *CommentError) Unwrap() error { return e.Err }

func commentError(snippet input.Snippet, line int, err error) error {
	return &CommentError{snippet.File(), line, err}
}
