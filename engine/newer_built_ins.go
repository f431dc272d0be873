package engine

import (
	"math"
	"strings"

	"github.com/dop251/goja"
)

const never = math.MaxInt

// newerBuiltIns are those of goja's that some dialect lacks, by the first modelled Node version that has them.
// A # stands for ".prototype.".
var newerBuiltIns = []struct {
	since int
	paths string
}{
	{18, `globalThis AggregateError Array#at Array#findLast Array#findLastIndex Array#flat Array#flatMap Object.fromEntries
		Object.hasOwn Promise.allSettled Promise.any String#at String#matchAll String#replaceAll Symbol#description
		TypedArray#at TypedArray#findLast TypedArray#findLastIndex`},
	{20, `Array#toReversed Array#toSorted Array#toSpliced Array#with String#isWellFormed String#toWellFormed
		TypedArray#toReversed TypedArray#toSorted TypedArray#with`},
	{22, `ArrayBuffer#detached ArrayBuffer#transfer ArrayBuffer#transferToFixedLength Iterator Iterator#drop
		Iterator#every Iterator#filter Iterator#find Iterator#flatMap Iterator#forEach Iterator#map Iterator#reduce
		Iterator#some Iterator#take Iterator#toArray JSON.isRawJSON JSON.rawJSON Map.groupBy Object.groupBy
		Promise.withResolvers Set#difference Set#intersection Set#isDisjointFrom Set#isSubsetOf Set#isSupersetOf
		Set#symmetricDifference Set#union`},
	{24, `DataView#getFloat16 DataView#setFloat16 Float16Array Math.f16round Promise.try RegExp.escape`},
	{26, `Iterator.concat Map#getOrInsert Map#getOrInsertComputed Uint8Array.fromBase64 Uint8Array.fromHex
		Uint8Array#setFromBase64 Uint8Array#setFromHex Uint8Array#toBase64 Uint8Array#toHex WeakMap#getOrInsert
		WeakMap#getOrInsertComputed`},
	{never, `Iterator.zip Iterator.zipKeyed Math.sumPrecise`},
}

func removals() (list []feature) {
	for _, group := range newerBuiltIns {
		for path := range strings.FieldsSeq(group.paths) {
			owner, name := splitPath(path)
			list = append(list, feature{names: []string{name}, snippetOnly: true, install: func(a *Agent) {
				if a.run.dialect.node < group.since {
					// Only a snippet that froze the holder can make this fail.
					_ = a.holder(owner).Delete(name)
				}
			}})
		}
	}
	return list
}

// splitPath cuts "Array#at" into "Array#" and "at".
func splitPath(path string) (owner, name string) {
	cut := strings.LastIndexAny(path, ".#") + 1
	return path[:cut], path[cut:]
}

// holder finds the object that the first half of a path names. If that is gone, it gives a spare one.
func (a *Agent) holder(owner string) *goja.Object {
	global := a.realm.GlobalObject()
	switch owner {
	case "":
		return global
	case "TypedArray#":
		return a.holder("Uint8Array#").Prototype()
	case "Iterator#":
		return a.Call(a.realm.Intrinsic("iteratorPrototype"), nil).(*goja.Object)
	case "Promise.":
		return a.promises.Constructor
	}
	object, _ := global.Get(owner[:len(owner)-1]).(*goja.Object)
	if object != nil && strings.HasSuffix(owner, "#") {
		object, _ = object.Get("prototype").(*goja.Object)
	}
	if object == nil {
		return a.realm.NewObject()
	}
	return object
}
