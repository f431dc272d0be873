package check

import (
	"slices"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// continueEarlier searches again with the earlier fences that declare what the snippet lacks, as long as that helps.
func (e *examination) continueEarlier() {
	const mostRounds = 6
	if e.snippet.Previous == nil || e.claim.Options != nil || e.Strict && e.claim.Confidence >= expect.Headed {
		return
	}
	own, next := e.request.Config.Preludes, *e
	for range mostRounds {
		name := next.missingIn(next.printed())
		if name == "" {
			break
		}
		before := len(next.earlier)
		next.earlier = slices.Concat(next.earlier, e.snippet.Continued(name))
		slices.SortFunc(next.earlier, func(a, b *document.Snippet) int { return a.Line - b.Line })
		if next.earlier = slices.Compact(next.earlier); len(next.earlier) == before {
			return
		}
		next.request.Config.Preludes = slices.Clip(own)
		for _, s := range next.earlier {
			next.request.Config.Preludes = append(next.request.Config.Preludes, s.AsPrelude())
		}
		if next.search() != nil {
			return
		}
	}
	if next.earlier != nil && next.dropEarlierOutput() {
		*e = next
	}
}

// dropEarlierOutput reports whether the earlier fences run by themselves, and what they print can be told from the rest.
func (e *examination) dropEarlierOutput() bool {
	alone := e.request
	alone.Host, alone.Config.Attributes = hosts.Request{Spec: e.found.Host.Spec}, true
	alone.Config.Entry.Text = ""
	found, err := e.ask.Solve(e.ctx, alone, runner.TypicalOutcome)
	if err != nil || found.Outcomes[0].Status != engine.Finished {
		return false
	}
	if _, thrown := expect.ValuesOf(&found.Outcomes[0]); thrown != "" || e.claim.IsBeside(e.rules) {
		return thrown == ""
	}
	theirs := found.Outcomes[0].Output
	for i := range e.found.Outcomes {
		o := &e.found.Outcomes[i]
		if len(theirs) > 0 && (o.Approximate != nil || len(o.Output) < len(theirs) || !slices.Equal(o.Output[:len(theirs)], theirs)) {
			return false
		}
		o.Output = o.Output[len(theirs):]
	}
	return true
}

// allowForHost turns failed values into warnings if they all hold in a browser or in strict mode. A tutorial says once
// that its code runs so, and not in each fence. An order that holds only on another host still fails.
func (e *examination) allowForHost(results []Result) {
	isValue := func(c document.Claim) bool { return c.Options != nil || c.IsBeside(e.rules) && !c.Note.IsOrder() }
	var failed []int
	for i, result := range results {
		if result.Status == Failed && result.Kind == Wrong && isValue(e.claims[i]) && e.found.Outcomes != nil {
			failed = append(failed, i)
		}
	}
	if failed == nil || e.Strict || e.snippet.Fence == nil || e.request.Host.Spec != (hosts.Spec{}) {
		return
	}
	sorted := func(o *engine.Outcome) []string {
		values, _ := expect.ValuesOf(o)
		return slices.Sorted(slices.Values(values))
	}
	for _, spec := range e.found.Host.Spec.Dialects() {
		request := e.request
		request.Host = hosts.Request{Spec: spec}
		found, err := e.ask.Solve(e.ctx, request, runner.QuietSearch)
		if err != nil || !found.Complete || slices.Equal(sorted(&found.Outcomes[0]), sorted(&e.found.Outcomes[0])) {
			continue
		}
		holds := func(c document.Claim) bool {
			return c.FitTo(found.Exploration, e.rules).Denied == nil && (c.Note == nil || c.Note.ObstacleIn(&found.Outcomes[0]) == expect.None)
		}
		isRefuted := func(i int) bool {
			return (results[i].Status == Passed || slices.Contains(failed, i)) && !holds(e.claims[i])
		}
		refuted := false
		for i := range results {
			refuted = refuted || isRefuted(i)
		}
		if refuted {
			continue
		}
		for _, i := range failed {
			r := &results[i]
			*r = r.with(Passed, OtherHost, "the answer holds only with --host="+spec.String())
			r.RightOn, r.Counter, r.correction = []string{spec.String()}, nil, nil
		}
		return
	}
}
