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
		reword(anywhere, `Cannot read property '(.*)' of undefined(?: or null)?`, "Cannot read properties of undefined (reading '$1')"),
		reword(anywhere, `Must call super constructor in derived class before .*`,
			"Must call super constructor in derived class before accessing 'this' or returning from derived constructor"),
		reword(anywhere, `Illegal generator state`, "Generator is already running"),
		reword(anywhere, `Could not convert .* to primitive`, "Cannot convert object to primitive value"),
		reword(anywhere, `Expecting a function in instanceof check.*`, "Right-hand side of 'instanceof' is not callable"),
		reword(`BigInt`, `Cannot convert (-?\d*\.\d+|NaN|-?Infinity) to a BigInt`, "The number $1 cannot be converted to a BigInt because it is not an integer"),
		reword(`BigInt`, `(Cannot convert .* to a BigInt)`, "$1"),
		reword(anywhere, `No initial value`, "Reduce of empty array with no initial value"),
		reword(anywhere, `toFixed\(\) precision( .*)`, "toFixed() digits argument$1"),
		reword(anywhere, `(to\w+\(\)) precision( .*)`, "$1 argument$2"),
		reword(anywhere, `Method Date\.prototype\.get\w+ is called on incompatible receiver`, "this is not a Date object."),
		reword(`set|add`, `(Invalid value used (?:as weak map key|in weak set)): .*`, "$1"),
		reword(anywhere, `(The iterator does not provide a 'throw' method)`, "$1."),
		reword(anywhere, `Malformed URI`, "URI malformed"),
		reword(anywhere, `(Method `+collections+`\..* receiver )\[object ((?:Weak)?(?:Map|Set)|Promise)\]`, "$1#<$2>"),
		reword(anywhere, `(Method `+collections+`\..* receiver |Cannot delete property '.*' of )\[object Object\]`, "$1#<Object>"),
		reword(anywhere, `\[object Object\] is not extensible`, "#<Object> is not extensible"),
		reword(anywhere, `(Invalid property descriptor\. Cannot both .*attribute)`, "$1, #<Object>"),
		reword(anywhere, `Invalid regular expression \(regexp2\): (.*?) \(.*missing closing \).*`, "Invalid regular expression: /$1/: Unterminated group"),
		reword(`sort|reverse|fill`, ``, "Cannot assign to read only property '0' of object '[object Array]'"),
		reword(`pop|shift|splice`, `(Cannot delete property '\d+' of ).*`, "$1[object Array]"),
		reword(`(matchAll)`, `RegExp doesn't have global flag set`, "String.prototype.$1 called with a non-global RegExp argument"),
		reword(`normalize`, `(The normalization form .*D)`, "$1."),
		reword(`construct`, `Value is not an object: (`+primitive+`)`, "$1 is not a constructor"),
		reword(`code`, `Value is not an object: (\d+|true|false)`, "Iterator result $1 is not an object"),
		reword(`code`, `(Cannot assign to read only property '(?:undefined|NaN|Infinity)')`, "$1 of object '#<Object>'"),
		reword(`apply`, notObject, "CreateListFromArrayLike called on non-object"),
		reword(anywhere, `Method (Boolean)\.prototype\.(\w+) is called on incompatible receiver`, "$1.prototype.$2 requires that 'this' be a $1"),
		reword(anywhere, `(String)\.prototype\.(valueOf|toString) is called on incompatible receiver`, "$1.prototype.$2 requires that 'this' be a $1"),
		reword(`[gs]et(?:Big)?(?:Int|Uint|Float)\d+`, `Index \d+ is out of bounds`, "Offset is outside the bounds of the DataView"),
		reword(`keys|values|entries|assign|getPrototypeOf|getOwnProperty\w+|hasOwn|hasOwnProperty`, `(`+noObject+`)`, "$1"),
		reword(`(ownKeys|get|set|has|deleteProperty)`, notObject, "Reflect.$1 called on non-object"),
	}
})

