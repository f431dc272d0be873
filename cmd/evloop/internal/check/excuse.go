package check

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/engine"
)

// excuse finds the reasons for which a mismatch is no failure: the snippet is a fragment, or the text is no answer.
func (t *trial) excuse(grade Grade) (result Result, excused bool) {
	typical := &t.found.Outcomes[0]
	if t.snippet.Fence != nil && (grade.Allowed == nil || !t.claim.TellsOfCrash(typical)) {
		if lack := t.lack(); lack != "" {
			return t.fragment(lack), true
		}
	}
	if grade.Allowed != nil || t.claim.Matching(typical, expect.Rules{Browser: t.rules.Browser}) != nil {
		return Result{}, false
	}
	reason := t.claim.Unrecognised(typical, t.rules)
	ownPath := func(line string) bool { return strings.Contains(line, path.Dir(t.snippet.Path)) }
	if t.claim.Confidence < expect.Declared && t.snippet.Fence != nil && slices.ContainsFunc(typical.Output, ownPath) && !t.Strict {
		reason = "it prints its own path, which differs from machine to machine"
	}
	return t.known.with(Skipped, "", reason), reason != ""
}

func (t *trial) fragment(lack string) Result {
	if t.Strict {
		return t.known.with(Failed, Fragment, "the snippet is a fragment: "+lack)
	}
	return t.known.with(Skipped, Fragment, "it is a fragment: "+lack)
}

var (
	missingName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\pL\d_$]+) is not defined`) })
	missingFile = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:Cannot find (?:module|package)|ENOENT: no such file or directory, \w+|resolve module specifier) ['"]([^'"]+)`)
	})
)

// lack says what a fence needs from the rest of its article, or returns "".
func (t *trial) lack() string {
	// A browser only reports an uncaught error, so the outcome does not have it.
	var printed transcript
	if _, err := t.worker.Run(t.ctx, t.explore.Run, &printed); err != nil {
		return ""
	}
	foreseen := func(text string) bool {
		return slices.ContainsFunc(t.claim.Orders[0].Lines, func(line string) bool { return strings.Contains(line, text) })
	}
	if match := missingName().FindStringSubmatch(printed.String()); match != nil && !foreseen(match[0]) {
		if t.snippet.MentionedElsewhere(match[1]) || t.claim.Confidence < expect.Headed {
			return match[1] + " is defined elsewhere"
		}
	}
	if match := missingFile().FindStringSubmatch(printed.String()); match != nil && !foreseen(match[0]) {
		return "it needs " + match[1][strings.LastIndexByte(match[1], '/')+1:] + ", which is not there"
	}
	return ""
}

// transcript is all that a run prints, with its crash dump.
type transcript struct {
	strings.Builder
}

func (*transcript) Start(hosts.Choice) {}
func (*transcript) Flush() error       { return nil }

func (t *transcript) Event(event engine.Event) {
	if event.Output != nil {
		t.WriteString(event.Output.Text)
	}
}
