package work

import (
	"math/big"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/sched"
)

// Meter gives the work of a call that has returned.
type Meter func(c goja.FunctionCall, result goja.Value) (sched.Rate, int)

// Of returns the meter of a built-in such as "Array.prototype.sort". It is nil for one that is charged in another way:
// as an operation of its loop, a step, a reading of the clock or a search, or by the code that it calls.
func Of(owner, name string) Meter {
	if meter, ok := meters()[owner+"."+name]; ok {
		return meter
	}
	switch owner {
	case "globalThis", "Math", "Promise", "Promise.prototype", "Function.prototype", "RegExp.prototype", "Iterator.prototype", "Reflect", "Date":
		return nil
	}
	return flat(Call)
}

// OfNew is Of for a class under the new operator. Most need none, as the operator itself is charged.
func OfNew(class string) Meter {
	switch {
	case class == "Map" || class == "Set":
		return by(Entry, result)
	case class == "WeakMap" || class == "WeakSet":
		return by(Entry, argument)
	case class == "ArrayBuffer":
		return by(Move, result)
	case class == "RegExp":
		return flat(Format)
	case strings.HasSuffix(class, "Array"):
		return func(c goja.FunctionCall, made goja.Value) (sched.Rate, int) {
			if source, ok := c.Argument(0).(*goja.Object); ok && source.ClassName() == "Array" || class == "Array" {
				return Element, gojax.Size(made)
			}
			return Move, gojax.Size(made)
		}
	}
	return nil
}

// Built is the work of making a value with a literal, a template, new or an operator.
func Built(value goja.Value) (sched.Rate, int) {
	if object, ok := value.(*goja.Object); ok {
		if object.ClassName() == "Error" {
			return Format, 1
		}
		return Allocation, 1
	}
	if goja.IsBigInt(value) {
		const long = 4000
		count := words(value)
		if count > long {
			return LongWord, count
		}
		return Word, count
	}
	return Concatenation, 1
}

// Listed is the work of going through all that a value holds.
func Listed(value goja.Value) (sched.Rate, int) {
	size := gojax.Size(value)
	if object, ok := value.(*goja.Object); ok && size > smallTable && gojax.HasOnlyProperties(object) {
		return Property, size
	}
	const leastUnits = 5 // Starting takes as long as that many.
	return Element, max(size, leastUnits)
}

// smallTable is the size up to which V8 keeps an object's properties, or a Map, in a form that is quick.
const smallTable = 32

type size func(c goja.FunctionCall, result goja.Value) int

func receiver(c goja.FunctionCall, _ goja.Value) int   { return gojax.Size(c.This) }
func argument(c goja.FunctionCall, _ goja.Value) int   { return gojax.Size(c.Argument(0)) }
func result(_ goja.FunctionCall, value goja.Value) int { return gojax.Size(value) }
func arguments(c goja.FunctionCall, _ goja.Value) int  { return len(c.Arguments) }
func both(c goja.FunctionCall, _ goja.Value) int {
	return gojax.Size(c.This) + gojax.Size(c.Argument(0))
}

func removed(c goja.FunctionCall, rest goja.Value) int { return gojax.Size(c.This) - gojax.Size(rest) }

func sorted(c goja.FunctionCall, _ goja.Value) int {
	length := gojax.Size(c.This)
	units := length * bits.Len(uint(length))
	if array, ok := c.This.(*goja.Object); ok && length > 1 {
		// Long strings take longer to compare.
		const charactersPerUnit = 32
		if first := gojax.Elements(array); len(first) > 0 && goja.IsString(first[0]) {
			units *= 1 + gojax.Size(first[0])/charactersPerUnit
		}
	}
	return units
}

// scanned goes from where a search was told to start to what it found.
func scanned(c goja.FunctionCall, found goja.Value) int {
	end := gojax.Size(c.This)
	if index := number(found); index >= 0 {
		end = index
	}
	return max(end-max(number(c.Argument(1)), 0), 1)
}

func scannedBackwards(c goja.FunctionCall, found goja.Value) int {
	start := gojax.Size(c.This)
	if from := number(c.Argument(1)); from >= 0 {
		start = min(start, from)
	}
	return max(start-number(found), 1)
}

// number is -1 for any other value, whose conversion could run code.
func number(value goja.Value) int {
	if !goja.IsNumber(value) {
		return -1
	}
	return int(value.ToInteger())
}

func words(value goja.Value) int {
	if !goja.IsBigInt(value) {
		return 1
	}
	return value.Export().(*big.Int).BitLen()/64 + 1
}

func flat(rate sched.Rate) Meter {
	return func(goja.FunctionCall, goja.Value) (sched.Rate, int) { return rate, 1 }
}

