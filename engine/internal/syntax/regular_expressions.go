package syntax

import (
	"slices"
	"strconv"
	"strings"

	"evloop/engine/internal/lazy"
)

// patternPart matches an escape, a class, the head of a group, a counted quantifier, or a bracket that is none of those.
var patternPart = lazy.Regexp(`(?s)\\[pPu]\{[^}]*\}|\\\d+|\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<[=!]|[<=!]|[^:)]*:?))?|\{\d+(?:,\d*)?\}|[{}\]]`)

// escapable may follow a backslash under the flag u, both within a class and outside.
const escapable = `^$\.*+?()[]{}|/bcdDfnpPrsStuvwWx`

// IsValidPattern looks only for those faults of a regular expression that goja lets pass.
func IsValidPattern(pattern, flags string) bool {
	isUnicode := strings.Contains(flags, "u")
	if !isUnicode && !strings.Contains(pattern, "(?") {
		return true
	}
	groups, highestReference, isValid := 0, 0, true
	for _, part := range patternPart().FindAllString(pattern, -1) {
		switch reference, err := strconv.Atoi(part[1:]); {
		case part == "(" || part == "(?<":
			groups++
		case part[0] == '(':
			isValid = isValid && isGroupHead(part[2:])
		case !isUnicode:
		case part[0] == '\\' && err == nil:
			highestReference, isValid = max(highestReference, reference), isValid && (part[1] != '0' || part == `\0`)
		case part[0] == '\\':
			isValid = isValid && strings.ContainsRune(escapable+"Bk", rune(part[1]))
		case part[0] == '[':
			isValid = isValid && hasValidEscapes(part)
		default:
			isValid = isValid && len(part) > 1
		}
	}
	return isValid && highestReference <= groups
}

var classEscape = lazy.Regexp(`(?s)\\(?:\d+|.)`)

// hasValidEscapes is for a class under the flag u, which can hold no reference to a group.
func hasValidEscapes(class string) bool {
	return !slices.ContainsFunc(classEscape().FindAllString(class, -1), func(escape string) bool {
		return len(escape) > 2 || !strings.ContainsRune(escapable+"-0", rune(escape[1]))
	})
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
