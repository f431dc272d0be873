package touches

import "github.com/dop251/goja"

type idKey struct {
	what   string
	number int
}

// ID returns a value for a number that depends on the order of events. The same arguments give the same value.
func (t *Tracker) ID(what string, number int) goja.Value {
	key := idKey{what, number}
	if known := t.idsByKey[key]; known != nil {
		return known
	}
	giveUp := func() bool {
		t.giveUp("the snippet looks at " + what)
		return false
	}
	id := t.realm.ToValue(t.realm.NewProxy(t.realm.CreateObject(nil), &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value {
			if name != "then" { // A promise asks that of any object.
				giveUp()
			}
			return goja.Undefined()
		},
		GetSym:         func(*goja.Object, *goja.Symbol, goja.Value) goja.Value { giveUp(); return goja.Undefined() },
		GetPrototypeOf: func(*goja.Object) *goja.Object { giveUp(); return nil },
		OwnKeys:        func(*goja.Object) *goja.Object { giveUp(); return t.realm.NewArray() },
		Has:            func(*goja.Object, string) bool { return giveUp() },
		Set:            func(*goja.Object, string, goja.Value, goja.Value) bool { return giveUp() },
	})).(*goja.Object)
	t.ids[id], t.idsByKey[key] = number, id
	return id
}

// NumberOf returns the number behind a result of ID.
func (t *Tracker) NumberOf(value goja.Value) (number int, isID bool) {
	if object, ok := value.(*goja.Object); ok && t != nil {
		number, isID = t.ids[object]
	}
	return number, isID
}