func by(rate sched.Rate, units size) Meter {
	return func(c goja.FunctionCall, result goja.Value) (sched.Rate, int) { return rate, max(units(c, result), 1) }
}

func listsArgument(c goja.FunctionCall, _ goja.Value) (sched.Rate, int)  { return Listed(c.Argument(0)) }
func listsResult(_ goja.FunctionCall, made goja.Value) (sched.Rate, int) { return Listed(made) }

func listsSources(c goja.FunctionCall, _ goja.Value) (sched.Rate, int) {
	if len(c.Arguments) < 2 {
		return Call, 1
	}
	return Listed(slices.MaxFunc(c.Arguments[1:], func(a, b goja.Value) int { return gojax.Size(a) - gojax.Size(b) }))
}

func definesProperty(c goja.FunctionCall, _ goja.Value) (sched.Rate, int) {
	rate, _ := Listed(c.Argument(0))
	return rate, 2
}

func looksUp(c goja.FunctionCall, _ goja.Value) (sched.Rate, int) {
	if gojax.Size(c.This) > smallTable {
		return Entry, 1
	}
	return Call, 1
}

var meters = sync.OnceValue(func() map[string]Meter {
	const array, typed, text = "Array.prototype", "TypedArray.prototype", "String.prototype"
	table := map[string]Meter{}
	for _, row := range []struct {
		owner, names string
		meter        Meter
	}{
		{array, "concat filter map slice toReversed toSpliced with", by(Element, result)},
		{array, "copyWithin fill reverse", by(Element, receiver)},
		{array, "push", by(Element, arguments)},
		{array, "shift splice unshift", by(Move, receiver)},
		{array, "includes indexOf", by(Element, scanned)},
		{array, "lastIndexOf", by(Element, scannedBackwards)},
		{array, "join", by(Piece, receiver)},
		{array, "flat flatMap", by(Piece, result)},
		{array, "sort toSorted", by(Comparison, sorted)},
		{"Array", "from", by(Element, result)},
		{typed, "copyWithin fill reverse", by(Byte, receiver)},
		{typed, "slice toReversed with", by(Byte, result)},
		{typed, "includes indexOf", by(Byte, scanned)},
		{typed, "lastIndexOf", by(Byte, scannedBackwards)},
		{typed, "set", by(Byte, argument)},
		{typed, "filter map", by(Element, result)},
		{typed, "join", by(Piece, receiver)},
		{typed, "sort toSorted", by(Comparison, sorted)},
		{"TypedArray", "from", by(Element, result)},
		{"ArrayBuffer.prototype", "slice transfer transferToFixedLength", by(Move, result)},
		{text, "includes indexOf", by(Byte, scanned)},
		{text, "lastIndexOf", by(Byte, scannedBackwards)},
		{text, "isWellFormed normalize toLocaleLowerCase toLocaleUpperCase toLowerCase toUpperCase toWellFormed", by(Byte, receiver)},
		{text, "padEnd padStart repeat", by(Move, result)},
		{text, "concat", flat(Concatenation)},
		{text, "localeCompare", flat(Format)},
		{text, "replace", by(Byte, receiver)},
		{text, "replaceAll", by(Element, receiver)},
		{text, "split", by(Piece, result)},
		{"JSON", "parse", nil},
		{text, "trim trimEnd trimStart", by(Byte, removed)},
		{array, "every find findIndex findLast findLastIndex forEach reduce reduceRight some", by(Element, receiver)},
		{"globalThis", "Array", by(Element, result)},
		{"JSON", "stringify", by(JSON, result)},
		{"Object", "entries freeze getOwnPropertyDescriptors getOwnPropertyNames keys seal values", listsArgument},
		{"Object", "fromEntries", listsResult},
		{"Object", "defineProperty", definesProperty},
		{"Object", "assign", listsSources},
		{"Object", "groupBy", by(Entry, argument)},
		{"Reflect", "ownKeys", listsArgument},
		{"Map", "groupBy", by(Entry, argument)},
		{"Map.prototype", "delete get has set", looksUp},
		{"Set.prototype", "add delete has", looksUp},
		{"Set.prototype", "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union", by(Entry, both)},
		{"WeakMap.prototype", "set", flat(Entry)},
		{"WeakSet.prototype", "add", flat(Entry)},
		{"Promise", "all allSettled any race", by(Entry, argument)},
		{"Number.prototype", "toExponential toFixed toPrecision toString", flat(Piece)},
		{"BigInt.prototype", "toString", by(Entry, result)},
		{"Date", "parse", flat(Format)},
		{"Date.prototype", "toDateString toISOString toString toTimeString toUTCString", flat(Format)},
		{"globalThis", "decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape", by(Element, argument)},
	} {
		for name := range strings.FieldsSeq(row.names) {
			table[row.owner+"."+name] = row.meter
		}
	}
	return table
})
