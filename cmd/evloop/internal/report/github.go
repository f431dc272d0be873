package report

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/render"
)

// githubReport writes workflow commands, which GitHub Actions shows beside the lines of a pull request.
type githubReport struct {
	out     *bufio.Writer
	options Options
	// shown counts the annotations of each level, and hidden has those that GitHub will leave out.
	shown  map[string]int
	hidden []check.Result
}

// What GitHub's runner keeps: annotations of one level in a step, UTF-16 units of a message, and bytes of a step's summary.
const (
	mostAnnotations = 10
	longestMessage  = 4096
	longestSummary  = 1 << 20
)

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Add writes nothing but commands, so that no text of a snippet can be taken for one.
func (g *githubReport) Add(r check.Result) error {
	level := "error"
	switch {
	case quiet(r) && (!g.options.Verbose || r.Status == check.Passed):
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
	if g.shown[level]++; g.shown[level] > mostAnnotations && level != "notice" {
		g.hidden = append(g.hidden, r)
	}
	fmt.Fprintf(g.out, "::%s file=%s,line=%d,title=%s::%s\n", level,
		escapeProperty.Replace(g.pathOf(r.File)), r.Line, escapeProperty.Replace(title), escapeMessage.Replace(annotation(r)))
	return g.out.Flush()
}

// pathOf goes from the root of the repository, since the runner knows nothing of a step's working-directory.
func (g *githubReport) pathOf(file string) string {
	root, rootErr := input.RealPath(g.options.Workspace)
	folder, folderErr := input.RealPath(filepath.Dir(file))
	if g.options.Workspace != "" && rootErr == nil && folderErr == nil {
		if relative, err := filepath.Rel(root, filepath.Join(folder, filepath.Base(file))); err == nil && filepath.IsLocal(relative) {
			file = relative
		}
	}
	return render.Message(filepath.ToSlash(filepath.Clean(file)))
}

// annotation shortens the middle of a message that is too long, so that its last line, the replay command, is kept.
func annotation(r check.Result) string {
	lines := append([]string{message(r)}, details(r)...)
	whole, last := strings.Join(lines, "\n"), "\n  ⋮\n"+lines[len(lines)-1]
	length := func(text string) int { return len(utf16.Encode([]rune(text))) }
	room := longestMessage - length(last)
	if length(whole) <= longestMessage || len(lines) == 1 || room < 0 {
		return whole
	}
	for at, r := range whole {
		if room -= utf16.RuneLen(r); room < 0 {
			return whole[:at] + last
		}
	}
	return whole
}

func (g *githubReport) End(s check.Summary) error {
	fmt.Fprintln(g.out, describeCoverage(s.Fences)+describe(s))
	if err := g.out.Flush(); err != nil || g.hidden == nil || g.options.JobSummary == "" {
		return err
	}
	file, err := os.OpenFile(g.options.JobSummary, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return fmt.Errorf("cannot write the job's summary: %w", err)
	}
	_, err = file.WriteString(g.summary(s))
	return errors.Join(err, file.Close())
}

// summary indents each result as code, so that no text of a snippet is taken for Markdown.
func (g *githubReport) summary(s check.Summary) string {
	var text strings.Builder
	fmt.Fprintf(&text, "\n### evloop\n\n%s%s\n\nGitHub shows ten errors and ten warnings of a step. These are the others.\n\n", describeCoverage(s.Fences), describe(s))
	for i, r := range g.hidden {
		r.File = g.pathOf(r.File)
		entry := "    " + strings.Join(append([]string{headline(r, label(r))}, details(r)...), "\n        ") + "\n\n"
		// Other commands of the step may have their own to add.
		if text.Len()+len(entry) > longestSummary/2 {
			fmt.Fprintf(&text, "The log has %d more.\n", len(g.hidden)-i)
			break
		}
		text.WriteString(entry)
	}
	return text.String()
}
