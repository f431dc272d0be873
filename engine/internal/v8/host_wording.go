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
// the path there up to the key, which is the last group.
var spiderMonkeyWordings = sync.OnceValue(func() []rewording {
	return []rewording{
		reword(``, `(`+path+` is not (?:defined|a function|a constructor))`, "$1"),
		reword(``, `Cannot (?:read|set) properties of (\w+) \(\w+ '([\w$]+)'\)`, `can't access property "$2", {base} is $1`),
		reword(``, `Cannot access ('.*') before initialization`, "can't access lexical declaration $1 before initialization"),
		reword(``, `Assignment to constant variable\.`, "invalid assignment to const '{name}'"),
		reword(``, `Invalid array length`, "invalid array length"),
		reword(``, `Reduce of empty array with no initial value`, "reduce of empty array with no initial value"),
		reword(``, `Class constructor .* cannot be invoked without 'new'`, "class constructors must be invoked with 'new'"),
		reword(``, `Converting circular structure to JSON.*`, "cyclic object value"),
		reword(``, `Cannot mix BigInt and other types, use explicit conversions`, "can't convert BigInt to number"),
		reword(``, "An object is expected with `using` declarations", "Value to be disposed is not an object"),
		reword(``, `Cannot call .* on an already-disposed DisposableStack`, "DisposableStack has already been disposed"),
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
		message, _ = rewordFirst(olderWordings(), message)
	}
	return message, true
}

// rewordFirst applies the first of some rewordings without a place that matches. It returns the groups of that match too.
func rewordFirst(list []rewording, message string) (words string, groups []string) {
	subject := ": " + message
	for _, r := range list {
		if groups = r.pattern.FindStringSubmatch(subject); groups != nil {
			return r.pattern.ReplaceAllString(subject, r.replacement), groups
		}
	}
	return message, nil
}

var leadingPath = lazy.Regexp(`^` + path)

func (e *Errors) forSpiderMonkey(message string, at frame) (words string, isKnown bool) {
	words, groups := rewordFirst(spiderMonkeyWordings(), message)
	code := e.Code(at.source)
	// A built-in names a value that is no function in a way of its own.
	if groups == nil || code == nil && strings.Contains(message, " is not ") {
		return "", false
	}
	var names []string
	if code != nil {
		names = strings.Split(leadingPath().FindString(code.File.From(at.offset)), ".")
	}
	switch {
	case strings.Contains(words, "{base}"):
		key := groups[len(groups)-1]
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
