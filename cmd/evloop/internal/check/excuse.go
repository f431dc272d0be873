package check

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/expect"
)

// excuse finds the reasons for which a mismatch is no failure: the snippet is a fragment, or the text is no answer.
func (e *examination) excuse(fit expect.Fit) (result Result, excused bool) {
	typical := &e.found.Outcomes[0]
	if e.snippet.Fence != nil && (fit.Allowed == nil || !e.claim.TellsOfCrash(typical)) {
		if lack := e.lack(); lack != "" {
			return e.fragment(lack), true
		}
	}
	if fit.Allowed != nil || e.claim.Matching(typical, expect.Rules{Browser: e.rules.Browser}) != nil {
		return Result{}, false
	}
	reason := e.claim.Unrecognised(typical, e.rules)
	ownPath := func(line string) bool { return strings.Contains(line, path.Dir(e.snippet.Path)) }
	if e.claim.Confidence < expect.Declared && e.snippet.Fence != nil && slices.ContainsFunc(typical.Output, ownPath) && !e.Strict {
		reason = "it prints its own path, which differs from machine to machine"
	}
	return e.known.with(Skipped, "", reason), reason != ""
}

func (e *examination) fragment(lack string) Result {
	if e.Strict {
		return e.known.with(Failed, Fragment, "the snippet is a fragment: "+lack)
	}
	return e.known.with(Skipped, Fragment, "it is a fragment: "+lack)
}

var (
	missingName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\pL\d_$]+) is not defined`) })
	missingFile = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:Cannot find (?:module|package)|ENOENT: no such file or directory, \w+|resolve module specifier) ['"]([^'"]+)`)
	})
)

// lack says what a fence needs from the rest of its article, or returns "".
func (e *examination) lack() string {
	// A browser only reports an uncaught error, so the outcome does not have it.
	printed, err := e.ask.Printed(e.ctx, e.request)
	if err != nil {
		return ""
	}
	foreseen := func(text string) bool {
		return slices.ContainsFunc(e.claim.Orders[0].Lines, func(line string) bool { return strings.Contains(line, text) })
	}
	if match := missingName().FindStringSubmatch(printed); match != nil && !foreseen(match[0]) {
		if e.snippet.MentionedElsewhere(match[1]) || e.claim.Confidence < expect.Headed {
			return match[1] + " is defined elsewhere"
		}
	}
	if match := missingFile().FindStringSubmatch(printed); match != nil && !foreseen(match[0]) {
		return "it needs " + match[1][strings.LastIndexByte(match[1], '/')+1:] + ", which is not there"
	}
	return ""
}
