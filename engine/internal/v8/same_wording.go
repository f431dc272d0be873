package v8

import (
	"regexp"
	"strings"
	"sync"
)

func anyOf(prefix string, patterns ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^` + prefix + `(?s:` + strings.Join(patterns, "|") + `)$`)
	})
}

const (
	// primitive is a value that goja and V8 show alike. A string is not, since goja shows a symbol as one.
	primitive = `(?:undefined|null|true|false|NaN|-?Infinity|-?[\d.]+)`
	// collections have their class in the message for a wrong receiver.
	collections = `(?:Weak)?(?:Map|Set)`
)

// sameSyntaxErrors are the faults that the parsers and V8 word alike.
var sameSyntaxErrors = anyOf(``,
	`Identifier '.*' has already been declared`, `Unexpected end of input`, `Unexpected strict mode reserved word`,
	`Strict mode code may not include a with statement`, `Duplicate parameter name not allowed in this context`,
	`Illegal (?:return|break) statement`, `Missing initializer in (?:const|using) declaration`, `'super' keyword unexpected here`,
	`Cannot use (?:import statement|'import.meta') outside a module`, `Unexpected token 'export'`,
)

// sameMessages are those of goja's that V8 has for the same cause. Like a rewording, each is matched after its place.
var sameMessages = anyOf(anywhere+`: `,
	`[^ ]+ is not defined`, `Assignment to constant variable\.`, `Identifier '.*' has already been declared`,
	`Cannot convert (?:a Symbol value to a (?:number|string)|a BigInt value to a number|object to primitive value)`,
	`Cannot mix BigInt and other types, use explicit conversions`,
	`Cannot convert (?:undefined|null|\d\w*) to a BigInt`, `Do not know how to serialize a BigInt`, `Division by zero`,
	`Invalid flags supplied to RegExp constructor '.*'`, `Invalid array length`, `Invalid time value`, `Invalid code point `+primitive, `Invalid count value: `+primitive,
	`Cannot redefine property: .*`, `Cannot (?:add|define) property .*, object is not extensible`,
	`Cannot delete property '\d+' of \[object Array\]`, `Cyclic __proto__ value`, `(?:Symbol|BigInt) is not a constructor`, circular,
	`(?:Property description must be an object|Object prototype may only be an Object or null): `+primitive,
	`Object\.defineProperty called on non-object`, `Constructor \w+ requires 'new'`, `Cannot create proxy with a non-object as target or handler`,
	`Derived constructors may only return object or undefined`, `Super constructor may only be called once`,
	`Method `+collections+`\.prototype\.\w+ called on incompatible receiver \[object Array\]`,
	`Private method '.*' is not writable`, `'#.*' was defined without a getter`,
	`toString\(\) radix argument must be between 2 and 36`, `First argument to DataView constructor must be an ArrayBuffer`,
	`First argument to String\.prototype\.\w+ must not be a regular expression`,
	`String\.prototype\.replaceAll called with a non-global RegExp argument`,
	`'(?:set|deleteProperty|defineProperty)' on proxy: trap returned falsish for property '.*'`,
	`'ownKeys' on proxy: trap returned extra keys but proxy target is non-extensible`,
	`'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments objects for calls to them`,
)

// ambiguousMessages are goja's for several causes, which V8 words differently.
var ambiguousMessages = anyOf(``,
	`(?:push|unshift|splice|concat): Invalid array length`, anywhere+`: Cannot redefine property: (?:length|prototype)`,
	`call: Cannot convert a Symbol value to a string`, `assignment: 'caller', .*`,
)

// falseFaults are those that goja raises where V8 may raise none.
var falseFaults = anyOf(``, `Identifier 'arguments' has already been declared`, `Cannot add private .* non-extensible .*`)
