package syntax

import (
	"errors"
	"sort"
	"strings"

	"evloop/engine/internal/lazy"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/syntax/skim"
)

// Takes is a comment such as "// evloop: takes 1ms..100ms".
type Takes struct {
	snippet.Latency
	Line int
}

// TakesError is a fault in such a comment.
type TakesError struct {
	Line int
	Fix  error
}

func (e *TakesError) Error() string { return "in the evloop: takes comment: " + e.Fix.Error() }

// takesComment also matches behind other words, as in "// the query // evloop: takes 5ms".
var takesComment = lazy.Regexp(`(?:^/\*|//)\s*evloop:\s*takes\b(.*?)(?:\*/)?$`)

// FindTakes returns the comment that holds for each line: its own, or else that of a later line which closes one of its
// parentheses, since a call counts as running on the line where it opens. An error is a *TakesError.
func (f *File) FindTakes() (map[int]Takes, error) {
	if !strings.Contains(f.Text, "evloop:") || !strings.Contains(f.Text, "takes") {
		return nil, nil
	}
	text := f.Text
	if rest, found := strings.CutPrefix(text, "#!"); found {
		text = "//" + rest
	}
	if IsJSX(f.Path) {
		text = f.skeletonOfJSX()
	}
	starts := lineStarts(text)
	lineOf := func(offset int) int { return sort.SearchInts(starts, offset+1) }
	outline, isWhole := skim.Outlined(text, isTypeScript(f.Path))
	if !isWhole {
		return nil, &TakesError{lineOf(strings.LastIndex(text, "evloop:")), errors.New("evloop cannot tell this file's comments from its code")}
	}
	byLine := map[int]Takes{}
	for _, comment := range outline.Comments {
		match, line := takesComment().FindStringSubmatchIndex(text[comment.Start:comment.End]), lineOf(comment.Start)
		followsCode := comment.CodeEnd > 0 && lineOf(comment.CodeEnd) == line
		if match == nil || !followsCode && match[0] > 0 { // The line has been commented out.
			continue
		}
		latency, err := snippet.ParseLatency(strings.TrimSpace(text[comment.Start+match[2] : comment.Start+match[3]]))
		if err == nil && !followsCode {
			err = errors.New("put it at the end of the line that sets the timer")
		}
		if err != nil {
			return nil, &TakesError{line, err}
		}
		byLine[line] = Takes{latency, line}
	}
	var open []int
	for _, offset := range outline.Parentheses {
		if text[offset] == '(' {
			open = append(open, lineOf(offset))
		} else if last := len(open) - 1; last >= 0 {
			if takes := byLine[lineOf(offset)]; takes.Line == lineOf(offset) && byLine[open[last]].Line == 0 {
				byLine[open[last]] = takes
			}
			open = open[:last]
		}
	}
	return byLine, nil
}
