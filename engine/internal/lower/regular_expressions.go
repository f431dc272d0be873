package lower

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja/ast"
)

// patternPart matches an escape, a class, the head of a group, a counted quantifier, or a brace that is none of those.
var patternPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\\[pPu]\{[^}]*\}|\\\d+|\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<[=!]|[<=!]|[^:)]*:?))?|\{\d+(?:,\d*)?\}|[{}]`)
})

// checkPattern finds the faults of a regular expression that goja lets pass.
func (l *lowerer) checkPattern(e *ast.RegExpLiteral) {
	isUnicode := strings.Contains(e.Flags, "u")
	if l.Builtin || !isUnicode && !strings.Contains(e.Pattern, "(?") {
		return
	}
	groups, highestReference, isValid := 0, 0, true
	for _, part := range patternPart().FindAllString(e.Pattern, -1) {
		switch reference, err := strconv.Atoi(part[1:]); {
		case part == "(" || part == "(?<":
			groups++
		case part[0] == '(':
			isValid = isValid && isGroupHead(part[2:])
		case !isUnicode:
		case part[0] == '\\' && err == nil:
			highestReference, isValid = max(highestReference, reference), isValid && (part[1] != '0' || part == `\0`)
		case part[0] == '\\':
			isValid = isValid && strings.Contains(`^$\.*+?()[]{}|/bBcdDfknpPrsStuvwWx`, part[1:2])
		default:
			isValid = isValid && len(part) > 1
		}
	}
	if !isValid || highestReference > groups {
		l.fail(e.Idx, "Invalid regular expression: "+e.Literal, "")
	}
}

// isGroupHead takes what follows "(?". Modifiers name each flag at most once.
func isGroupHead(head string) bool {
	modifiers, hasColon := strings.CutSuffix(head, ":")
	if !hasColon {
		return strings.Trim(head, "<=!") == "" && head != ""
	}
	rest := modifiers
	for _, once := range []string{"i", "m", "s", "-"} {
		rest = strings.Replace(rest, once, "", 1)
	}
	return rest == "" && modifiers != "-"
}
