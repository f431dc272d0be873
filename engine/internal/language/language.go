// Package language turns goja's standard library into the dialect's. Each built-in has the members that scripts/record-language
// found in the real runtime, in their order. A member is set up on first touch, however code reaches it.
package language

import (
	"embed"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/disposal"
	"evloop/engine/internal/invent"
	"evloop/engine/internal/js"
	"evloop/engine/internal/looks"
	"evloop/engine/internal/meter"
	"evloop/engine/internal/regex"
	"evloop/engine/internal/touches"
	"evloop/engine/internal/v8"
	"evloop/engine/surface"
)

//go:embed recorded/*.txt
var recordedLanguages embed.FS

func recorded(name string) func() *surface.List {
	return sync.OnceValue(func() *surface.List {
		text, err := recordedLanguages.ReadFile("recorded/" + name + ".txt")
		js.Must(err)
		return surface.Parse(string(text))
	})
}

// reachedBySyntax are the classes whose prototypes code can get at without their globals.
var reachedBySyntax = []string{"Object", "Function", "Array", "String", "Number", "BigInt", "Symbol", "Promise"}

// Language is the built-ins of one agent.
type Language struct {
	Profile  *Profile
	Realm    *js.Realm
	Errors   *v8.Errors
	Inventor *invent.Inventor
	Looker   *looks.Looker
	Meter    *meter.Meter
	StandIns *StandIns
	Touches  *touches.Tracker
	Disposal disposal.System
	// Require runs a library. InstallEval is called on the first touch of eval.
	Require     func(name string) goja.Value
	InstallEval func()

	dates   universalDates
	regExps *regex.Methods
	// hasTypedArrays is set once their common class has been set up.
	hasTypedArrays bool
}

// Install sets up only what code can reach without naming it.
func (l *Language) Install() {
	global := l.Realm.GlobalObject()
	v8.HideBuiltInSource(l.Realm)
	l.reshape("globalThis", global)
	for _, name := range reachedBySyntax {
		global.Get(name)
	}
	generators := l.Realm.Intrinsic("generator").Prototype().Get("prototype").(*goja.Object)
	l.reshape("Iterator.prototype", generators.Prototype())
	if l.Profile.HasUsing() {
		l.Disposal.ExtendIterators(generators.Prototype())
	}
	for _, name := range [...]string{"next", "return", "throw"} {
		l.Touches.AccountMember("Generator.prototype", name, generators)
	}
	if l.Touches.Settle(generators); l.Touches != nil {
		// Go makes instances of these without their globals, and their members must be accounted for by then.
		for _, name := range [...]string{"ArrayBuffer", "Boolean", "Error"} {
			global.Get(name)
		}
	}
}

// TouchRegExp comes before a literal or a method of strings makes one without the global.
func (l *Language) TouchRegExp() {
	if l.regExps == nil {
		l.Realm.GlobalObject().Get("RegExp")
	}
}

// reshape gives one of goja's objects the recorded members of that name, if there are any.
func (l *Language) reshape(owner string, object *goja.Object) {
	if shape, ok := l.Profile.builtIns().Object(owner); ok {
		shape.Reshape(l.Realm.Runtime, object, func(member surface.Member, isNew bool) {
			path := member.Name
			if owner == "globalThis" {
				l.Realm.SaveIntrinsics(path)
			} else {
				path = owner + "." + path
			}
			l.Touches.Unnoted(func() {
				l.setUpMember(builtIn{js.BuiltIn{Holder: object, Owner: owner, Name: member.Name, Path: path}, member}, isNew)
				l.Touches.AccountMember(owner, member.Name, object)
			})
		})
		if owner != "globalThis" {
			l.Touches.AccountSymbols(owner, object)
		}
	}
}

// builtIn adds what was recorded of the real one.
type builtIn struct {
	js.BuiltIn
	recorded surface.Member
}

func (l *Language) setUpMember(b builtIn, gojaLacksIt bool) {
	if !l.mend(b, gojaLacksIt) && gojaLacksIt {
		b.recorded.DefineUnmodelled(l.StandIns, b.Holder, b.Path)
	}
	if gojaLacksIt || b.recorded.Getter || b.recorded.Kind == surface.Primitive || fromLibraries[b.Path] != "" {
		return
	}
	value, ok := b.Holder.Get(b.Name).(*goja.Object)
	if !ok || b.Name == "globalThis" || b.Name == "prototype" || b.Name == "constructor" {
		return
	}
	if l.Meter.BuiltIn(b.BuiltIn, value); l.Inventor.IsAudited() {
		l.Looker.Audit(b.BuiltIn, value)
	}
	if b.Owner == "globalThis" {
		l.reshapeClass(b.Name, value)
	}
}

func (l *Language) reshapeClass(name string, class *goja.Object) {
	l.reshape(name, class)
	if prototype, ok := class.Get("prototype").(*goja.Object); ok && name != "Iterator" {
		l.reshape(name+".prototype", prototype)
	}
	if class.Get("BYTES_PER_ELEMENT") != nil && !l.hasTypedArrays {
		l.hasTypedArrays = true
		l.reshapeClass("TypedArray", class.Prototype())
	}
}
