package check

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// wrong says what ails an answer that allows no outcome.
func (t *trial) wrong() Result {
	typical := &t.found.Outcomes[0]
	result := t.known.with(Failed, Wrong, "the answer is wrong")
	switch orders := t.claim.Matching(typical, t.rules); {
	case orders != nil:
		code, _ := t.claim.ExitOf(orders[0])
		result.Kind, result.Message = Exit, fmt.Sprintf("the exit code is wrong: the answer has %d, but %s", code, t.ending(typical))
	case t.Strict && t.claim.Allows(typical, expect.Rules{Browser: t.rules.Browser}):
		result.Kind, result.Message = Spelling, "the answer is not spelt as it is printed, which --strict requires"
	case t.Update:
	default:
		others := RightOn(t.ctx, t.worker, t.explore, t.ranOn, t.claim.Answer, t.Strict)
		result.Message = t.describeWrong(others)
		for _, spec := range others {
			result.Kind, result.RightOn = OtherHost, append(result.RightOn, spec.String())
		}
	}
	result.Counter = t.counterexample(typical)
	return result
}

func (t *trial) describeWrong(rightOn []hosts.Spec) string {
	switch typical := &t.found.Outcomes[0]; {
	case rightOn != nil && t.Typical:
		return "the answer is not the typical order here: " + OrderOf(rightOn[0])
	case rightOn != nil:
		return "the answer is right on another host: " + OrderOf(rightOn[0])
	case t.Typical:
		return "the answer is not the typical order"
	case !t.found.Complete:
		return "the answer is none of the orders found, though " + t.inFileLines(t.found.Reason)
	case typical.Status == engine.Crashed:
		return "the answer is wrong, and " + t.ending(typical)
	}
	return "the answer is wrong"
}

// RightOn lists the other hosts whose typical order an answer has.
func RightOn(ctx context.Context, worker *job.Worker, explore job.Explore, ranOn hosts.Spec, answer *expect.Answer, strict bool) (specs []hosts.Spec) {
	for _, spec := range ranOn.Rivals() {
		explore.Host = hosts.Choice{Spec: spec}
		_, found, err := worker.Check(ctx, job.Check{Explore: explore, Typical: true})
		if err != nil || !found.Complete {
			continue
		}
		// A host on which the snippet dies early has not got the author's order.
		typical := &found.Outcomes[0]
		_, stated := answer.ExitOf(0)
		meant := typical.Exit == 0 || stated || answer.TellsOfCrash(typical)
		if meant && len(typical.Output) > 0 && answer.Allows(typical, expect.Rules{Strict: strict, Browser: spec.IsBrowser()}) {
			specs = append(specs, spec)
		}
	}
	return specs
}

// OrderOf says whose order an answer is.
func OrderOf(spec hosts.Spec) string {
	if title := spec.Title(); strings.Count(title, " ") > 1 {
		return fmt.Sprintf("this is the order of %s (--host=%s)", title, spec)
	}
	return fmt.Sprintf("this is %s's order (--host=%s)", spec.Title(), spec)
}

func (t *trial) counterexample(outcome *engine.Outcome) *Counterexample {
	c := &Counterexample{Actual: expect.Spell(outcome), Outcome: outcome, Replay: t.Replay(t.snippet, t.ranOn, outcome.Schedule)}
	if c.Expected = c.Actual; t.claim.Matching(outcome, t.rules) == nil {
		c.Expected = t.claim.Nearest(outcome, t.rules)
	}
	return c
}

func (t *trial) possibilities() string {
	count := units.Plural(len(t.found.Outcomes), "possible order")
	if !t.found.Complete {
		count = "at least " + count
	}
	return "the snippet has " + count
}

func timingOf(grade Grade) string {
	switch {
	case grade.Typical && grade.Textbook:
		return "it is the usual order, but slow code changes it"
	case grade.Typical:
		return "it is the typical order, but faster code changes it"
	}
	return "it is the textbook's order, but code that takes its usual time changes it"
}

func (t *trial) ending(outcome *engine.Outcome) string {
	if outcome.Status == engine.Crashed {
		return fmt.Sprintf("the snippet crashes with exit code %d: %s", outcome.Exit, t.inFileLines(outcome.Cause))
	}
	return fmt.Sprintf("the snippet exits with code %d", outcome.Exit)
}

var lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bline \d+(?: of \S+\.\w)?`) })

// inFileLines turns the lines that the engine's words name, which count from a fence, into those of the document.
func (t *trial) inFileLines(text string) string {
	if t.snippet.Fence == nil {
		return text
	}
	return lineNumber().ReplaceAllStringFunc(text, func(place string) string {
		line, err := strconv.Atoi(strings.TrimPrefix(place, "line "))
		if err != nil {
			return place // It is in another file.
		}
		return "line " + strconv.Itoa(t.snippet.Line+line)
	})
}
