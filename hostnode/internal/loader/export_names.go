package loader

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Node finds the named exports of a CommonJS file without running it, by a few patterns of tokens.

var (
	tokenPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?s:\s+|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` +
			"`(?:\\\\.|[^`\\\\])*`" + `|[\pL\pN_$]+|\.\.\.|[=!]==?|=>|.)`)
	})
	regExpLiteral = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])+/`)
	})
	endsOperand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[\\pL\\pN_$)\\]\"'`]$") })
	identifier  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`) })
)

// tokens is what is left of a file, without spaces and comments.
type tokens []string

func tokenize(text string) (list tokens) {
	for previous := ""; text != ""; {
		token := tokenPattern().FindString(text)
		if token == "/" && (previous == "return" || !endsOperand().MatchString(previous)) {
			if literal := regExpLiteral().FindString(text); literal != "" {
				token = literal
			}
		}
		text = text[len(token):]
		if strings.TrimSpace(token) != "" && !strings.HasPrefix(token, "//") && !strings.HasPrefix(token, "/*") {
			list, previous = append(list, token), token
		}
	}
	return list
}

// skip consumes a pattern of tokens, parted by spaces, if all of it is next. NAME stands for an
// identifier and TEXT for a string; skip returns the last of those, unquoted.
func (t *tokens) skip(pattern string) (captured string, ok bool) {
	rest := *t
	for wanted := range strings.FieldsSeq(pattern) {
		switch {
		case len(rest) == 0:
			return "", false
		case wanted == "NAME" && identifier().MatchString(rest[0]):
			captured = rest[0]
		case wanted == "TEXT" && len(rest[0]) > 1 && strings.ContainsAny(rest[0][:1], `"'`):
			captured = rest[0][1 : len(rest[0])-1]
		case wanted != rest[0] || wanted == "NAME" || wanted == "TEXT":
			return "", false
		}
		rest = rest[1:]
	}
	*t = rest
	return captured, true
}

// either skips the first of the patterns that is next.
func (t *tokens) either(patterns ...string) (captured string, ok bool) {
	for _, pattern := range patterns {
		if captured, ok = t.skip(pattern); ok {
			break
		}
	}
	return captured, ok
}

func (t *tokens) has(patterns ...string) bool {
	_, ok := t.either(patterns...)
	return ok
}

type exportScan struct {
	names, reexports []string
	// unsafe are names with a getter that might do anything. They are not exported.
	unsafe []string
	// required holds the specifier behind each variable that keeps the result of a require.
	required map[string]string
}

// scanExports lists the names that a file exports, and the specifiers whose names it passes on.
func scanExports(text string) (names, reexports []string) {
	s := exportScan{required: map[string]string{}}
	all := tokenize(text)
	for i := range all {
		if i == 0 || all[i-1] != "." || all[i] == "__exportStar" {
			s.scanAt(all[i:])
		}
	}
	return slices.DeleteFunc(s.names, func(name string) bool { return slices.Contains(s.unsafe, name) }), s.reexports
}

func (s *exportScan) scanAt(t tokens) {
	variable := t[0]
	if name, ok := t.either("exports . NAME =", "exports [ TEXT ] =", "module . exports . NAME =", "module . exports [ TEXT ] ="); ok {
		s.names = append(s.names, name)
	} else if t.has("module . exports =") {
		s.scanAssignment(t)
	} else if name, ok := t.either("Object . defineProperty ( exports , TEXT , {", "Object . defineProperty ( module . exports , TEXT , {"); ok {
		s.scanDescriptor(name, t)
	} else if specifier, ok := t.either("__exportStar ( require ( TEXT )", "__export ( require ( TEXT )"); ok {
		s.reexports = append(s.reexports, specifier)
	} else if specifier, ok := t.either("NAME = require ( TEXT )", "NAME = _interopRequireWildcard ( require ( TEXT )"); ok {
		s.required[variable] = specifier
	} else if name, ok := t.skip("Object . keys ( NAME ) . forEach ( function"); ok && s.required[name] != "" && t.has("( NAME ) { if ( NAME") {
		s.reexports = append(s.reexports, s.required[name])
	}
}

// scanAssignment reads an object literal up to the first value that is more than a name.
func (s *exportScan) scanAssignment(t tokens) {
	s.reexports = nil
	if specifier, ok := t.skip("require ( TEXT )"); ok {
		s.reexports = append(s.reexports, specifier)
		return
	}
	for more := t.has("{"); more; more = t.has(",") {
		if specifier, ok := t.skip("... require ( TEXT )"); ok {
			s.reexports = append(s.reexports, specifier)
			continue
		}
		if t.has("... NAME") {
			continue
		}
		name, hasValue := t.either("NAME :", "TEXT :")
		word, ok := t.skip("NAME")
		if !ok {
			return
		}
		if !hasValue {
			name = word
		}
		s.names = append(s.names, name)
	}
}

func (s *exportScan) scanDescriptor(name string, t tokens) {
	t.has("enumerable : true ,")
	isPlainGetter := func() bool {
		return t.has("get : function ( ) { return NAME", "get : function NAME ( ) { return NAME", "get ( ) { return NAME") &&
			t.has(". NAME", "[ TEXT ]", "") && t.has("; }", "}") && t.has(", } )", "} )")
	}
	if t.has("value :") || isPlainGetter() {
		s.names = append(s.names, name)
	} else {
		s.unsafe = append(s.unsafe, name)
	}
}
