package v8

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
)

const (
	// named is a key or a value that goja shows as a string, although it may be a symbol.
	named   = `(?:\D.*)?`
	operand = `(?:\(-?[\w$.]+\)|-?[\w$.]+(?:\([\w$.]*\))?)`
	// plainLiteral is neither a symbol nor a BigInt.
	plainLiteral  = `(?:-?[\d.]+|true|false|null|undefined)`
	expressionEnd = `(?:[ \t]*[;,)\]}].*|\s*)`
)

var (
	// likelyMessages are in V8's words for the common cause. Like a rewording, each is matched after its place.
	likelyMessages = anyOf(``,
		anywhere+`: '(?:delete|define)Property' on proxy: trap returned falsish for property '`+named+`'`,
		anywhere+`: Iterator value `+named+` is not an entry object`,
		// Either of two arguments may be at fault.
		`apply: CreateListFromArrayLike .*`, `construct: .* is not a constructor`,
		// goja leaves out the flags.
		anywhere+`: Invalid regular expression: .*`,
	)
	namedKeyFault = anyOf(``,
		`Cannot add property `+named+`, object is not extensible`, `'set' on proxy: trap returned falsish for property '`+named+`'`,
	)
	// goja reports the sum of a BigInt and a symbol as a mix of types. These expressions can be no such sum.
	surelyMixes = anyOf(``,
		operand+` *(?:[-*/%&|^]|<<|>>>?)=? *`+operand+expressionEnd,
		operand+` *\+=? *`+plainLiteral+expressionEnd, plainLiteral+` *\+ *`+operand+expressionEnd,
	)
)

// mostCertainty finds the faults for which goja has one message and V8 several. It is given the words for the common cause.
func (e *Errors) mostCertainty(f fault, words string) certainty {
	var isAmbiguous bool
	switch {
	case likelyMessages().MatchString(f.place + ": " + words), e.isInLibrary(f.frames):
		isAmbiguous = true
	case namedKeyFault().MatchString(words):
		isAmbiguous = f.place == "assign" || f.site.Kind == lower.AssignmentSite && f.site.Text == ""
	case strings.HasPrefix(words, "Cannot mix BigInt") && f.code != nil:
		isAmbiguous = !surelyMixes().MatchString(f.code.File.From(f.frames[0].offset))
	case strings.HasPrefix(words, "Cannot redefine property: "):
		// A proxy has words of its own.
		target, isKept := e.Guards.argument(f.caller()).(*goja.Object)
		isAmbiguous = !isKept || js.IsProxy(target)
	case f.place == "code" && strings.HasSuffix(words, "of object '#<Object>'"):
		// That is the global object.
		isAmbiguous = e.InBrowser
	}
	if isAmbiguous {
		return likely
	}
	return known
}

// isInLibrary reports whether a built-in library of evloop's is at fault. The host's own may check a value sooner,
// or go about its work in another way.
func (e *Errors) isInLibrary(frames []frame) bool {
	at := slices.IndexFunc(frames, func(f frame) bool { return f.source != "" && f.source != js.BootstrapName })
	return at >= 0 && e.Code(frames[at].source) == nil
}
