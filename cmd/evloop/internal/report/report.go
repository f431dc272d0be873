// Package report writes the results of check in each of its formats.
package report

import (
	"bufio"
	"cmp"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/units"
)

// Formats lists the values of --format, the default first.
var Formats = []string{"text", "json", "junit", "github"}

// Reporter takes the results in order, and then their sum.
type Reporter interface {
	Add(check.Result) error
	End(check.Summary) error
}

// Options are what a reporter needs besides the results.
type Options struct {
	Out    io.Writer
	Screen render.Screen
	// Verbose also lists what passed and what was skipped. JSON and JUnit always do.
	Verbose bool
	// Workspace is the root of the repository in GitHub Actions, and JobSummary the file of its summary. Either may be empty.
	Workspace, JobSummary string
}

// New makes the reporter of one of Formats.
func New(format string, o Options) Reporter {
	switch format {
	case "json":
		return &jsonReport{out: o.Out}
	case "junit":
		return &junitReport{out: o.Out}
	case "github":
		return &githubReport{out: bufio.NewWriter(o.Out), options: o, shown: map[string]int{}}
	}
	return &textReport{out: bufio.NewWriter(o.Out), options: o}
}

// details returns the diff and the replay command of a result, safe for a terminal.
func details(r check.Result) (lines []string) {
	c := r.Counter
	if c == nil {
		return nil
	}
	lines = diff(c.Expected, c.Actual)
	for line := range strings.Lines(c.Fault) {
		lines = append(lines, render.Message(strings.TrimSuffix(line, "\n")))
	}
	if race := c.Outcome.Race; race != nil {
		entry := filepath.Base(r.File)
		// A fence runs under a name in brackets.
		if name := race.First.Place.File; strings.HasPrefix(name, "[") {
			entry = name
		}
		first, second := render.Race(race, entry)
		lines = append(lines, "First:  "+first+".", "Then:   "+second+".")
	}
	if choices := c.Outcome.Choices; len(choices) > 0 {
		lines = append(lines, "When:   "+render.Message(choices[len(choices)-1])+".")
	}
	return append(lines, "Replay: "+c.Replay)
}

// diff has no hunk headers, since its lines are not those of a file.
func diff(expected, actual []string) (lines []string) {
	const context, mostLines = 5, 60
	join := func(lines []string) string {
		var text strings.Builder
		for _, line := range lines {
			text.WriteString(render.Message(line) + "\n")
		}
		return text.String()
	}
	before := join(expected)
	unified, err := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, join(actual)), context)
	if err != nil || len(unified.Hunks) == 0 {
		return nil
	}
	marks := map[udiff.OpKind]string{udiff.Delete: "- ", udiff.Insert: "+ ", udiff.Equal: "  "}
	for _, hunk := range unified.Hunks {
		if hunk.FromLine > 1 {
			lines = append(lines, "  ⋮")
		}
		for _, line := range hunk.Lines {
			lines = append(lines, strings.TrimRight(marks[line.Kind]+line.Content, " \n"))
		}
	}
	if more := len(lines) - mostLines; more > 1 {
		lines = append(lines[:mostLines], "  ⋮ "+units.Plural(more, "more line"))
	}
	return append([]string{"--- the answer", "+++ what is printed"}, lines...)
}

func describe(s check.Summary) string {
	parts := []string{units.Grouped(int64(s.Passed)) + " passed"}
	if s.Warnings > 0 {
		parts[0] += " (" + units.Grouped(int64(s.Warnings)) + " with a warning)"
	}
	for _, count := range []struct {
		n    int
		word string
	}{{s.Updated, "updated"}, {s.Failed, "failed"}, {s.Incomplete, "incomplete"}, {s.Errors, "in error"}, {s.Skipped, "skipped"}} {
		if count.n > 0 {
			parts = append(parts, units.Grouped(int64(count.n))+" "+count.word)
		}
	}
	return strings.Join(parts, ", ") + "."
}

var reasons = map[check.Kind]string{
	check.NoAnswer: "without an answer", check.Fragment: "not runnable alone", check.Excluded: "marked to be skipped",
	check.Unclear: "with an answer that cannot be compared", check.Silent: "printing nothing where the answer is",
	check.Varies: "printing what varies", check.OtherHost: "for another host",
	check.Kind(check.Incomplete): "incomplete", check.Kind(check.Invalid): "in error",
}

// describeCoverage gives the commonest reason first. It is empty if there is no fence, and else ends its line.
func describeCoverage(c check.Coverage) string {
	if c.Total == 0 {
		return ""
	}
	line := "Checked " + units.Grouped(int64(c.Checked)) + " of " + units.Plural(c.Total, "fence")
	var parts []string
	for _, kind := range slices.SortedFunc(maps.Keys(c.Unchecked), func(a, b check.Kind) int {
		return cmp.Or(c.Unchecked[b]-c.Unchecked[a], cmp.Compare(a, b))
	}) {
		parts = append(parts, units.Grouped(int64(c.Unchecked[kind]))+" "+reasons[kind])
	}
	if parts != nil {
		line += ". The rest: " + strings.Join(parts, ", ")
	}
	return line + ".\n"
}

// quiet reports whether a result is listed only on request.
func quiet(r check.Result) bool {
	return r.Status == check.Skipped || r.Status == check.Passed && !r.Warns()
}

// message begins with the name of a test.
func message(r check.Result) string {
	if r.Test == "" || r.Message == "" {
		return render.Message(r.Test + r.Message)
	}
	return render.Message(r.Test + ": " + r.Message)
}

func label(r check.Result) string {
	if r.Warns() {
		return "warning"
	}
	return string(r.Status)
}
