package main

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/job"
	"evloop/engine"
)

// takeSnippet makes a command take FILE, - or -e CODE, with completion for those and for its settings.
func takeSnippet(cmd *cobra.Command) {
	cmd.Flags().StringP("eval", "e", "", "run `CODE` in place of a file")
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
}

// loadSnippet reads the snippet of a command that called takeSnippet.
func loadSnippet(cmd *cobra.Command, args []string, maxBytes int64) (input.Snippet, error) {
	switch eval := cmd.Flags().Lookup("eval"); {
	case eval.Changed && len(args) > 0:
		return input.Snippet{}, fmt.Errorf("give -e CODE or %s, not both; put quotes around the whole code", args[0])
	case eval.Changed:
		return input.Stream(input.EvalName, strings.NewReader(eval.Value.String()), maxBytes)
	case len(args) == 0:
		return input.Snippet{}, fmt.Errorf("give a snippet: %[1]s FILE, %[1]s - for stdin, or %[1]s -e CODE", cmd.CommandPath())
	case len(args) > 1:
		return input.Snippet{}, fmt.Errorf("give one file, not %d; for helpers that it needs, use --prelude FILE", len(args))
	case args[0] == "-":
		return input.Stream(input.StdinName, cmd.InOrStdin(), maxBytes)
	case namesFence(args[0]):
		return loadFence(args[0])
	default:
		return input.File(args[0], maxBytes)
	}
}

// load reads a command's snippet and prepares its job. Bind defines the flags that its comment may set.
func (s *settings) load(cmd *cobra.Command, args []string, bind func(*pflag.FlagSet)) (input.Snippet, job.Run, error) {
	snippet, err := loadSnippet(cmd, args, s.limits.source)
	if err != nil {
		return snippet, job.Run{}, err
	}
	commentFlags := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	bind(commentFlags)
	run, err := s.prepare(snippet, commentFlags, cmd.Flags())
	return snippet, run, err
}

// prepare applies the snippet's comment to flags, to which s must be bound, and returns the job to run.
// Flags that commandLine has set keep their value.
func (s *settings) prepare(snippet input.Snippet, flags, commandLine *pflag.FlagSet) (job.Run, error) {
	comment, err := s.applyComment(snippet, flags, commandLine)
	if err != nil {
		return job.Run{}, err
	}
	root, err := input.RootOf(snippet, s.root)
	if err != nil {
		return job.Run{}, err
	}
	run := job.Run{Config: s.config(snippet, root), Backstops: s.limits.backstops}
	for _, name := range s.preludes {
		prelude, err := input.Script(name, s.limits.source)
		if err != nil {
			return job.Run{}, fmt.Errorf("--prelude: %w", err)
		}
		run.Config.Preludes = append(run.Config.Preludes, prelude.Source)
	}
	for _, named := range comment.preludes {
		var prelude input.Snippet
		name, err := root.Neighbour(snippet, named.name)
		if err == nil {
			prelude, err = input.Script(name, s.limits.source)
		}
		if err != nil {
			return job.Run{}, commentError(snippet, named.line, fmt.Errorf("--prelude: %w", err))
		}
		run.Config.Preludes = append(run.Config.Preludes, prelude.Source)
	}
	if err := s.page.load(&run.Config, snippet, root, s.limits.source); err != nil {
		return job.Run{}, err
	}
	origin := "--host"
	if comment.hostLine != 0 {
		origin = fmt.Sprintf("the comment on line %d", comment.hostLine)
	}
	run.Host, err = hosts.Choose(s.host, origin, snippet, s.page.neededBy())
	return run, err
}

// syntaxError is an engine.SyntaxError with the name by which the user can open its file.
type syntaxError struct {
	*engine.SyntaxError
	file string
}

// locate turns an engine.SyntaxError into a syntaxError, and leaves any other error alone.
func locate(err error, snippet input.Snippet) error {
	syntax, ok := errors.AsType[*engine.SyntaxError](err)
	if !ok {
		return err
	}
	if syntax.Place.File == path.Base(snippet.Path) {
		if snippet.Fence != nil {
			syntax.Place.Line += snippet.Fence.Line
		}
		return &syntaxError{syntax, snippet.File()}
	}
	return &syntaxError{syntax, input.Shortest(filepath.Join(snippet.Folder(), filepath.FromSlash(syntax.Place.File)))}
}
