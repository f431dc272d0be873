package v8

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

const (
	// timSortSince is the first Node version whose sort is stable.
	timSortSince = 11
	// Up to these lengths V8 sorts by insertion, and the comparator is called as it is there.
	longestTimSortRun, longestOldInsertion = 63, 10
)

type comparator func(a, b goja.Value) float64

// WrapSort makes sort and toSorted call a comparator in V8's order, which shows when it prints or is inconsistent.
func WrapSort(realm *js.Realm, prototype *goja.Object, node int, refuse func(name string)) {
	sort := timSort
	if node < timSortSince {
		sort = func(items []goja.Value, compare comparator) { oldSort(items, compare, refuse) }
	}
	for _, name := range []string{"sort", "toSorted"} {
		original := prototype.Get(name)
		if original == nil {
			continue
		}
		realm.Method(prototype, name, 1, func(c goja.FunctionCall) goja.Value {
			call := js.Callable(c.Argument(0))
			target, isObject := c.This.(*goja.Object)
			if call == nil && !goja.IsUndefined(c.Argument(0)) {
				message := "The comparison function must be either a function or undefined"
				if node >= typedValuesSince {
					message += ": " + js.Describe(c.Argument(0))
				}
				realm.ThrowTypeError("%s", message)
			}
			if call == nil || !isObject || target.ClassName() != "Array" {
				return realm.Call(original, c.This, c.Argument(0))
			}
			items, undefined, holes := partition(target)
			sort(items, func(a, b goja.Value) float64 { return js.Invoke(call, nil, a, b).ToFloat() })
			if name == "toSorted" {
				return realm.Array(append(items, slices.Repeat([]goja.Value{goja.Undefined()}, undefined+holes)...))
			}
			store(target, append(items, slices.Repeat([]goja.Value{goja.Undefined()}, undefined)...), holes)
			return target
		})
	}
}

func partition(array *goja.Object) (items []goja.Value, undefined, holes int) {
	for i := range array.Get("length").ToInteger() {
		switch item := array.GetIdx(i); {
		case item == nil:
			holes++
		case goja.IsUndefined(item):
			undefined++
		default:
			items = append(items, item)
		}
	}
	return items, undefined, holes
}

func store(array *goja.Object, items []goja.Value, holes int) {
	for i, item := range items {
		js.Must(array.Set(strconv.Itoa(i), item))
	}
	for i := range holes {
		js.Must(array.Delete(strconv.Itoa(len(items) + i)))
	}
}

func timSort(items []goja.Value, compare comparator) {
	if len(items) < 2 {
		return
	}
	descends := func(i int) bool { return compare(items[i], items[i-1]) < 0 }
	descending, run := descends(1), 2
	for run < len(items) && descends(run) == descending {
		run++
	}
	if descending {
		slices.Reverse(items[:run])
	}
	if len(items) > longestTimSortRun && run < len(items) {
		mergeSort(items, compare)
		return
	}
	for next := run; next < len(items); next++ {
		item, low, high := items[next], 0, next
		for low < high {
			if middle := (low + high) / 2; compare(item, items[middle]) < 0 {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(items[low+1:], items[low:next])
		items[low] = item
	}
}

// mergeSort asks only whether a later item goes before an earlier one, as V8 does.
func mergeSort(items []goja.Value, compare comparator) {
	left, right := slices.Clone(items[:len(items)/2]), items[len(items)/2:]
	timSort(left, compare)
	timSort(right, compare)
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && compare(right[0], left[0]) < 0 {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}

// oldSort is Node 10's. Its quicksort of longer arrays is not modelled, which matters only if items tie.
func oldSort(items []goja.Value, compare comparator, refuse func(name string)) {
	if len(items) > longestOldInsertion {
		timSort(items, func(a, b goja.Value) float64 {
			order := compare(a, b)
			if !(order < 0 || order > 0) && !a.SameAs(b) {
				refuse("this host's unstable sort of more than 10 items that tie")
			}
			return order
		})
		return
	}
	for next := 1; next < len(items); next++ {
		for i := next; i > 0 && compare(items[i-1], items[i]) > 0; i-- {
			items[i-1], items[i] = items[i], items[i-1]
		}
	}
}
