package v8

import (
	"slices"
	"strings"
	"sync"

	"evloop/engine/internal/lazy"
)

// path is an expression that every engine prints as it is written.
const path = `[\w$]+(?:\.[\w$]+)*`

// olderWordings turn today's messages into Node 10's.
var olderWordings = sync.OnceValue(func() []rewording {
	return []rewording{
		reword(``, `Cannot (read|set) properties of (\w+) \(\w+ ('.*')\)`, "Cannot $1 property $3 of $2"),
		reword(``, `Cannot access '(.*)' before initialization`, "$1 is not defined"),
		reword(``, `Cannot destructure property '(.*?)' of .*`, "Cannot destructure property `$1` of 'undefined' or 'null'."),
		reword(``, `Unexpected token '(.*)'`, "Unexpected token $1"),
		reword(``, `Cannot destructure '.*`, "Cannot destructure 'undefined' or 'null'."),
	}
})

// spiderMonkeyWordings turn V8's messages into Firefox's. {name} is the variable at the place of the error, and {base}
// the path there up to the first group.
var spiderMonkeyWordings = sync.OnceValue(func() []rewording {
	return []rewording{
		reword(``, `(`+path+` is not (?:defined|a function|a constructor))`, "$1"),
		reword(``, `Cannot (?:read|set) properties of (?P<value>\w+) \(\w+ '(?P<key>[\w$]+)'\)`, `can't access property "$2", {base} is $1`),
		reword(``, `Cannot access ('.*') before initialization`, "can't access lexical declaration $1 before initialization"),
		reword(``, `Assignment to constant variable\.`, "invalid assignment to const '{name}'"),
		reword(``, `Invalid array length`, "invalid array length"),
		reword(``, `Reduce of empty array with no initial value`, "reduce of empty array with no initial value"),
		reword(``, `Class constructor .* cannot be invoked without 'new'`, "class constructors must be invoked with 'new'"),
		reword(``, `Converting circular structure to JSON.*`, "cyclic object value"),
		reword(``, `Cannot mix BigInt and other types, use explicit conversions`, "can't convert BigInt to number"),
		reword(``, `URI malformed`, "malformed URI sequence"),
		reword(``, `Generator is already running`, "already executing generator"),
	}
})

// forHost takes a message in the wording of today's V8.
func (e *Errors) forHost(message string, at frame) (words string, isKnown bool) {
	switch {
	case e.SpiderMonkey:
		return e.forSpiderMonkey(message, at)
	case e.Node < modernWordingSince:
		if r, subject := firstMatch(olderWordings(), "", message); r != nil {
			return r.pattern.ReplaceAllString(subject, r.replacement), true
		}
	}
	return message, true
}

func firstMatch(list []rewording, place, message string) (found *rewording, subject string) {
	subject = place + ": " + message
	if i := slices.IndexFunc(list, func(r rewording) bool { return r.pattern.MatchString(subject) }); i >= 0 {
		found = &list[i]
	}
	return found, subject
}

var leadingPath = lazy.Regexp(`^` + path)

func (e *Errors) forSpiderMonkey(message string, at frame) (words string, isKnown bool) {
	r, subject := firstMatch(spiderMonkeyWordings(), "", message)
	code := e.Code(at.source)
	// A built-in names a value that is no function in a way of its own.
	if r == nil || code == nil && strings.Contains(message, " is not ") {
		return "", false
	}
	var names []string
	if code != nil {
		names = strings.Split(leadingPath().FindString(code.File.From(at.offset)), ".")
	}
	switch words = r.pattern.ReplaceAllString(subject, r.replacement); {
	case strings.Contains(words, "{base}"):
		key := r.pattern.FindStringSubmatch(subject)[r.pattern.SubexpIndex("key")]
		end := slices.Index(names, key)
		if end < 1 || slices.Contains(names[end+1:], key) {
			return "", false
		}
		base := strings.Join(names[:end], ".")
		if base == "null" || base == "undefined" {
			return strings.Replace(words, ", {base} is ", " of ", 1), true
		}
		return strings.Replace(words, "{base}", base, 1), true
	case strings.Contains(words, "{name}"):
		return strings.Replace(words, "{name}", strings.Join(names, "."), 1), len(names) == 1 && names[0] != ""
	}
	return words, true
}
