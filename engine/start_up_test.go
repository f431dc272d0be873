package engine_test

import (
	"strings"
	"testing"

	"evloop/engine"
)

// A search pays for an agent's start-up once for each schedule.
func BenchmarkStartUp(b *testing.B) {
	for name, text := range map[string]string{
		"empty":  "",
		"puzzle": `(async () => { await 0; console.log('a') })(); setTimeout(() => console.log('b')); Promise.resolve().then(() => console.log('c'))`,
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				toyHost{dialect: engine.Node24}.run(b, "main.js", text)
			}
		})
	}
}

func TestWhatIsSetUpLateIsAsIfSetUpFirst(t *testing.T) {
	for text, want := range map[string]string{
		`Reflect.ownKeys = JSON.stringify = parseInt = null; delete globalThis.Reflect; console.log('%j %i', [1], '4.5', { a: 1 })`:          "[1] 4 { a: 1 }",
		`try { new Array(-1) } catch (e) { console.log(e.constructor === RangeError, Object.getPrototypeOf(RangeError) === Error) }`:         "true true",
		`const make = () => new RegExp('a/', 'g'), first = make(); first.test('a/'); console.log(first.lastIndex, make().lastIndex, make())`: `2 0 /a\//g`,
		`Object.freeze(globalThis); console.log(eval('1 + 1'))`:                                                                              "2",
	} {
		if got := strings.TrimSpace(runOnPaths(t, text, engine.Config{}, false).Output); got != want {
			t.Errorf("%s prints %q, want %q", text, got, want)
		}
	}
}
