package document

import (
	"fmt"
	"path"
	"regexp"
	"slices"

	"evloop/engine"
)

// declaration matches that of a name after what the prefix matches.
func declaration(prefix, name string) *regexp.Regexp {
	return regexp.MustCompile(prefix + `(?:(?:let|const|var)\s+(?:[\[{][^=;]*?[\s,:]|[\[{])?|(?:async\s+)?function\s*\*?\s*|class\s+)` + regexp.QuoteMeta(name) + `(?:$|[^\w$])`)
}

// Declares reports whether the snippet declares a name in any scope.
func (s *Snippet) Declares(name string) bool { return declaration(`\b`, name).MatchString(s.Text) }

// Continued returns the fences of its section from which a snippet has a name: the nearest that declares it, and those
// since then that use it.
func (s *Snippet) Continued(name string) (earlier []*Snippet) {
	declared, used := declaration(`(?m)^`, name), wordPattern(name)
	for at := s.Previous; at != nil && !at.IsPage(); at = at.Previous {
		if !used.MatchString(at.Text) {
			continue
		}
		if at.Excluded || at.HasGap {
			return nil
		}
		if earlier = slices.Insert(earlier, 0, at); declared.MatchString(at.Text) {
			return earlier
		}
	}
	return nil
}

// AsPrelude gives a fence a name of its own, so that it can run before another.
func (s *Snippet) AsPrelude() engine.Source {
	source := s.Source
	source.Path = path.Join(path.Dir(s.Path), fmt.Sprintf("[fence %d]%s", s.Line, path.Ext(s.Path)))
	return source
}
