package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/perfetto"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/viewer"
)

var renderers = map[string]func(render.Options) render.Renderer{
	"trace": render.Trace, "plain": render.Plain, "json": render.JSON, "html": viewer.Renderer, "perfetto": perfetto.Renderer,
}

func newRunCommand(child runner.Runner) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run FILE | - | -e CODE",
		Short: "Show the typical order, step by step",
		Long: `Run a snippet and show each callback in the order in which it typically runs:
its phase, its queue, its line, the step that queued it, and what it prints.
A verdict follows: whether the order is fixed, or depends on timing or a race.

A comment such as "// evloop: --host=node-esm --until=3s" in the first ten
lines of a file sets flags for that file. The command line wins. One such as
"// evloop: takes 1ms..100ms" at the end of a line gives its timers that range.

The exit code is 0 for an answer (also when the snippet crashes), 2 for bad
usage or input, and 3 when an unmodelled API or a limit cuts the answer short.`,
		Example: `  evloop run quiz.js
  evloop run quiz.js --queues
  evloop run quiz.js --format=html -o quiz.html
  evloop run quiz.js --host=node-cjs@10 --format=plain
  evloop run clock.js --until=3s
  evloop run -e 'setTimeout(() => console.log(2)); console.log(1)'
  evloop run - --prelude sleep.js --format=json < fragment.js`,
	}
	return newSnippetCommand(child, options.ForRun()).define(cmd, run)
}

func run(c *snippetCommand, args []string) error {
	if err := c.load(args); err != nil {
		return err
	}
	shown, status := c.renderOptions(), newStatusLine()
	shown.Stdout, shown.Stderr = status.around(shown.Stdout), status.around(shown.Stderr)
	renderer := renderers[c.Format](shown)
	c.ask.Progress = func(p runner.Progress) {
		render.ShowStart(renderer, p.Steps == 0)
		status.show(describeProgress(&p))
	}
	answer := c.ask.Judge
	if c.Format == "plain" {
		answer = c.ask.Run // That format has no verdict.
	}

	ctx, stop := untilInterrupt(c.cmd.Context())
	defer stop()
	found, err := answer(ctx, c.request, renderer)
	if status.show(""); err == nil {
		err = renderer.Conclude(found.Verdict)
	}
	if err != nil || ctx.Err() == nil && found.Result.Status.IsAnswer() {
		return err
	}
	return cutShort(ctx, cmp.Or(found.Result.Cause, found.Verdict.Reason, "interrupted"))
}
