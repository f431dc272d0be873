package search

import (
	"slices"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/trace"
)

// A page's text is compared and audited as if it were printed last, in one write, behind a line that sets it apart.
const pageHeading = "\x01"

// text is all that tells a run's outcome from another's, but for the exit code.
func (r *Run) text() madeup.Text {
	if r.Result.Page == nil {
		return madeup.Text{Lines: r.Console.Lines, Writes: r.Console.Writes}
	}
	lines := slices.Concat(r.Console.Lines, []string{pageHeading}, r.Result.Page)
	return madeup.Text{Lines: lines, Writes: append(slices.Clip(r.Console.Writes), len(lines))}
}

// outputHash sums up the output and how the run ends, and outcomeHash the page too.
func (r *Run) outputHash() uint64 {
	hash := fingerprint.Mix(r.Console.Hash, uint64(r.Result.Exit))
	if r.Result.Status == trace.Listening {
		return fingerprint.MixText(hash, string(trace.Listening))
	}
	return hash
}

func (r *Run) outcomeHash() uint64 {
	hash := r.outputHash()
	for _, line := range r.Result.Page {
		hash = fingerprint.MixText(hash, line)
	}
	return hash
}

// attributedHash also tells runs apart by the lines that printed, if those are noted. A token does not, so that it replays without them.
func (r *Run) attributedHash() uint64 { return r.outcomeHash() ^ r.Console.CallersHash }

func (r *Run) withoutPage() *Run {
	same := *r
	same.Result.Page = nil
	return &same
}

// shown is the member's outcome, with the page's text taken out of its output again.
func (m *member) shown() *Outcome {
	o := m.Outcome
	if o.Page == nil {
		return &o
	}
	printed := len(o.Output) - 1 - len(o.Page)
	isOnPage := func(index int) bool { return index >= printed }
	o.Output, o.PageIsApproximate = o.Output[:printed], slices.ContainsFunc(o.Approximate, isOnPage)
	cut := func(marked []int, lines []string) ([]int, []string) {
		if marked = slices.DeleteFunc(slices.Clone(marked), isOnPage); len(marked) == 0 {
			return nil, nil
		}
		return marked, lines[:min(printed, len(lines))]
	}
	o.Approximate, o.Pattern = cut(o.Approximate, o.Pattern)
	o.ClockLines, o.Masked = cut(o.ClockLines, o.Masked)
	return &o
}
