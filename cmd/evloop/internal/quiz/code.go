package quiz

import (
	"slices"
	"strings"
)

// Code is put together as text, laid out as a formatter would. A statement is a string of one line or several.

// label stands for the next letter. Letters are given out last, from the top down, so they say nothing about the order.
const (
	labelMark = "§"
	label     = "'" + labelMark + "'"
	logLabel  = "console.log(" + label + ");"
)

func indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }

func block(body []string) string { return "{\n" + indent(strings.Join(body, "\n")) + "\n}" }

// arrow leaves out the braces around a lone console.log.
func arrow(parameters string, body []string) string {
	if len(body) == 1 && strings.HasPrefix(body[0], "console.log(") {
		return "(" + parameters + ") => " + strings.TrimSuffix(body[0], ";")
	}
	return "(" + parameters + ") => " + block(body)
}

// call is the statement that hands a callback to a function.
func call(function string, body []string) string { return function + "(" + arrow("", body) + ");" }

// link is a call such as .then(...), for chain.
func link(method string, body []string) string { return "." + method + "(" + arrow("", body) + ")" }

func chain(head string, links ...string) string {
	if len(links) == 1 && !strings.HasPrefix(head, "Promise.all") || strings.Contains(head, "\n") {
		return head + strings.Join(links, "") + ";"
	}
	return head + "\n" + indent(strings.Join(links, "\n")) + ";"
}

func tryCatch(body, handler []string) string {
	return "try " + block(body) + " catch " + block(handler)
}

func list(statements ...string) []string { return statements }

// layOut sets a statement of several lines apart from its neighbours.
func layOut(statements []string) string {
	var text strings.Builder
	for i, statement := range statements {
		if i > 0 && strings.Contains(statements[i-1]+statement, "\n") {
			text.WriteString("\n")
		}
		text.WriteString(statement + "\n")
	}
	return text.String()
}

func countLabels(statements ...[]string) int {
	return strings.Count(strings.Join(slices.Concat(statements...), ""), labelMark)
}

func letter(i int) string { return string(rune('A' + i)) }

func giveLetters(source string) string {
	for i := 0; strings.Contains(source, labelMark); i++ {
		source = strings.Replace(source, labelMark, letter(i), 1)
	}
	return source
}
