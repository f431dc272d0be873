package expect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"evloop/engine"
)

// probeMark opens what a probe prints, and is no character of any script.
const probeMark = "\ufdd0"

// Probed returns a snippet's text, in which each statement that is said to throw reports whether it does. Every line
// keeps its number. An outermost statement that throws no longer ends the script, as if each were typed into a console.
func Probed(text string, notes []*Note) string {
	limit, makesErrors := len(text), strings.Contains(text, "Error(")
	for _, n := range slices.Backward(notes) {
		if !n.isProbed || n.whole.End > limit {
			continue
		}
		report, rethrow := fmt.Sprintf("console.log('%s%d '", probeMark, n.last), "throw e"
		if n.isOutermost {
			rethrow = ""
		}
		code := text[n.whole.Start:n.whole.End]
		if keyword := blockScoped().FindString(code); keyword != "" {
			code = "var " + code[len(keyword):] // The block must not hide it.
		}
		// A run is refused if it reads a message whose wording is not known.
		shown := "(e instanceof Error && !(e instanceof ReferenceError) ? e.name : String(e))"
		if strings.Contains(n.text, "Error: ") && makesErrors {
			shown = "String(e)"
		}
		code = fmt.Sprintf("{ try { %s; %s) } catch (e) { %s + %s); %s } }", code, report, report, shown, rethrow)
		text = text[:n.whole.Start] + code + text[n.whole.End:]
		limit = n.whole.Start
	}
	return text
}

var blockScoped = pattern(`^(?:let|const) `)

func isProbe(p engine.Print) bool { return strings.HasPrefix(p.Text, probeMark) }

// readProbe returns the last line of the statement, and what it threw or "".
func readProbe(p engine.Print) (line int, thrown string, ok bool) {
	if !isProbe(p) {
		return 0, "", false
	}
	number, thrown, _ := strings.Cut(strings.TrimPrefix(p.Text, probeMark), " ")
	line, err := strconv.Atoi(number)
	return line, strings.TrimSpace(thrown), err == nil
}

// WithoutProbes returns an outcome with only the snippet's own lines.
func WithoutProbes(outcome engine.Outcome) engine.Outcome {
	outcome.Output = slices.DeleteFunc(slices.Clone(outcome.Output), func(line string) bool { return strings.HasPrefix(line, probeMark) })
	return outcome
}
