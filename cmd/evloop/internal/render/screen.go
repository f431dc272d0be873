package render

import (
	"strings"

	"github.com/fatih/color"
)

// Screen says how text may look.
type Screen struct {
	Width int
	Color bool
}

// style is a list of attributes; the empty one leaves text alone.
type style []color.Attribute

var (
	dim     = style{color.Faint}
	bold    = style{color.Bold}
	success = style{color.FgGreen, color.Bold}
	warning = style{color.FgYellow, color.Bold}
	failure = style{color.FgRed, color.Bold}
	red     = style{color.FgRed}
)

func queueStyle(queue string) style {
	switch queue {
	case "script":
		return nil
	case "nextTick":
		return style{color.FgMagenta}
	case "microtask":
		return style{color.FgCyan}
	case "timer":
		return style{color.FgYellow}
	case "immediate":
		return style{color.FgGreen}
	default:
		return style{color.FgHiBlue}
	}
}

func (s Screen) paint(attributes style, text string) string {
	if !s.Color || len(attributes) == 0 || text == "" {
		return text
	}
	painter := color.New(attributes...)
	painter.EnableColor()
	return painter.Sprint(text)
}

// width is at least what the columns of a trace need.
func (s Screen) width() int {
	const narrowest = 60
	return max(s.Width, narrowest)
}

// Paragraph wraps text after a prefix, and indents the later rows as far.
func (s Screen) Paragraph(prefix, text string) string {
	indent := widthOf(prefix)
	return prefix + strings.Join(wrap(Message(text), s.width()-indent), "\n"+spaces(indent))
}
