package gojax_test

import (
	"slices"
	"testing"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

func evaluate(t *testing.T, runtime *goja.Runtime, code string) goja.Value {
	t.Helper()
	value, err := runtime.RunString(code)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestAnOutlineDefinesEachPropertyOnFirstTouch(t *testing.T) {
	names := []string{"sin", "added", "PI"}
	outline := gojax.NewOutline(names, false)
	for touch, want := range map[string]string{
		"Math.added": "7", "Object.getOwnPropertyDescriptor(Math, 'added').value": "7", "({ ...Math }).added": "7",
		"delete Math.added, 'added' in Math": "false", "Object.getOwnPropertyNames(Math) + Math.added": "sin,added,PI7",
		"Math.added + typeof Math.cos + Math['%cos'](0)": "7undefined1",
	} {
		runtime, defined := goja.New(), []string(nil)
		math := runtime.Get("Math").(*goja.Object)
		outline.Apply(runtime, math, func(i int, isNew bool) {
			if defined = append(defined, names[i]); isNew {
				_ = math.Set(names[i], 7)
			}
		})
		if len(defined) > 0 {
			t.Fatalf("%v were defined before any touch", defined)
		}
		if got := evaluate(t, runtime, touch).String(); got != want || !slices.Contains(defined, "added") {
			t.Errorf("%s gives %s and defines %v, want %s", touch, got, defined, want)
		}
	}
	if got := evaluate(t, goja.New(), "typeof Math.cos + typeof Math.added").String(); got != "functionundefined" {
		t.Errorf("another runtime has changed: %s", got)
	}
}

func TestInterceptingKeepsTheFunction(t *testing.T) {
	runtime, calls := goja.New(), 0
	gojax.Intercept(evaluate(t, runtime, "[].push"), func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value { calls++; return original(c) }
	})
	gojax.InterceptNew(runtime.Get("Map"), func(original gojax.Construct) gojax.Construct {
		return func(args []goja.Value, target *goja.Object) *goja.Object { calls += 10; return original(args, target) }
	})
	if got := evaluate(t, runtime, "[0].push(1) + [].push.name + (new Map().constructor === Map)").String(); got != "2pushtrue" || calls != 11 {
		t.Errorf("got %s after %d calls", got, calls)
	}
}

func TestSize(t *testing.T) {
	for _, code := range []string{
		"'abc'", "'äöü'", "[1, 2, 3]", "new Array(3)", "new Int32Array(3)", "new ArrayBuffer(3)", "new Set('abc')",
		"new Map([[1], [2], [3]])", "({ a: 1, b: 2, get length() { throw 1 } })",
	} {
		if got := gojax.Size(evaluate(t, goja.New(), code)); got != 3 {
			t.Errorf("%s has the size %d", code, got)
		}
	}
}
