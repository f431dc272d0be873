package v8

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
)

// The Node versions from which V8 words things as it does today.
const (
	modernWordingSince = 12
	spreadWordingSince = 20
	typedValuesSince   = 22
)

const noIterator = " is not iterable (cannot read property Symbol(Symbol.iterator))"

// rewording turns one of goja's messages into V8's.
//
// The pattern matches "PLACE: MESSAGE". The place is the name of a built-in function, or a site's kind
// or "code" for the snippet's own. In the replacement, $1 is a group of the pattern, {site} is the callee or
// property at the place, and {name} the variable there.
type rewording struct {
	pattern     *regexp.Regexp
	replacement string
}

func reword(place, message, replacement string) rewording {
	return rewording{regexp.MustCompile("^(?:" + place + "): (?s:" + message + ")$"), replacement}
}

const (
	anywhere   = `[^:]*`
	notObject  = `Value is not an object: (.*)`
	noFunction = `(?:Value is not callable|Not a function|Value is not an object): (.*)`
	noObject   = `Cannot convert undefined or null to object`
)

// rewordings are tried in order; one whose {site} or {name} is unknown is passed over.
// They are compiled on first use, since most runs raise no error.
var rewordings = sync.OnceValue(func() []rewording {
	return []rewording{
		reword(`call`, `Object has no member '.*'|`+noFunction, "{site} is not a function"),
		reword(`new`, `Value is not a constructor|`+notObject, "{site} is not a constructor"),
		reword(anywhere, `Class constructor cannot be invoked without 'new'`, "Class constructor {site} cannot be invoked without 'new'"),
		reword(anywhere, `Cannot access a variable before initialization`, "Cannot access '{name}' before initialization"),
		reword(`pattern`, `Value is not object coercible`, "Cannot destructure property '{site}' of 'undefined' as it is undefined."),
		reword(`read`, `Value is not object coercible`, "Cannot read properties of undefined (reading '{site}')"),
		reword(`pattern`, noObject, "undefined"+noIterator),
		reword(anywhere, `Cannot read property '(.*)' of undefined(?: or null)?`, "Cannot read properties of undefined (reading '$1')"),
		reword(anywhere, `Must call super constructor in derived class before .*`,
			"Must call super constructor in derived class before accessing 'this' or returning from derived constructor"),
		reword(anywhere, `Illegal generator state`, "Generator is already running"),
		reword(anywhere, `Could not convert .* to primitive`, "Cannot convert object to primitive value"),
		reword(anywhere, `Expecting a function in instanceof check.*`, "Right-hand side of 'instanceof' is not callable"),
		reword(anywhere, `prototype is not an object`, "Function has non-object prototype 'undefined' in instanceof check"),
		reword(`BigInt`, `Cannot convert (-?\d*\.\d+|NaN) to a BigInt`, "The number $1 cannot be converted to a BigInt because it is not an integer"),
		reword(anywhere, `No initial value`, "Reduce of empty array with no initial value"),
		reword(anywhere, `toFixed\(\) precision( .*)`, "toFixed() digits argument$1"),
		reword(anywhere, `(to\w+\(\)) precision( .*)`, "$1 argument$2"),
		reword(anywhere, `Method Date\.prototype\.\w+ is called on incompatible receiver`, "this is not a Date object."),
		reword(anywhere, `(Invalid value used (?:as weak map key|in weak set)): .*`, "$1"),
		reword(anywhere, `(The iterator does not provide a 'throw' method)`, "$1."),
		reword(anywhere, `Malformed URI`, "URI malformed"),
		reword(anywhere, `(.*incompatible receiver )\[object ((?:Weak)?(?:Map|Set)|Promise)\]`, "$1#<$2>"),
		reword(anywhere, `(.*incompatible receiver |Cannot delete property '.*' of )\[object Object\]`, "$1#<Object>"),
		reword(anywhere, `\[object Object\] is not extensible`, "#<Object> is not extensible"),
		reword(anywhere, `(Invalid property descriptor\. Cannot both .*attribute)`, "$1, #<Object>"),
		reword(anywhere, `Invalid regular expression \(regexp2\): (.*?) \(.*missing closing \).*`, "Invalid regular expression: /$1/: Unterminated group"),
		reword(anywhere, `SyntaxError: (.*?)(?: at <eval>:\d+:\d+| \(and \d+ more errors\))*`, "$1"),
		reword(anywhere, `(Cannot write private member \S+) from( .*)`, "$1 to$2"),
		reword(`sort|reverse|fill`, ``, "Cannot assign to read only property '0' of object '[object Array]'"),
		reword(`pop|shift|splice`, `(Cannot delete property '\d+' of ).*`, "$1[object Array]"),
		reword(`(matchAll)`, `RegExp doesn't have global flag set`, "String.prototype.$1 called with a non-global RegExp argument"),
		reword(`normalize`, `(The normalization form .*D)`, "$1."),
		reword(`construct`, noFunction, "$1 is not a constructor"),
		reword(`apply`, notObject, "CreateListFromArrayLike called on non-object"),
		reword(`(ownKeys|get|set|has|deleteProperty)`, notObject, "Reflect.$1 called on non-object"),
		reword(`code`, notObject, "Iterator result $1 is not an object"),
	}
})

