package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/fatih/color"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/render"
)

type textReport struct {
	out     *bufio.Writer
	options Options
	// needsGap means that the last line written was not blank.
	needsGap bool
}

var colours = map[string]color.Attribute{
	"passed": color.FgGreen, "updated": color.FgGreen, "warning": color.FgYellow, "incomplete": color.FgYellow,
	"failed": color.FgRed, "error": color.FgRed, "skipped": color.Faint,
}

func (t *textReport) Add(r check.Result) error {
	if quiet(r) && !t.options.Verbose {
		return nil
	}
	fmt.Fprintln(t.out, headline(r, t.paint(colours[label(r)], label(r))))
	lines := details(r)
	for _, line := range lines {
		if strings.HasPrefix(line, "-") {
			line = t.paint(color.FgRed, line)
		} else if strings.HasPrefix(line, "+") {
			line = t.paint(color.FgGreen, line)
		}
		fmt.Fprintln(t.out, strings.TrimRight("    "+line, " "))
	}
	if t.needsGap = lines == nil; !t.needsGap {
		fmt.Fprintln(t.out)
	}
	return t.out.Flush()
}

// headline begins with "file:line:", which editors and terminals make a link of.
func headline(r check.Result, status string) string {
	line := fmt.Sprintf("%s:%d: %s", render.Message(r.File), r.Line, status)
	if r.Host != "" && r.Status != check.Skipped {
		line += " on " + r.Host
	}
	if text := message(r); text != "" {
		line += ": " + text
	}
	return line
}

func (t *textReport) End(s check.Summary) error {
	if t.needsGap {
		fmt.Fprintln(t.out)
	}
	fmt.Fprintln(t.out, describeCoverage(s.Fences)+t.paint(color.Bold, describe(s)))
	return t.out.Flush()
}

func (t *textReport) paint(attribute color.Attribute, text string) string {
	if !t.options.Screen.Color {
		return text
	}
	painter := color.New(attribute)
	painter.EnableColor()
	return painter.Sprint(text)
}
