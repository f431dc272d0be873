package playground

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"unicode/utf16"

	"evloop/cmd/evloop/internal/options"
	"evloop/engine"
)

// Problem is what keeps a snippet from a full answer, with its place in the editor if it has one.
type Problem struct {
	Message  string `json:"message"`
	Hint     string `json:"hint,omitempty"`
	IsSyntax bool   `json:"isSyntax,omitempty"`
	File     string `json:"file,omitempty"`
	// Line and Column count from 1, and are 0 if unknown. Column is in UTF-16 units, as the editor counts.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}

func problemOf(err error) *Problem {
	if syntax, ok := errors.AsType[*engine.SyntaxError](err); ok {
		before := syntax.Text[:min(max(syntax.Column, 0), len(syntax.Text))]
		return &Problem{
			Message: syntax.Message, Hint: syntax.Hint, IsSyntax: true,
			File: syntax.Place.File, Line: syntax.Place.Line, Column: len(utf16.Encode([]rune(before))) + 1,
		}
	}
	if comment, ok := errors.AsType[*options.CommentError](err); ok {
		return &Problem{Message: "in the evloop comment: " + comment.Err.Error(), File: comment.File, Line: comment.Line}
	}
	return &Problem{Message: err.Error()}
}

var placeInCause = regexp.MustCompile(`\bline (\d+)(?: of ([\w.-]*\w))?`)

// problemIn finds the line that the cause of a refusal or a limit names.
func problemIn(cause, entry string) *Problem {
	problem := &Problem{Message: cause}
	if match := placeInCause.FindStringSubmatch(cause); match != nil {
		problem.File = cmp.Or(match[2], entry)
		problem.Line, _ = strconv.Atoi(match[1]) // The editor ignores a line that it does not have.
	}
	return problem
}
