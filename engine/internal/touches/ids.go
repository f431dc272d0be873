package touches

import "github.com/dop251/goja"

// id is a number that depends on the order of events, and so must not be seen.
type id struct {
	what   string
	number int
}

// ID returns a value that stands for such a number. The same arguments give the same value.
func (t *Tracker) ID(what string, number int) goja.Value {
	key, runtime := id{what, number}, t.heap.runtime
	if known := t.ids[key]; known != nil {
		return known
	}
	giveUp := func() bool {
		t.heap.lookAtID(key)
		return false
	}
	value := runtime.ToValue(runtime.NewProxy(runtime.CreateObject(nil), &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value {
			if name != "then" { // A promise asks that of any object.
				giveUp()
			}
			return goja.Undefined()
		},
		GetSym:         func(*goja.Object, *goja.Symbol, goja.Value) goja.Value { giveUp(); return goja.Undefined() },
		GetPrototypeOf: func(*goja.Object) *goja.Object { giveUp(); return nil },
		OwnKeys:        func(*goja.Object) *goja.Object { giveUp(); return runtime.NewArray() },
		Has:            func(*goja.Object, string) bool { return giveUp() },
		Set:            func(*goja.Object, string, goja.Value, goja.Value) bool { return giveUp() },
	})).(*goja.Object)
	t.Trust(value)
	t.ids[key], t.heap.of(value).id = value, &key
	return value
}

// NumberOf returns the number behind a result of ID.
func (t *Tracker) NumberOf(value goja.Value) (number int, isID bool) {
	if t == nil || t.heap.idOf(value) == nil {
		return 0, false
	}
	return t.heap.idOf(value).number, true
}

func (h *heap) idOf(value goja.Value) *id {
	if held, ok := value.(*goja.Object); ok && h.objects[held] != nil {
		return h.objects[held].id
	}
	return nil
}

// readResult is read for what Go is given and may only keep. The traps of an id tell whether it does more.
func (h *heap) readResult(value goja.Value, reach reach) {
	if reach > pairs || reach > unread && h.idOf(value) == nil {
		h.read(value, reach)
	}
}

func (h *heap) lookAtID(id id) { h.giveUp("the snippet looks at " + id.what) }
