package touches

import (
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/lower"
)

// Intrinsics is the owner of the functions that lowered code calls.
const Intrinsics = "intrinsics"

// everyOther stands for the members of an owner that are not listed.
const everyOther = "*"

// symbols names those under which built-ins have members.
var symbols = map[string]*goja.Symbol{
	"@@iterator": goja.SymIterator, "@@species": goja.SymSpecies, "@@toStringTag": goja.SymToStringTag,
	"@@toPrimitive": goja.SymToPrimitive, "@@hasInstance": goja.SymHasInstance, "@@match": goja.SymMatch, "@@matchAll": goja.SymMatchAll,
	"@@replace": goja.SymReplace, "@@search": goja.SymSearch, "@@split": goja.SymSplit,
}

type member struct{ owner, name string }

type effectTable map[member]effect

func (t effectTable) add(owners, names string, e effect) {
	for owner := range strings.FieldsSeq(owners) {
		for name := range strings.FieldsSeq(names) {
			t[member{owner, name}] = e
		}
	}
}

var (
	converts = uses(shallow, shallow, shallow)
	// callsBack is for a method that reads its receiver, and only keeps or tests what a callback returns.
	callsBack = uses(unread, shallow, unread)
	inspects  = uses(deep, unread, deep)
)

// effects has the built-ins that are accounted for. One with a nil effect, like one that is missing, accounts for itself.
var effects = sync.OnceValue(func() effectTable {
	t := effectTable{}
	t.addObjects()
	t.addLists()
	t.addCollections()
	t.addPrimitives()
	t.addEngine()
	return t
})

func (t effectTable) addObjects() {
	t.add("globalThis", "Object Proxy Iterator", unnoted)
	t.add("Object", "is", unnoted)
	t.add("Object Reflect", "getOwnPropertyDescriptors getOwnPropertyNames getOwnPropertySymbols isFrozen isSealed ownKeys", converts)
	t.add("Object", "keys values entries", converts)
	t.add("Object Reflect", "getOwnPropertyDescriptor hasOwn get has", readsKey(0))
	t.add("Object Reflect", "defineProperty deleteProperty", definesKey)
	t.add("Object Reflect", "getPrototypeOf isExtensible", readsChain)
	t.add("Object Reflect", "freeze seal preventExtensions setPrototypeOf assign", uses(unread, unread, changed, shallow))
	t.add("Object", "create", uses(shallow, unread, unread, pairs))
	t.add("Object", "defineProperties", uses(shallow, unread, changed, pairs))
	t.add("Object", "fromEntries", uses(pairs, unread, pairs))
	t.add("Object Map", "groupBy", converts)
	t.add("Object.prototype", "hasOwnProperty propertyIsEnumerable", readsKey(-1))
	t.add("Object.prototype", "isPrototypeOf", readsChain)
	t.add("Object.prototype", "__proto__", accessesPrototype)
	t.add("Object.prototype", "toString", tagsType)
	t.add("Object.prototype", "valueOf", unnoted)
	t.add("Object.prototype Error.prototype", "toLocaleString", converts)
	t.add("Reflect", "set", setsKey)
	t.add("Reflect", "apply", applies(2))
	t.add("Reflect", "construct", constructs)
	t.add("Function.prototype", "call", forwards)
	t.add("Function.prototype", "apply", applies(1))
	t.add("Function.prototype", "bind", binds)
	t.add("Function.prototype", "toString", converts)
	t.add("Function.prototype", "@@hasInstance", testsInstance)
	t.add("JSON", "parse", converts)
	t.add("JSON", "stringify", inspects)
	t.add("Error", "captureStackTrace", uses(shallow, unread, changed, shallow))
	t.add("Error", "isError", unnoted)
	t.add("Error", "prepareStackTrace", converts)
	t.add("Error.prototype", "toString", uses(shallow, pairs, unread))
	t.add("Promise Promise.prototype", everyOther, unnoted)
	t.add("Promise", "all allSettled any race", uses(unread, shallow, shallow))
}

