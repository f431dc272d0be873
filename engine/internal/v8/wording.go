package v8

import (
	"cmp"
	"regexp"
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
		reword(anywhere, `Cannot access a variable before initialization`, "Cannot access '{name}' before initialization"),
		reword(anywhere, `Cannot read property '(.*)' of undefined(?: or null)?`, "Cannot read properties of undefined (reading '$1')"),
		reword(anywhere, `Must call super constructor in derived class before .*`,
			"Must call super constructor in derived class before accessing 'this' or returning from derived constructor"),
		reword(anywhere, `Illegal generator state`, "Generator is already running"),
		reword(anywhere, `Could not convert .* to primitive`, "Cannot convert object to primitive value"),
		reword(anywhere, `Expecting a function in instanceof check.*`, "Right-hand side of 'instanceof' is not callable"),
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
	return !js.IsProxy(object) && object.ClassName() == "Error" && !e.Stacks.hasOrigin(object)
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
		raised := e.faultOf(object, frames)
		e.refuseNewerFlags(raised.message)
		if falseFaults().MatchString(raised.message) {
			e.Refuse("code that the host may run without this error: " + raised.message)
		}
		message, sure := e.translate(raised)
		e.setMessage(object, message, min(sure, e.mostCertainty(raised, message)), frames[0])
		e.Stacks.setStack(object, e.Stacks.visible(frames))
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

// fault is an error as goja raised it.
type fault struct {
	thrown         *goja.Object
	class, message string
	frames         []frame
	// place is as in a rewording. In the snippet's own code, there are also its file and the site.
	place string
	code  *Code
	site  lower.Site
}

func (e *Errors) faultOf(thrown *goja.Object, frames []frame) fault {
	f := fault{
		thrown: thrown, class: js.Get(thrown, "name").String(), message: js.Get(thrown, "message").String(),
		frames: frames, place: frames[0].function, code: e.Code(frames[0].source),
	}
	if f.code != nil {
		f.site = f.code.Sites[frames[0].offset]
		f.place = cmp.Or(string(f.site.Kind), "code")
	}
	return f
}

func (f fault) subject() string { return f.place + ": " + f.message }

// caller is the frame that called the built-in at fault.
func (f fault) caller() frame {
	if f.code != nil || len(f.frames) < 2 {
		return frame{}
	}
	return f.frames[1]
}

func (e *Errors) translate(f fault) (words string, sure certainty) {
	if fromGuards := e.Guards.explain(f.thrown, f.message, f.site); fromGuards != "" {
		return fromGuards, known
	}
	subject, name := f.subject(), ""
	switch {
	case f.message == classCalled:
		return e.describeClassCall(f)
	case ambiguousMessages().MatchString(subject), e.IsLanguage(f.frames[0].source):
		return f.message, unknown
	case f.message == "Invalid array length" && f.class != "RangeError":
		return f.message, unknown
	case f.place == "BigInt" && f.class == "RangeError":
		number := strings.TrimSuffix(strings.TrimPrefix(f.message, "Cannot convert "), " to a BigInt")
		return "The number " + number + " cannot be converted to a BigInt because it is not an integer", knownIf(number != f.message)
	case f.code != nil:
		name = f.code.File.IdentifierAt(f.frames[0].offset)
	}
	if f.message == "Assignment to constant variable." && f.code != nil && f.code.Resources[name] && !e.SpiderMonkey {
		// A const elsewhere in the file may have the same name.
		return "Assignment to using variable.", likely
	}
	for _, r := range rewordings() {
		lacksPart := f.site.Text == "" && strings.Contains(r.replacement, "{site}") || name == "" && strings.Contains(r.replacement, "{name}")
		if !lacksPart && r.pattern.MatchString(subject) {
			return strings.NewReplacer("{site}", f.site.Text, "{name}", name).Replace(r.pattern.ReplaceAllString(subject, r.replacement)), known
		}
	}
	if match := callbackFault().FindStringSubmatch(subject); match != nil {
		return e.describeCallback(f, match[1]+match[2]+match[3])
	}
	if match := privateFault().FindStringSubmatch(f.message); match != nil {
		// V8 has other words for a method.
		return strings.Replace(f.message, "write private member "+match[1]+" from", "write private member "+match[1]+" to", 1),
			knownIf(f.code != nil && !f.code.PrivateMethods[match[1]])
	}
	return f.message, knownIf(sameMessages().MatchString(subject))
}

const classCalled = "Class constructor cannot be invoked without 'new'"

// describeClassCall has only the callee's source text to go by. Unless the file has such a class, that may be another
// name for one, or an interface of the host's with words of its own.
func (e *Errors) describeClassCall(f fault) (words string, sure certainty) {
	code, callee := f.code, f.site.Text
	if caller := f.caller(); e.Code(caller.source) != nil && (f.place == "call" || f.place == "apply") {
		code = e.Code(caller.source)
		callee = strings.TrimSuffix(code.Sites[caller.offset].Text, "."+f.place)
	}
	if callee == "" {
		return f.message, unknown
	}
	name := callee[strings.LastIndex(callee, ".")+1:]
	if sure = likely; code.ClassNames[name] {
		sure = known
	}
	return "Class constructor " + name + " cannot be invoked without 'new'", sure
}

// takesCallback names the built-ins whose value that is no function is most often the callback.
const takesCallback = `every|filter|find|findIndex|findLast|findLastIndex|forEach|from|map|reduce|reduceRight|some`

var (
	// Where goja does not say that the value is a primitive, only a plain word can be no array or regular expression.
	callbackFault = anyOf(`(?:`+takesCallback+`): `, notObject, `([\w.-]*) is not a function`,
		`(?:Value is not callable: |Not a function: )?(\[object \w+\])(?: is not a function)?`)
	privateFault = anyOf(``, `Cannot (?:read|write) private member (\S+) from an object whose class did not declare it`)
)

// describeCallback is given goja's text of a value that is no function.
func (e *Errors) describeCallback(f fault, text string) (words string, sure certainty) {
	const noFunction = " is not a function"
	callback := e.Guards.argument(f.caller())
	switch {
	case callback == nil, js.Callable(callback) != nil:
		// The call was indirect, or the value is an iterator's result.
		return text + noFunction, likely
	case e.Node == typedValuesSince && f.message == text+noFunction:
		// There, an iterator's helpers show their own name.
		return js.DescribeWithType(callback) + noFunction, likely
	case e.Node >= typedValuesSince:
		return js.DescribeWithType(callback) + noFunction, known
	case f.place == "forEach" && !goja.IsUndefined(callback):
		// That of a Map or a Set shows the type too.
		return js.Describe(callback) + noFunction, likely
	}
	return js.Describe(callback) + noFunction, knownIf(!strings.HasPrefix(text, "[object ") || text == "[object Object]")
}
