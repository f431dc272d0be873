package quiz

import (
	_ "embed"
	"regexp"
	"strings"

	"evloop/cmd/evloop/internal/hosts"
)

// program is a snippet with the host that it is meant for.
type program struct {
	source string
	host   hosts.Spec
}

// change makes a belief true of a program that the composer wrote. It leaves alone one on which the belief has no bearing.
type change func(program) program

// rewriting replaces each match of a pattern.
func rewriting(pattern, replacement string) change {
	compiled := regexp.MustCompile(pattern)
	return func(p program) program {
		p.source = compiled.ReplaceAllString(p.source, replacement)
		return p
	}
}

//go:embed beliefs.js
var beliefsSource string

// patching calls a function of beliefs.js ahead of a program in which the sign has a match.
func patching(function, sign string) change {
	compiled := regexp.MustCompile(sign)
	start := strings.Index(beliefsSource, "function "+function+"(")
	body, _, _ := strings.Cut(beliefsSource[start:], "\n}\n")
	return func(p program) program {
		if compiled.MatchString(p.source) {
			p.source = "(" + body + "\n})(globalThis);\n" + p.source
		}
		return p
	}
}

// unless keeps a change from a program in which the pattern has a match.
func (c change) unless(pattern string) change {
	compiled := regexp.MustCompile(pattern)
	return func(p program) program {
		if compiled.MatchString(p.source) {
			return p
		}
		return c(p)
	}
}

// and makes a second change to a program that the first has changed.
func (c change) and(next change) change {
	return func(p program) program {
		if changed := c(p); changed != p {
			return next(changed)
		}
		return p
	}
}