func (t effectTable) addLists() {
	const lists = "Array.prototype TypedArray.prototype"
	t.add("globalThis", "Array", unnoted)
	t.add("globalThis", `ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
		Float16Array Float32Array Float64Array BigInt64Array BigUint64Array`, uses(pairs, unread, pairs))
	t.add("Array ArrayBuffer TypedArray Map Set RegExp", "isArray isView @@species", unnoted)
	t.add("Array", "of", callsBack)
	t.add("Array", "from", uses(shallow, shallow, shallow, unread))
	t.add("TypedArray", "from of", uses(pairs, shallow, pairs))
	t.add(lists, "every filter find findIndex findLast findLastIndex forEach reduce reduceRight some", callsBack)
	t.add(lists, "at slice toReversed", converts)
	t.add(lists, "includes indexOf lastIndexOf", uses(shallow, shallow, unread, shallow))
	t.add(lists, "join toString toLocaleString toSorted", uses(shallow, pairs, shallow))
	t.add(lists, "keys values entries @@iterator", iterates)
	t.add(lists, "copyWithin reverse", uses(shallow, changed, shallow))
	t.add(lists, "sort", sorts)
	t.add("Array.prototype", "map", callsBack)
	t.add("Array.prototype", "concat flatMap", converts)
	t.add("Array.prototype", "flat", uses(deep, deep, shallow))
	t.add("Array.prototype", "with", uses(shallow, shallow, shallow, unread))
	t.add("Array.prototype", "toSpliced", uses(shallow, shallow, shallow, shallow, unread))
	t.add("Array.prototype", "push", pushes)
	t.add("Array.prototype", "pop shift unshift", uses(shallow, changed, unread))
	t.add("Array.prototype", "splice", uses(shallow, changed, shallow, shallow, unread))
	t.add("Array.prototype", "fill", uses(shallow, changed, unread, shallow))
	// Only detaching a buffer changes these, and that touches everything.
	t.add("TypedArray.prototype ArrayBuffer.prototype DataView.prototype",
		"byteLength length maxByteLength resizable detached @@toStringTag", unnoted)
	t.add("TypedArray.prototype DataView.prototype", "buffer byteOffset", locates)
	t.add("TypedArray.prototype ArrayBuffer.prototype", "map slice subarray with", converts)
	t.add("TypedArray.prototype", "fill set", uses(shallow, changed, pairs))
	for kind := range strings.FieldsSeq("Int8 Uint8 Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64") {
		t.add("DataView.prototype", "get"+kind, converts)
		t.add("DataView.prototype", "set"+kind, uses(shallow, changed, shallow))
	}
	t.add("Iterator.prototype", "@@iterator @@toStringTag", unnoted)
	t.add("Iterator.prototype Iterator", "drop every filter find flatMap forEach from map reduce some take toArray", converts)
	t.add("Generator.prototype", "next return throw", advances)
}

func (t effectTable) addCollections() {
	const all, listed = "Map.prototype Set.prototype WeakMap.prototype WeakSet.prototype", "Map.prototype Set.prototype"
	t.add("globalThis", "Map WeakMap", uses(pairs, unread, pairs))
	t.add("globalThis", "Set WeakSet", converts)
	t.add(all, "get has", readsEntry)
	t.add(all, "set", changesEntry(true))
	t.add(all, "add delete", changesEntry(false))
	t.add(all, "clear getOrInsert getOrInsertComputed", uses(unread, changed, unread))
	t.add(listed, "size", countsEntries)
	t.add(listed, "forEach", callsBack)
	t.add(listed, "keys values entries @@iterator", iterates)
	t.add("Set.prototype", "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union", converts)
}

