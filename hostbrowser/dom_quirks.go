package hostbrowser

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// domQuirks is where one browser's DOM and input differ from the other's.
type domQuirks struct {
	// hasTerseErrors: messages start as in "Node.appendChild:".
	hasTerseErrors bool
	// removalBlurs: the focused element gets blur as it is removed.
	removalBlurs bool
	// checksFocusAfterBlur: an element that a blur listener hides or disables does not get the focus.
	checksFocusAfterBlur bool
	// upgradesMarkupFirst: innerHTML constructs its custom elements before the old ones hear that they are disconnected.
	upgradesMarkupFirst bool
	// followsLinksInATask: the URL has not changed yet when a link's click() returns.
	followsLinksInATask bool
	// insertsEmptyBody: a table's insertRow adds the missing <tbody> before its row.
	insertsEmptyBody bool
	// pointerEntersDocument: the document itself gets pointerenter and mouseenter.
	pointerEntersDocument bool
	// movesEachDeviceInTurn: pointermove precedes mouseover, and a pointer that stays in place has no move.
	movesEachDeviceInTurn bool
	// editingHoldsMicrotasks: no checkpoint runs from a typed character's beforeinput to the end of its input event.
	editingHoldsMicrotasks bool
	// everyCharacterHasAKey: a character that a US keyboard lacks has key events too.
	everyCharacterHasAKey bool
	// numberFieldsRejectLetters: typing one has a beforeinput event and no other effect.
	numberFieldsRejectLetters bool
	// readOnlyFieldsHearBeforeInput, although their text stays.
	readOnlyFieldsHearBeforeInput bool

	// releaseCost is how long a button or a key stays down.
	releaseCost engine.Cost
}

var (
	chromiumDOM = domQuirks{
		removalBlurs: true, upgradesMarkupFirst: true, checksFocusAfterBlur: true, pointerEntersDocument: true,
		numberFieldsRejectLetters: true, readOnlyFieldsHearBeforeInput: true,
		releaseCost: outside("the time that a button or a key is held", 0, 0, 20*ms),
	}
	firefoxDOM = domQuirks{
		hasTerseErrors: true, movesEachDeviceInTurn: true, editingHoldsMicrotasks: true, everyCharacterHasAKey: true,
		followsLinksInATask: true, insertsEmptyBody: true,
		releaseCost: outside("the time that a button or a key is held", 0, 3*ms, 20*ms),
	}
)

func (q domQuirks) exports(runtime *goja.Runtime) *goja.Object {
	exports := runtime.NewObject()
	must(exports.Set("hasTerseErrors", q.hasTerseErrors))
	must(exports.Set("removalBlurs", q.removalBlurs))
	must(exports.Set("checksFocusAfterBlur", q.checksFocusAfterBlur))
	must(exports.Set("upgradesMarkupFirst", q.upgradesMarkupFirst))
	must(exports.Set("followsLinksInATask", q.followsLinksInATask))
	must(exports.Set("insertsEmptyBody", q.insertsEmptyBody))
	must(exports.Set("pointerEntersDocument", q.pointerEntersDocument))
	must(exports.Set("movesEachDeviceInTurn", q.movesEachDeviceInTurn))
	must(exports.Set("editingHoldsMicrotasks", q.editingHoldsMicrotasks))
	must(exports.Set("everyCharacterHasAKey", q.everyCharacterHasAKey))
	must(exports.Set("numberFieldsRejectLetters", q.numberFieldsRejectLetters))
	must(exports.Set("readOnlyFieldsHearBeforeInput", q.readOnlyFieldsHearBeforeInput))
	return exports
}
