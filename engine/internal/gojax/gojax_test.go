package gojax_test

import (
	"fmt"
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

// Each row reads another private field, so an upgrade of goja that moves one fails here.
func TestPrivateLayout(t *testing.T) {
	type object = *goja.Object
	brand := gojax.BrandOf
	form := func(o object) string {
		return [...]string{"other", "plain", "bound", "class", "generator"}[gojax.FormOf(o)]
	}
	property := func(o object) string { return fmt.Sprint(gojax.OwnProperty(o, "a")) }
	array := func(o object) string {
		a, ok := gojax.ArrayOf(o)
		dense := a.IsDense()
		a.SetValues(append(a.Values(), o.Get("length")))
		return fmt.Sprint(ok, dense, a.IsExtensible(), a.Length(), o)
	}
	for _, row := range []struct {
		code, want string
		read       func(object) string
	}{
		{"new TypeError", "Error", brand}, {"new Date", "Date", brand}, {"/a/", "RegExp", brand}, {"new Proxy({}, {})", "Proxy", brand},
		{"(function* () {})()", "Generator", brand}, {"new Map", "Map", brand}, {"new Set", "Set", brand},
		{"new WeakMap", "WeakMap", brand}, {"new WeakSet", "WeakSet", brand}, {"new Map().keys()", "Map Iterator", brand},
		{"new Set().keys()", "Set Iterator", brand}, {"new ArrayBuffer", "ArrayBuffer", brand},
		{"new DataView(new ArrayBuffer)", "DataView", brand}, {"new Uint8Array", "Uint8Array", brand}, {"Object.create(Map.prototype)", "", brand},
		{"function () {}", "plain", form}, {"Date.bind()", "bound", form}, {"class {}", "class", form}, {"() => {}", "other", form},
		{"function* () {}", "generator", form}, {"{ *a() {} }.a", "generator", form},
		{"{ a: 1 }", "true false", property}, {"{ get a() {} }", "true true", property}, {"Object.create({ a: 1 })", "false false", property},
		{"[7, 8]", "true true true 3 7,8,2", array},
		{"Object(7)", "7", func(o object) string { return gojax.Unbox(o).String() }},
		{"Object('ä')", "ä", func(o object) string { return gojax.Unbox(o).String() }},
		{"/a+/gimsuy", "/a+/gimsuy", gojax.RegExpLiteral},
		{"(x) => x", "(x) => x", gojax.TextOf},
		{"new Int16Array(2)", "2 true", func(o object) string { return fmt.Sprint(gojax.TypedArrayLength(o), gojax.HasOnlyElements(o)) }},
		{"Object.assign([1], { a: 1 })", "false", func(o object) string { return fmt.Sprint(gojax.HasOnlyElements(o)) }},
		{"function () { 'use strict' }", "false", func(o object) string { return fmt.Sprint(gojax.IsSloppy(o)) }},
		{"new Map([[1, 2]])", "[{1 2}]", func(o object) string { return fmt.Sprint(gojax.StoredEntries(o)) }},
		{"((i) => (i.next(), i))(new Set('ab').values())", "[{<nil> b}] false", func(o object) string { return fmt.Sprint(gojax.RemainingEntries(o)) }},
	} {
		if got := row.read(evaluate(t, goja.New(), "("+row.code+")").(object)); got != row.want {
			t.Errorf("%s gives %q, want %q", row.code, got, row.want)
		}
	}
}

func TestNewTargetIsMendedInAPlainCall(t *testing.T) {
	runtime := goja.New()
	_ = runtime.Set("mend", func(goja.FunctionCall) goja.Value { gojax.MendNewTarget(runtime, true); return nil })
	const code = `const seen = [];
function inner() { mend(); seen.push(typeof new.target) }
new (function () { inner(); new inner() }); seen`
	if got := evaluate(t, runtime, code).String(); got != "undefined,function" {
		t.Errorf("got %s", got)
	}
}

func TestAnOutlinedObjectIsOrdinaryAndLazy(t *testing.T) {
	names := []string{"b", "a"}
	outline := gojax.NewOutline(names, false)
	for _, code := range []string{
		"o.a + o.inherited", "JSON.stringify(Object.getOwnPropertyDescriptors(o))", "o.c = 1, o[0] = 2, Object.entries(o)",
		"delete o.b, o.b = 5, Object.entries(o)", "Object.freeze(o), o.a = 5, o.a", "Object.preventExtensions(o), o.a",
		"Object.create(o).a + ('b' in o) + ('Math' in o)", "String(o) + Object.getOwnPropertySymbols(o).length",
	} {
		runtime, defined := goja.New(), 0
		prototype := evaluate(t, runtime, "({ inherited: 'i' })").(*goja.Object)
		var object *goja.Object
		object = outline.NewObject(runtime, prototype, func(i int) { defined++; _ = object.Set(names[i], i) })
		if defined > 0 {
			t.Fatalf("%d were defined before any touch", defined)
		}
		_ = runtime.Set("o", object)
		got := evaluate(t, runtime, code).String()
		if want := evaluate(t, runtime, "o = { __proto__: { inherited: 'i' }, b: 0, a: 1 };"+code).String(); got != want {
			t.Errorf("%s gives %s, want %s", code, got, want)
		}
	}
}

func TestNamingAFunctionKeepsItsAttributes(t *testing.T) {
	runtime := goja.New()
	function := runtime.ToValue(func(goja.FunctionCall) goja.Value { return nil }).(*goja.Object)
	gojax.NameFunction(function, runtime.ToValue("max"), runtime.ToValue(2))
	_ = runtime.Set("f", function)
	describe := func(name string) string {
		return evaluate(t, runtime, "JSON.stringify(Object.getOwnPropertyDescriptors("+name+"))").String()
	}
	if got, want := describe("f"), describe("Math.max"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestADiscardedGlobalKeepsItsPlace(t *testing.T) {
	const place = "Object.getOwnPropertyNames(globalThis).indexOf('Promise')"
	runtime := goja.New()
	gojax.Discard(runtime, "Promise")
	if got, want := evaluate(t, runtime, "typeof Promise + "+place).String(), "undefined"+evaluate(t, goja.New(), place).String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