func (t effectTable) addPrimitives() {
	t.add("globalThis", `Number BigInt String Symbol Date RegExp parseInt parseFloat isNaN isFinite decodeURI decodeURIComponent
		encodeURI encodeURIComponent escape unescape`, converts)
	t.add("globalThis", "Boolean", unnoted)
	t.add(`Math Number Number.prototype BigInt BigInt.prototype Boolean.prototype String String.prototype Symbol Symbol.prototype
		Date Date.prototype RegExp.prototype`, everyOther, converts)
	t.add("String", "raw", uses(deep, unread, deep))
	for part := range strings.FieldsSeq("FullYear Month Date Hours Minutes Seconds Milliseconds") {
		t.add("Date.prototype", "setTime setYear set"+part+" setUTC"+part, uses(shallow, changed, shallow))
	}
	t.add("RegExp.prototype", "exec test @@match @@matchAll @@replace @@search @@split", searches)
	t.add("RegExp.prototype", "compile", nil)
	t.add("RegExp", "escape", converts)
	t.add("RegExp", everyOther, readsLastMatch)
}

func (t effectTable) addEngine() {
	// Indenting is rare, so a group touches everything and the other methods need no cell for it.
	t.add("console", everyOther, inspects)
	t.add("console", "group groupCollapsed groupEnd", nil)
	t.add("engine/inspect", "format formatWithOptions inspect", inspects)
	t.add("engine/inspect", "stripVTControlCharacters", unnoted)
	t.add("engine/inspect", "kindOf", readsChain)
	t.add("engine/runtime", `refuse then upon markHandled chargeStreamCall promiseState openAsync locate reporting guessedWords moment now clockError timeOrigin
		getContext setContext newResource topLevelContext leavePool viewOffPool`, unnoted)
	t.add("engine/made-up", "number oneOf integer randomByte name assume steers", unnoted)
	t.add("engine/made-up", "onFirstRead", definesKey)
	t.add("engine/encoding", everyOther, converts)
	t.add("engine/network", "noteUrl placeholderText", unnoted)
	t.add("engine/parcels", "pack", packs)
	t.add("engine/parcels", "unpack", unnoted)

	t.add(Intrinsics, everyOther, unnoted)
	t.add(Intrinsics, lower.Import, nil)
	t.add(Intrinsics, lower.Power, converts)
	t.add(Intrinsics, lower.Offer, inspects)
	t.add(Intrinsics, lower.Test, passesOn(0))
	t.add(Intrinsics, lower.Derived, passesOn(1))
	t.add(Intrinsics, lower.Operate, operates)
	t.add(Intrinsics, lower.Left, givesOperand(0))
	t.add(Intrinsics, lower.Right, givesOperand(1))
}

func effectOf(owner, name string) effect {
	if e, isListed := effects()[member{owner, name}]; isListed {
		return e
	}
	return effects()[member{owner, everyOther}]
}

// Account gives a function of the engine's own the effect that is listed for it.
func (t *Tracker) Account(owner, name string, function goja.Value) {
	if object, ok := function.(*goja.Object); ok && t != nil && object != nil && t.heap.of(object).effect == nil {
		t.heap.of(object).effect = effectOf(owner, name)
	}
}

// AccountMember is Account for a property's value or accessors.
func (t *Tracker) AccountMember(owner, name string, holder *goja.Object) {
	if t == nil || name == "constructor" || name == "prototype" {
		return
	}
	k := named(name)
	if symbol := symbols[name]; symbol != nil {
		k = symbolic(symbol)
	}
	property := gojax.Own(holder, k.Key)
	for _, function := range [...]goja.Value{property.Value, property.Getter, property.Setter} {
		t.Account(owner, name, function)
	}
}

// AccountSymbols settles one of the language's objects, and accounts for those of its members that have no name.
func (t *Tracker) AccountSymbols(owner string, holder *goja.Object) {
	if t == nil {
		return
	}
	t.Settle(holder)
	for name := range symbols {
		t.AccountMember(owner, name, holder)
	}
}

// AccountLibrary is Account for each export of a library that is written in Go.
func (t *Tracker) AccountLibrary(name string, exports goja.Value) {
	if holder, ok := exports.(*goja.Object); ok && t != nil && strings.HasPrefix(name, "engine/") {
		for _, export := range holder.GetOwnPropertyNames() {
			t.AccountMember(name, export, holder)
		}
	}
}
