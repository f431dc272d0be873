package expect

import (
	"slices"
	"strings"

	"evloop/engine"
)

var (
	asksForOutput = pattern(`(?i)\b(?:outputs?|print(?:s|ed)?|log(?:s|ged))\b|输出|輸出|打印|出力`)
	asksForOther  = pattern(`(?i)^\W*(?:\d+\W+)?(?:which|how|why|what (?:should|do we)|with which)\b|哪|如何|怎[么样]|どれ|どの`)
	codeSpan      = pattern("`([^`]+)`")
	codeLike      = pattern(`^[\w$.]+\(.*\)|^[\w$]+\.[A-Za-z]|^[\w$.]+ = `)
	markdownMark  = pattern(`\\([[:punct:]])|\*\*`)
)

// Choice is the answer of a multiple choice. It returns nil if the question is about something other than the output.
func Choice(question string, options []Option, chosen Option) *Answer {
	if asksForOther().MatchString(question) {
		return nil
	}
	a := &Answer{Confidence: Implied, Options: options, Orders: []Order{{Lines: []string{chosen.Text}}}}
	if asksForOutput().MatchString(question) {
		a.Confidence = Introduced
	}
	return a
}

// valuesOf takes the words between code spans for the joints of a list, in whatever language. It returns "" if they are a sentence.
func valuesOf(option string) string {
	spans := codeSpan().FindAllStringSubmatch(option, -1)
	if spans == nil {
		return markdownMark().ReplaceAllString(option, "$1")
	}
	const longestJoint = 3
	var values []string
	for i, between := range codeSpan().Split(option, -1) {
		words := wordsIn(between)
		if len(words) > longestJoint || i == len(spans) && len(words) > 1 && !strings.Contains(between, "(") {
			return ""
		}
		if i > 0 && strings.HasSuffix(between, "(") {
			break // The rest is a remark.
		}
		if len(words) == 0 || isNumeric(words[0]) {
			values = append(values, between)
		}
		if i < len(spans) {
			values = append(values, spans[i][1])
		}
	}
	return strings.Join(values, " ")
}

func (a *Answer) isValueOption(option string) bool {
	text := strings.TrimSpace(valuesOf(option))
	switch {
	case text == "" || codeLike().MatchString(text) && !groupValue().MatchString(text) && a.Confidence == Implied:
		return false
	case strings.Contains(option, "`"):
		return true
	}
	return a.Words.readsAsOutput(text) || a.Words.likeness(text) == bare && a.Confidence > Implied || errorOption().MatchString(text)
}

var errorOption = pattern(`(?i)^(?:(?:it )?throws (?:an? )?)?\w*error$`)

func (a *Answer) doubtOption() string {
	values := 0
	for _, option := range a.Options {
		if a.isValueOption(option.Text) {
			values++
		}
	}
	if !a.isValueOption(a.Orders[0].Lines[0]) || a.Confidence == Implied && 2*values <= len(a.Options) {
		return "its chosen option is prose"
	}
	return ""
}

// Offers reports whether any option names an error. The snippet is then meant to be run as it stands.
func (a *Answer) Offers(errorName string) bool {
	return slices.ContainsFunc(a.Options, func(o Option) bool { return strings.Contains(o.Text, errorName) })
}

// RightOptions lists the keys of those that an outcome bears out.
func (a *Answer) RightOptions(outcome *engine.Outcome) (keys []string) {
	for _, option := range a.Options {
		if a.optionHolds(option.Text, outcome) {
			keys = append(keys, option.Key)
		}
	}
	return keys
}

// optionHolds lets an error stand for a run that ends in it, unless another option has the lines before it too.
func (a *Answer) optionHolds(option string, outcome *engine.Outcome) bool {
	values, thrown := ValuesOf(outcome)
	spells := func(option string, values []string) bool {
		text, c := valuesOf(option), comparison{words: a.Words}
		return text != "" && slices.ContainsFunc(a.Words.cuts(text), func(end int) bool {
			isWhole := end >= len(text)-1 || strings.HasPrefix(text[end:], " (")
			return isWhole && (c.same(text[:end], values) || strings.Contains(text, `\n`) && c.same(unescape(text[:end]), values))
		})
	}
	return spells(option, values) || thrown != "" && spells(option, []string{thrown}) &&
		!slices.ContainsFunc(a.Options, func(other Option) bool { return spells(other.Text, values) })
}

// ValuesOf lists what a run printed and, among that, the errors that nothing caught, the last of which is thrown.
func ValuesOf(outcome *engine.Outcome) (values []string, thrown string) {
	for _, p := range outcome.Prints {
		if !p.Report {
			values = append(values, strings.Join(slices.DeleteFunc(Lines(p.Text), IsStackFrame), "\n"))
		} else if text := uncaughtIn(p.Text); text != "" {
			values, thrown = append(values, text), text
		}
	}
	return values, thrown
}

// ContrastOption returns the chosen option and what is printed, line by line.
func (a *Answer) ContrastOption(outcome *engine.Outcome) (claimed, actual []string) {
	values, _ := ValuesOf(outcome)
	option := a.Orders[0].Lines[0]
	for _, span := range codeSpan().FindAllStringSubmatch(option, -1) {
		claimed = append(claimed, span[1])
	}
	if claimed == nil {
		claimed = []string{option}
	}
	for _, value := range values {
		actual = append(actual, Lines(value)...)
	}
	return claimed, actual
}
