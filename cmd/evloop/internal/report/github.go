package report

import (
	"bufio"
	"fmt"
	"path/filepath"
	"strings"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/render"
)

// githubReport writes workflow commands, which GitHub Actions shows beside the lines of a pull request.
type githubReport struct {
	out     *bufio.Writer
	verbose bool
}

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Add writes nothing but commands, so that no text of a snippet can be taken for one.
func (g *githubReport) Add(r check.Result) error {
	level := "error"
	switch {
	case quiet(r) && (!g.verbose || r.Status == check.Passed):
		return nil
	case r.Warns():
		level = "warning"
	case r.Status == check.Skipped || r.Status == check.Updated:
		level = "notice"
	}
	title := "evloop: " + label(r)
	if r.Host != "" {
		title += " on " + r.Host
	}
	message := strings.Join(append([]string{message(r)}, details(r)...), "\n")
	fmt.Fprintf(g.out, "::%s file=%s,line=%d,title=%s::%s\n", level,
		escapeProperty.Replace(render.Message(filepath.ToSlash(filepath.Clean(r.File)))), r.Line, escapeProperty.Replace(title), escapeMessage.Replace(message))
	return g.out.Flush()
}

func (g *githubReport) End(s check.Summary) error {
	fmt.Fprintln(g.out, describe(s))
	return g.out.Flush()
}
