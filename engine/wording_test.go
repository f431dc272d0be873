package engine_test

import (
	"testing"

	"evloop/engine"
)

func TestOnlyAmbiguousWordingIsMadeUp(t *testing.T) {
	const given = "'use strict'; class A {}; const B = A, big = 1n, two = 2, s = Symbol('s'), frozen = Object.freeze({ a: 1 }), p = new Proxy({}, { set() {} });"
	for fault, isMadeUp := range map[string]bool{
		"two()": false, "frozen.b.c": false, "frozen.b[{}]": true, "A()": false, "B()": true,
		"1n + 1": false, "big * two": false, "big + s": true,
		"[1].map(two)": false, "[].map.call([1], s)": true, "Iterator.from({ next() {} }).some(() => 1)": true,
		"frozen.b = 1": false, "frozen[s] = 1": true, "Object.assign(frozen, { [s]: 1 })": true, "p.a = 1": false, "p[s] = 1": true,
		"new Map([1])": false, "new Map([s])": true, "Reflect.apply(1)": true, "Reflect.construct(A, 1)": true, "RegExp('(', 'u')": true,
		"Object.defineProperty(frozen, 'a', { value: 2 })": false, "Object.defineProperty(new Proxy(frozen, {}), 'a', { value: 2 })": true,
		"(class extends new Proxy(() => {}, {}) {})": true,
	} {
		verdictOf := func(use string) engine.Verdict {
			entry := engine.Source{Path: "/a.js", Text: given + "try { " + fault + "; } catch (e) { " + use + " }"}
			explorer, err := engine.NewExplorer(toyHost{dialect: engine.Node24}, engine.Config{Entry: entry}, nil)
			if err != nil {
				t.Fatal(err)
			}
			return explorer.Verdict(engine.DefaultBounds())
		}
		if got := verdictOf("console.log(e.name)"); got.Certainty != engine.Fixed {
			t.Errorf("%s, with the message unread: %s; %s", fault, got.Certainty, got.Reason)
		}
		if got := verdictOf("if (e.message.includes('Symbol(')) console.log(1)"); (got.Certainty == engine.Unknown) != isMadeUp {
			t.Errorf("%s, with the message tested: %s; %s", fault, got.Certainty, got.Reason)
		}
	}
}

func TestErrorsOnWhichGojaAndV8DisagreeAreRefused(t *testing.T) {
	for _, text := range []string{
		"(function (a = eval('var arguments')) {})()",
		"new class extends class { constructor() { Object.freeze(this) } } { #a }",
		"Object.create(RegExp.prototype).hasIndices",
	} {
		if run := (toyHost{dialect: engine.Node24}).run(t, "a.js", "try { "+text+" } catch {}"); run.Status != engine.Refused {
			t.Errorf("%s: %s", text, run.Status)
		}
	}
}
