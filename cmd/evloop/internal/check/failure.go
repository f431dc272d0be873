package check

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// wrong says what ails an answer that allows no outcome.
func (e *examination) wrong() Result {
	typical := &e.found.Outcomes[0]
	result := e.known.with(Failed, Wrong, "the answer is wrong")
	switch orders := e.claim.Matching(typical, e.rules); {
	case e.claim.IsBeside(e.rules) && !e.claim.Note.IsOrder():
		result.Message = e.describeNote(typical)
	case e.claim.Options != nil:
		if keys := e.claim.RightOptions(typical); keys != nil {
			result.Message += ": what is printed is option " + strings.Join(keys, " or ")
		}
	case orders != nil:
		code, _ := e.claim.ExitOf(orders[0])
		result.Kind, result.Message = Exit, fmt.Sprintf("the exit code is wrong: the answer has %d, but %s", code, e.ending(typical))
	case e.Strict && e.claim.Allows(typical, expect.Rules{Browser: e.rules.Browser}):
		result.Kind, result.Message = Spelling, "the answer is not spelt as it is printed, which --strict requires"
	case e.Update:
	default:
		others := e.ask.RightOn(e.ctx, e.request, e.found.Host.Spec, e.claim.Answer, e.Strict)
		result.Message = e.describeWrong(others)
		for _, spec := range others {
			result.Kind, result.RightOn = OtherHost, append(result.RightOn, spec.String())
		}
	}
	result.Counter = e.counterexample(typical)
	return result
}

func (e *examination) describeNote(outcome *engine.Outcome) string {
	claimed, actual, throws := e.claim.Note.Contrast(outcome)
	brief := func(lines []string) string {
		const longest = 60
		text := []rune(strings.Join(lines, ", "))
		if len(text) > longest {
			return string(text[:longest]) + "…"
		}
		return cmp.Or(string(text), "an empty line")
	}
	switch said := "the comment says " + brief(claimed) + ", but its statement "; {
	case actual == nil:
		return said + "throws nothing"
	case throws:
		return said + "throws " + brief(actual)
	default:
		return said + "prints " + brief(actual)
	}
}

func (e *examination) describeWrong(rightOn []hosts.Spec) string {
	switch typical := &e.found.Outcomes[0]; {
	case rightOn != nil && e.Typical:
		return "the answer is not the typical order here: " + rightOn[0].Order()
	case rightOn != nil:
		return "the answer is right on another host: " + rightOn[0].Order()
	case e.Typical:
		return "the answer is not the typical order"
	case !e.found.Complete:
		return "the answer is none of the orders found, though " + e.inFileLines(e.found.Reason)
	case typical.Status == engine.Crashed:
		return "the answer is wrong, and " + e.ending(typical)
	}
	return "the answer is wrong"
}

func (e *examination) counterexample(outcome *engine.Outcome) *Counterexample {
	schedule := outcome.Schedule
	if e.request.Config.Entry.Text != e.snippet.Text {
		schedule = "" // It is that of the text with its probes.
	}
	c := &Counterexample{Actual: expect.Spell(outcome), Outcome: outcome, Replay: e.Replay(e.snippet, e.earlier, e.found.Host.Spec, schedule)}
	switch c.Expected = c.Actual; {
	case e.claim.IsBeside(e.rules):
		c.Expected, c.Actual, _ = e.claim.Note.Contrast(outcome)
		c.Outcome = new(expect.WithoutProbes(*outcome))
	case e.claim.Options != nil:
		c.Expected, c.Actual = e.claim.ContrastOption(outcome)
	case e.claim.Matching(outcome, e.rules) == nil:
		c.Expected = e.claim.Nearest(outcome, e.rules)
	}
	return c
}

func (e *examination) possibilities() string {
	count := units.Plural(len(e.found.Outcomes), "possible order")
	if !e.found.Complete {
		count = "at least " + count
	}
	return "the snippet has " + count
}

func timingOf(fit expect.Fit) string {
	switch {
	case fit.Typical && fit.Textbook:
		return "it is the usual order, but slow code changes it"
	case fit.Typical:
		return "it is the typical order, but faster code changes it"
	}
	return "it is the textbook's order, but code that takes its usual time changes it"
}

func (e *examination) ending(outcome *engine.Outcome) string {
	if outcome.Status == engine.Crashed {
		return fmt.Sprintf("the snippet crashes with exit code %d: %s", outcome.Exit, e.inFileLines(outcome.Cause))
	}
	return fmt.Sprintf("the snippet exits with code %d", outcome.Exit)
}

var lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bline \d+(?: of \S+\.\w)?`) })

// inFileLines turns the lines that the engine's words name, which count from a fence, into those of the document.
func (e *examination) inFileLines(text string) string {
	if e.snippet.Fence == nil {
		return text
	}
	return lineNumber().ReplaceAllStringFunc(text, func(place string) string {
		line, err := strconv.Atoi(strings.TrimPrefix(place, "line "))
		if err != nil {
			return place // It is in another file.
		}
		return "line " + strconv.Itoa(e.snippet.Line+line)
	})
}