// syntaxWordings turn the parsers' messages into V8's.
var syntaxWordings = sync.OnceValue(func() []rewording {
	return []rewording{
		reword(``, `Unexpected end of file`, "Unexpected end of input"),
		reword(``, `Unexpected "([)\]};,:=*])"`, "Unexpected token '$1'"),
		reword(``, `Unterminated string literal`, "Invalid or unexpected token"),
	}
})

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
	// A library may have frozen the error.
	_ = e.Try(func() {
		e.Constructor(js.Get(object, "name").String())
		frames := fromGojaText(js.Get(object, "stack").String())
		if len(frames) == 0 {
			frames = []frame{{}}
		}
		before := js.Get(object, "message").String()
		e.refuseNewerFlags(before)
		message, isKnown := e.translate(object, before, frames[0])
		e.setMessage(object, message, isKnown, frames[0])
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
		if invalid && e.Node >= newer.since && strings.Contains(flags, newer.flag) {
			e.Refuse("the RegExp flag " + newer.flag)
		}
	}
}

func (e *Errors) translate(thrown *goja.Object, message string, top frame) (words string, isKnown bool) {
	var site lower.Site
	var name string
	place := top.function
	if code := e.Code(top.source); code != nil {
		site, name = code.Sites[top.offset], code.File.IdentifierAt(top.offset)
		if place = string(site.Kind); place == "" {
			place = "code"
		}
	}
	if fromGuards := e.explain(thrown, message, site); fromGuards != "" {
		return fromGuards, true
	}
	subject := place + ": " + message
	// goja shows a symbol as it would a string, so a computed key is in doubt.
	hasComputedKey := site.Kind == lower.AssignmentSite && site.Text == "" && namedKeyFault().MatchString(message)
	if hasComputedKey || ambiguousMessages().MatchString(subject) || e.IsLanguage(top.source) {
		return message, false
	}
	for _, r := range rewordings() {
		unknown := site.Text == "" && strings.Contains(r.replacement, "{site}") || name == "" && strings.Contains(r.replacement, "{name}")
		if !unknown && r.pattern.MatchString(subject) {
			return strings.NewReplacer("{site}", site.Text, "{name}", name).Replace(r.pattern.ReplaceAllString(subject, r.replacement)), true
		}
	}
	if match := callbackFault().FindStringSubmatch(subject); match != nil {
		return e.describeCallback(match[1]+match[2]+match[3], match[3] == "")
	}
	if match := privateFault().FindStringSubmatch(message); match != nil {
		// V8 has other words for a method.
		code := e.Code(top.source)
		return strings.Replace(message, "write private member "+match[1]+" from", "write private member "+match[1]+" to", 1),
			code != nil && !code.PrivateMethods[match[1]]
	}
	return message, sameMessages().MatchString(subject)
}

// takesCallback names the built-ins in which only the callback can be the value that is no function.
const takesCallback = `every|filter|find|findIndex|findLast|findLastIndex|forEach|from|map|reduce|reduceRight|some`

var (
	// Where goja does not say that the value is a primitive, only a plain word can be no array or regular expression.
	callbackFault = anyOf(`(?:`+takesCallback+`): `, notObject, `([\w.-]+) is not a function`,
		`(?:Value is not callable: |Not a function: )?(\[object \w+\])(?: is not a function)?`)
	namedKeyFault = anyOf(``, `Cannot add property (?:\D.*)?, object is not extensible`)
	privateFault  = anyOf(``, `Cannot (?:read|write) private member (\S+) from an object whose class did not declare it`)
)

// describeCallback has only goja's text of the value to go by.
func (e *Errors) describeCallback(text string, isPrimitive bool) (words string, isKnown bool) {
	_, notNumber := strconv.ParseFloat(text, 64)
	switch isKnown = true; {
	case e.Node < typedValuesSince && text == "[object Object]":
		text = "#<Object>"
	case e.Node < typedValuesSince, text == "undefined":
		isKnown = isPrimitive
	case !isPrimitive:
		text = "object"
	case text == "null":
		text = "object null"
	case text == "true", text == "false":
		text = "boolean " + text
	case notNumber == nil:
		text = "number " + text
	default:
		text = `string "` + text + `"`
	}
	return text + " is not a function", isKnown
}