// olderWordings turn today's messages into Node 10's.
var olderWordings = sync.OnceValue(func() []rewording {
	return []rewording{
		reword(``, `Cannot (read|set) properties of (\w+) \(\w+ ('.*')\)`, "Cannot $1 property $3 of $2"),
		reword(``, `Cannot access '(.*)' before initialization`, "$1 is not defined"),
		reword(``, `Cannot destructure property '(.*?)' of .*`, "Cannot destructure property `$1` of 'undefined' or 'null'."),
		reword(``, `Cannot destructure '.*`, "Cannot destructure 'undefined' or 'null'."),
	}
})

// forVersion takes a message in today's wording.
func (e *Errors) forVersion(message string) string {
	if e.node < modernWordingSince {
		for _, r := range olderWordings() {
			if r.pattern.MatchString(": " + message) {
				return r.pattern.ReplaceAllString(": "+message, r.replacement)
			}
		}
	}
	return message
}

// isRaw reports whether an object is an error that goja raised and that still has goja's wording.
func (e *Errors) isRaw(object *goja.Object) bool {
	return !js.IsProxy(object) && object.ClassName() == "Error" && !e.hasOrigin(object)
}

// Reword gives an error that goja itself raised V8's message and stack. It leaves any other value alone.
func (e *Errors) Reword(thrown goja.Value) {
	object, ok := thrown.(*goja.Object)
	if !ok || !e.isRaw(object) {
		return
	}
	// A snippet may have frozen an error that reached it through eval.
	_ = e.Try(func() {
		e.Constructor(js.Get(object, "name").String())
		frames := fromGojaText(js.Get(object, "stack").String())
		if len(frames) == 0 {
			frames = []frame{{}}
		}
		before := js.Get(object, "message").String()
		e.refuseNewerFlags(before)
		if message := e.forVersion(e.translate(object, before, frames[0])); message != before {
			js.Hide(object, "message", e.ToValue(message))
		}
		e.setStack(object, e.visible(frames))
	})
}

// newerFlags are those of regular expressions that goja lacks, with the Node version that brought each.
var newerFlags = []struct {
	flag  string
	since int
}{{"d", 16}, {"v", 20}}

func (e *Errors) refuseNewerFlags(message string) {
	flags, invalid := strings.CutPrefix(message, "Invalid flags supplied to RegExp constructor ")
	for _, newer := range newerFlags {
		if invalid && e.node >= newer.since && strings.Contains(flags, newer.flag) {
			e.refuse("the RegExp flag " + newer.flag)
		}
	}
}

func (e *Errors) translate(thrown *goja.Object, message string, top frame) string {
	var site lower.Site
	var name string
	place := top.function
	if code := e.code(top.source); code != nil {
		site, name = code.Sites[top.offset], code.File.IdentifierAt(top.offset)
		if place = string(site.Kind); place == "" {
			place = "code"
		}
	}
	if fromGuards := e.explain(thrown, message, site); fromGuards != "" {
		return fromGuards
	}
	subject := place + ": " + message
	for _, r := range rewordings() {
		unknown := site.Text == "" && strings.Contains(r.replacement, "{site}") || name == "" && strings.Contains(r.replacement, "{name}")
		if !unknown && r.pattern.MatchString(subject) {
			return strings.NewReplacer("{site}", site.Text, "{name}", name).Replace(r.pattern.ReplaceAllString(subject, r.replacement))
		}
	}
	if match := callbackFault().FindStringSubmatch(message); match != nil && (top.source == "" || match[2] == "") {
		return e.describeCallback(match[1]+match[2]) + " is not a function"
	}
	return message
}

var callbackFault = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?s:` + noFunction + `|(.*) is not a function)$`) })

// describeCallback has only goja's text of the value to go by.
func (e *Errors) describeCallback(text string) string {
	isObject := strings.HasPrefix(text, "[object ")
	_, notNumber := strconv.ParseFloat(text, 64)
	switch {
	case e.node < typedValuesSince && isObject:
		return "#<" + strings.Trim(text[len("[object"):], " ]") + ">"
	case e.node < typedValuesSince, text == "undefined":
		return text
	case isObject:
		return "object"
	case text == "null":
		return "object null"
	case text == "true", text == "false":
		return "boolean " + text
	case notNumber == nil:
		return "number " + text
	}
	return `string "` + text + `"`
}
