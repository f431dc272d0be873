// Package touches tells the footprint of a loose run what JavaScript reads and writes.
package touches

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/js"
)

// Tracker follows the JavaScript of one agent. It is nil outside a loose run, and then does nothing.
type Tracker struct {
	recorder *footprint.Recorder
	realm    *js.Realm
	giveUp   func(reason string)
	ids      map[*goja.Object]int
	idsByKey map[idKey]*goja.Object
}

// New returns nil without a recorder.
func New(recorder *footprint.Recorder, realm *js.Realm, giveUp func(reason string)) *Tracker {
	if recorder == nil {
		return nil
	}
	return &Tracker{recorder: recorder, realm: realm, giveUp: giveUp, ids: map[*goja.Object]int{}, idsByKey: map[idKey]*goja.Object{}}
}

// Read notes a read of some values, and of all that they hold.
func (t *Tracker) Read(values ...goja.Value) {
	for _, value := range values {
		t.Write(value)
	}
}

// Write notes a change to the properties, entries or bytes of a value.
func (t *Tracker) Write(value goja.Value) {
	if _, isObject := value.(*goja.Object); isObject && t != nil {
		t.recorder.TouchAll()
	}
}
