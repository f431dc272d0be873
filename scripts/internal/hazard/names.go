package hazard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Spelling returns an expression whose value is a name, and whose text does not contain it.
func Spelling(random *rand.Rand, name string) string {
	cut := 1 + random.IntN(len(name)-1)
	if random.IntN(5) == 0 {
		backwards := []byte(name)
		slices.Reverse(backwards)
		return fmt.Sprintf("[...'%s'].reverse().join('')", backwards)
	}
	form := Pick(random, "('%s' + '%s')", "['%s', '%s'].join('')", "`${'%s'}%s`", "'%s-%s'.replace('-', '')")
	return fmt.Sprintf(form, name[:cut], name[cut:])
}

// optionalMembers has, on each line, the path to an object and the members that only some runtimes give it.
const optionalMembers = `root: WeakRef FinalizationRegistry AggregateError Iterator Float16Array DisposableStack SuppressedError globalThis
root: structuredClone queueMicrotask AbortController EventTarget MessageChannel BroadcastChannel TextEncoder atob DOMException
root: performance crypto navigator fetch Blob CustomEvent setImmediate requestIdleCallback scheduler reportError Buffer
Promise: allSettled any withResolvers try
Object: fromEntries hasOwn groupBy
Array: fromAsync
Array.prototype: at flat findLast toSorted with
String.prototype: at replaceAll matchAll isWellFormed
Set.prototype: union isSubsetOf
Map: groupBy
Map.prototype: getOrInsert
ArrayBuffer.prototype: transfer resize
Uint8Array: fromBase64
Symbol: dispose asyncDispose matchAll
Math: f16round sumPrecise
RegExp: escape
JSON: rawJSON
Error: isError captureStackTrace`

// Presence returns an expression that says whether the runtime has some built-in, without naming it.
func Presence(random *rand.Rand) string {
	path, members, _ := strings.Cut(Pick(random, strings.Split(optionalMembers, "\n")...), ": ")
	owner := "root"
	for step := range strings.SplitSeq(path, ".") {
		if step != "root" {
			owner += "[" + Spelling(random, step) + "]"
		}
	}
	form := Pick(random,
		"(typeof %[1]s[%[2]s] !== 'undefined')",
		"(typeof Reflect.get(%[1]s, %[2]s) === 'function')",
		"(%[2]s in %[1]s)",
		"Object.getOwnPropertyNames(%[1]s).includes(%[2]s)",
		"Reflect.ownKeys(%[1]s).includes(%[2]s)",
		"Boolean(Object.getOwnPropertyDescriptor(%[1]s, %[2]s))",
	)
	return fmt.Sprintf(form, owner, Spelling(random, Pick(random, strings.Fields(members)...)))
}
