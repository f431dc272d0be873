package promise

import (
	"testing"

	"evloop/engine/internal/asynccontext"
	"evloop/engine/internal/js"
)

func TestOnlyPromisesHaveAPromise(t *testing.T) {
	realm := js.NewRealm()
	s := Install(realm, nil, nil, &asynccontext.Contexts{}, Quirks{})
	evaluate := func(text string) *Promise {
		value, err := realm.RunString("(" + text + ")")
		if err != nil {
			t.Fatal(text, err)
		}
		return s.Of(value)
	}
	for _, text := range []string{
		"{}", "[]", "1", "'Object'", "Object.create(Promise.prototype)", "Object.create(Promise.resolve())", "new (class {})", "new Map",
		"new Proxy(Promise.resolve(), {})", "(({ proxy, revoke }) => (revoke(), proxy))(Proxy.revocable({}, {}))", "JSON.parse('{}')",
		"globalThis", "Math", "Promise", "Promise.prototype", "{ ...Promise.resolve() }", "async () => {}", "[].values()", "Object(1n)",
	} {
		if evaluate(text) != nil {
			t.Errorf("%s is taken for a promise", text)
		}
	}
	for _, text := range []string{
		"Promise.resolve(7)", "new (class extends Promise { #own })((resolve) => resolve(7))", "Object.setPrototypeOf(Promise.resolve(7), null)",
	} {
		if p := evaluate(text); p == nil || p.Result.ToInteger() != 7 || p.Object.ClassName() != "Object" {
			t.Errorf("%s gives %+v", text, p)
		}
	}
}
