package check

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/expect"
	"evloop/engine"
)

const (
	globalObject = "Object [global] {"
	printsGlobal = "it prints the global object, which differs from host to host"
)

// excuse finds the reasons for which an answer cannot be judged. They lie in the snippet, and hold whatever the answer says,
// unless it tells of the very error that would make the snippet a fragment.
func (e *examination) excuse(fit expect.Fit) (result Result, excused bool) {
	if e.claim.IsBeside(e.rules) {
		return e.excuseNote()
	}
	typical := &e.found.Outcomes[0]
	isUnsure := e.claim.Confidence < expect.Headed
	crashes := typical.Status == engine.Crashed && !e.statesExit() && !e.claim.TellsOfCrash(typical)
	if (e.snippet.Fence != nil || isUnsure) && (fit.Allowed == nil || crashes || e.claim.Options != nil) {
		if lack := e.lackIn(e.printed()); lack != "" {
			return e.fragment(lack), true
		}
	}
	values, _ := expect.ValuesOf(typical)
	ownPath := func(line string) bool {
		return strings.Contains(line, path.Dir(e.snippet.Path)) && !expect.IsStackFrame(line)
	}
	switch {
	case isUnsure && e.dependence() != "", e.snippet.IsExercise && e.claim.Confidence < expect.Declared && !e.Strict:
		return e.fragment(e.dependence()), true
	case isUnsure && strings.Contains(strings.Join(typical.Output, ""), globalObject):
		return e.known.with(Skipped, Varies, printsGlobal), true
	case fit.Allowed != nil || e.claim.Matching(typical, expect.Rules{Browser: e.rules.Browser}) != nil:
	case e.isDoubted():
		return e.known.with(Skipped, Unclear, e.claim.Doubt()), true
	case e.claim.Confidence == expect.Declared && !e.claim.Local, e.Strict && !isUnsure:
	case e.snippet.Fence != nil && slices.ContainsFunc(typical.Output, ownPath):
		return e.known.with(Skipped, Varies, "it prints its own path, which differs from machine to machine"), true
	case len(typical.Output) == 0 && len(values) == 0 && (typical.Status != engine.Crashed || isUnsure):
		return e.known.with(Skipped, Silent, "it prints nothing, so its answer may be a value"), true
	}
	return Result{}, false
}

func (e *examination) excuseNote() (result Result, excused bool) {
	note, typical := e.claim.Note, &e.found.Outcomes[0]
	obstacle := expect.Silent
	for i := 0; i < len(e.found.Outcomes) && obstacle == expect.Silent; i++ {
		obstacle = note.ObstacleIn(&e.found.Outcomes[i])
	}
	shown := note.Shown(typical)
	if obstacle == expect.Silent {
		shown = e.printed()
	}
	switch lack := e.lackIn(shown); {
	case lack != "":
		return e.fragment(lack), true
	case e.dependence() != "":
		return e.fragment(e.dependence()), true
	case obstacle == expect.Silent && note.IsTentative():
		return e.known.with(Skipped, NoAnswer, "its comment is beside a statement that prints nothing"), true
	case obstacle == expect.Silent && typical.Status == engine.Crashed:
		return e.known.with(Skipped, Silent, "its statement prints nothing before "+e.ending(typical)), true
	case obstacle == expect.Silent:
		return e.known.with(Skipped, Silent, "its statement prints nothing, or does not run"), true
	case strings.Contains(shown, globalObject):
		return e.known.with(Skipped, Varies, printsGlobal), true
	case obstacle == expect.MadeUp, strings.Contains(shown, path.Dir(e.snippet.Path)), strings.Contains(shown, url.PathEscape(path.Base(e.snippet.Path))):
		return e.known.with(Skipped, Varies, "its statement prints a value that differs from run to run"), true
	case obstacle == expect.Remark:
		return e.known.with(Skipped, NoAnswer, "its comment is a word, and its statement prints another kind of thing"), true
	case obstacle == expect.Opaque:
		return e.known.with(Skipped, Unclear, "its statement prints a value without what is in it"), true
	}
	return Result{}, false
}

