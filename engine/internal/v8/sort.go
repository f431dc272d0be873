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

// Sorting is how an engine's sort departs from that of Node 18 to 24.
type Sorting struct {
	// ShortestWithRuns is the length from which the sort first looks for items that are in order already.
	ShortestWithRuns int
	// BottomUp is SpiderMonkey's merge sort.
	BottomUp bool
}

// WrapSort makes sort or toSorted call a comparator in V8's order, which shows when it prints or is inconsistent.
func WrapSort(realm *js.Realm, prototype *goja.Object, name string, node int, how Sorting, refuse func(name string)) {
	sort := func(items []goja.Value, compare comparator) { timSort(items, compare, how.ShortestWithRuns) }
	if how.BottomUp {
		sort = bottomUpSort
	} else if node < timSortSince {
		sort = func(items []goja.Value, compare comparator) { oldSort(items, compare, refuse) }
	}
	original := prototype.Get(name)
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

func timSort(items []goja.Value, compare comparator, shortestWithRuns int) {
	if len(items) < 2 {
		return
	}
	descends := func(i int) bool { return compare(items[i], items[i-1]) < 0 }
	descending, run := false, 1
	if len(items) >= shortestWithRuns {
		for descending, run = descends(1), 2; run < len(items) && descends(run) == descending; {
			run++
		}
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
	middle := len(items) / 2
	timSort(items[:middle], compare, 0)
	timSort(items[middle:], compare, 0)
	merge(items, middle, func(left, right goja.Value) bool { return compare(right, left) < 0 })
}

func merge(items []goja.Value, middle int, rightGoesFirst func(left, right goja.Value) bool) {
	left, right := slices.Clone(items[:middle]), items[middle:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && rightGoesFirst(left[0], right[0]) {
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
		}, 0)
		return
	}
	insertionSort(items, compare)
}

func bottomUpSort(items []goja.Value, compare comparator) {
	const longestInsertion, firstRun = 8, 4
	if len(items) <= longestInsertion {
		insertionSort(items, compare)
		return
	}
	for run := range slices.Chunk(items, firstRun) {
		insertionSort(run, compare)
	}
	for size := firstRun; size < len(items); size *= 2 {
		for pair := range slices.Chunk(items, 2*size) {
			if len(pair) > size && compare(pair[size-1], pair[size]) > 0 {
				merge(pair, size, func(left, right goja.Value) bool { return compare(left, right) > 0 })
			}
		}
	}
}

func insertionSort(items []goja.Value, compare comparator) {
	for next := 1; next < len(items); next++ {
		for i := next; i > 0 && compare(items[i-1], items[i]) > 0; i-- {
			items[i-1], items[i] = items[i], items[i-1]
		}
	}
}
