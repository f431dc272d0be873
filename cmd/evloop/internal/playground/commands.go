package playground

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/viewer"
)

// backstops are lower than the command's, since someone is typing, perhaps on a phone.
var backstops = runner.Backstops{Wall: 5 * time.Second, MemoryBytes: 1 << 30}

// invocation is a command that has read its flags and its snippet.
type invocation struct {
	snippet input.Snippet
	request runner.Request
	shown   render.Options
	stdout  bytes.Buffer
}

func flagsOf(c *options.Command) *pflag.FlagSet {
	flags := pflag.NewFlagSet("playground", pflag.ContinueOnError)
	c.SetBackstops(backstops)
	c.Define(flags)
	return flags
}

func invoke(c *options.Command, flags *pflag.FlagSet, r Request) (*invocation, error) {
	if r.Host != "" {
		r.Flags = slices.Concat([]string{"--host=" + r.Host}, r.Flags)
	}
	flags.SetOutput(io.Discard)
	if err := flags.Parse(r.Flags); err != nil {
		return nil, options.ExplainFlagError(err, flags, "evloop "+r.Kind)
	}
	if err := options.SetTyped(flags, r.Typed); err != nil {
		return nil, fmt.Errorf("in the flags: %w", err)
	}
	i := &invocation{}
	var err error
	if i.snippet, err = input.File(r.File, c.MaxSource()); err != nil {
		return nil, err
	}
	if i.request, err = c.Request(i.snippet); err != nil {
		return nil, err
	}
	i.shown = c.RenderOptions(i.snippet, i.request)
	i.shown.Stdout = &i.stdout
	return i, nil
}

func (i *invocation) written(err error) (Reply, error) { return Reply{JSON: i.stdout.Bytes()}, err }

func run(ctx context.Context, ask oracle.Oracle, r Request) (Reply, error) {
	c := options.ForRun()
	i, err := invoke(c, flagsOf(c), r)
	if err != nil {
		return Reply{}, err
	}
	if r.AsJSON {
		renderer := render.JSON(i.shown)
		found, err := ask.Judge(ctx, i.request, renderer)
		if err != nil {
			return Reply{}, err
		}
		return i.written(renderer.Conclude(found.Verdict))
	}
	recorder := viewer.NewRecorder(i.shown)
	found, err := ask.Judge(ctx, i.request, recorder)
	if err != nil {
		return Reply{}, err
	}
	reply := Reply{Page: recorder.Page(found.Verdict)}
	if !found.Result.Status.IsAnswer() {
		reply.Problem = problemIn(found.Result.Cause, r.File)
	}
	return reply, nil
}

func explore(ctx context.Context, ask oracle.Oracle, r Request) (Reply, error) {
	c := options.ForExplore()
	i, err := invoke(c, flagsOf(c), r)
	if err != nil {
		return Reply{}, err
	}
	found, err := ask.Explore(ctx, i.request)
	if err != nil {
		return Reply{}, err
	}
	if r.AsJSON {
		return i.written(render.ExplorationJSON(i.shown, found))
	}
	page, err := viewer.OfOutcomes(ctx, i.shown, ask, i.request, found)
	return Reply{Page: page}, err
}

// compare takes the chosen host as the snippet's own, as if its comment had named it.
func compare(ctx context.Context, ask oracle.Oracle, r Request) (Reply, error) {
	c, own := options.ForCompare(), r.Host
	flags := flagsOf(c.Command)
	c.TakeSeveralHosts(flags)
	r.Host = ""
	i, err := invoke(c.Command, flags, r)
	if err == nil && own != "" {
		c.Host, err = hosts.Parse(own)
	}
	if err != nil {
		return Reply{}, err
	}
	compared, err := ask.Compare(ctx, i.request, i.snippet, c.Hosts(i.snippet))
	if err != nil {
		return Reply{}, err
	}
	if r.AsJSON {
		return i.written(render.ComparisonJSON(i.shown, compared))
	}
	page, err := viewer.OfHosts(ctx, i.shown, ask, i.request, compared.Trials)
	return Reply{Page: page}, err
}

func why(ctx context.Context, ask oracle.Oracle, r Request) (Reply, error) {
	if slices.Contains(r.Lines[:], "") {
		return Reply{}, errors.New("pick two lines")
	}
	c := options.ForWhy()
	i, err := invoke(c, flagsOf(c), r)
	if err != nil {
		return Reply{}, err
	}
	answer, err := ask.Why(ctx, i.request, r.Lines[0], r.Lines[1])
	if err != nil {
		return Reply{}, err
	}
	return i.written(render.WhyJSON(i.shown, answer))
}