// fragment fails under --strict only for an answer that has a heading, and is for the whole snippet.
func (e *examination) fragment(lack string) Result {
	if e.Strict && e.claim.Confidence >= expect.Headed && !e.claim.IsBeside(e.rules) {
		return e.known.with(Failed, Fragment, "the snippet is a fragment: "+lack)
	}
	return e.known.with(Skipped, Fragment, "it is a fragment: "+lack)
}

// dependence says what a snippet takes from around it without failing for the lack, or returns "".
func (e *examination) dependence() string {
	config := &e.request.Config
	switch {
	case e.snippet.HasGap:
		return "some of its code is left out"
	case e.snippet.Fence == nil:
	case config.Page == nil && !e.snippet.IsPage() && readsPage().MatchString(e.snippet.Text):
		return "it reads a page that is not there"
	case readsSurroundings().MatchString(e.snippet.Text):
		return "it reads " + strings.TrimRight(readsSurroundings().FindString(e.snippet.Text), ".(") + ", which differs from reader to reader"
	case len(config.Stubs) == 0 && makesRequest().MatchString(e.snippet.Text):
		return "it makes a request, and has no --stub"
	}
	return ""
}

var (
	readsPage = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\bdocument\.(?:querySelector|getElement|forms|(?:body|head|documentElement)\.(?:first|last|child|inner|query))`)
	})
	readsSurroundings = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:process\.(?:env|argv|stdin)|document\.cookie|localStorage|navigator\.|location\.|prompt\(|confirm\(|getTimezoneOffset\()`)
	})
	makesRequest = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bfetch\(|\bXMLHttpRequest\b`) })
	missingName  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\pL\d_$]+) is not defined`) })
	missingFile  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:Cannot find (?:module|package)|ENOENT: no such file or directory, \w+|resolve module specifier) ['"]([^'"]+)`)
	})
)

// printed is all that the typical run prints. A browser only reports an uncaught error, so its lines do not have that.
func (e *examination) printed() string {
	if !e.request.Config.Attributes {
		printed, _ := e.ask.Printed(e.ctx, e.request) // The search has run it without an error.
		return printed
	}
	var all strings.Builder
	for _, p := range e.found.Outcomes[0].Prints {
		all.WriteString(p.Text)
	}
	return all.String()
}

// foresees reports whether the answer tells of an error.
func (e *examination) foresees(text string) bool {
	return slices.ContainsFunc(e.claim.Orders[0].Lines, func(line string) bool { return strings.Contains(line, text) })
}

// missingIn returns the first name that the snippet uses and nowhere declares, unless an answer says so.
func (e *examination) missingIn(printed string) string {
	if e.claim.Offers("ReferenceError") {
		return ""
	}
	for _, match := range missingName().FindAllStringSubmatch(printed, mostMissing) {
		isForeseen := slices.ContainsFunc(e.claims, func(c document.Claim) bool {
			return c.IsBeside(e.rules) && c.Note.Foresees("ReferenceError") && strings.Contains(c.Note.Shown(&e.found.Outcomes[0]), match[0])
		})
		if !isForeseen && !e.foresees(match[0]) && (!e.snippet.Declares(match[1]) || e.claim.Confidence >= expect.Headed && e.claim.Note == nil) {
			return match[1]
		}
	}
	return ""
}

const mostMissing = 20

// lackIn says what a fence needs from the rest of its article, or returns "".
func (e *examination) lackIn(printed string) string {
	if name := e.missingIn(printed); name != "" {
		if e.snippet.MentionedElsewhere(name) || e.claim.Confidence < expect.Headed || e.claim.IsBeside(e.rules) {
			return name + " is defined elsewhere"
		}
	}
	if match := missingFile().FindStringSubmatch(printed); match != nil && !e.foresees(match[0]) {
		return "it needs " + match[1][strings.LastIndexByte(match[1], '/')+1:] + ", which is not there"
	}
	return ""
}
