package engine

import (
	"embed"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/v8"
	"evloop/engine/surface"
)

// This file turns goja's standard library into the dialect's. Each built-in has the members that scripts/record-language
// found in the real runtime, in their order. A member is set up on first touch, however code reaches it.

//go:embed language/*.txt
var recordedLanguages embed.FS

func recordedLanguage(name string) func() *surface.List {
	return sync.OnceValue(func() *surface.List {
		text, err := recordedLanguages.ReadFile("language/" + name + ".txt")
		js.Must(err)
		return surface.Parse(string(text))
	})
}

// reachedBySyntax are the classes whose prototypes code can get at without their globals.
var reachedBySyntax = []string{"Object", "Function", "Array", "String", "Number", "BigInt", "Symbol", "Promise"}

func (a *agent) installLanguage() {
	global := a.realm.GlobalObject()
	v8.HideBuiltInSource(a.realm)
	a.reshape("globalThis", global)
	for _, name := range reachedBySyntax {
		global.Get(name)
	}
	a.reshape("Iterator.prototype", a.Call(a.realm.Intrinsic("iteratorPrototype"), nil).(*goja.Object))
}

// touchRegExp comes before a literal or a method of strings makes one without the global.
func (a *agent) touchRegExp() {
	if a.regExps == nil {
		a.realm.GlobalObject().Get("RegExp")
	}
}

// reshape gives one of goja's objects the recorded members of that name, if there are any.
func (a *agent) reshape(owner string, object *goja.Object) {
	if shape, ok := a.run.dialect.language().Object(owner); ok {
		shape.Reshape(a.Runtime(), object, func(member surface.Member, isNew bool) {
			a.setUpMember(builtIn{object, owner, member}, isNew)
		})
	}
}

// builtIn is a property of one of the language's objects.
type builtIn struct {
	holder *goja.Object
	// owner names the holder, such as "Array.prototype".
	owner string
	surface.Member
}

func (b builtIn) path() string { return strings.TrimPrefix(b.owner+"."+b.Name, "globalThis.") }

func (a *agent) setUpMember(b builtIn, gojaLacksIt bool) {
	if !a.mend(b, gojaLacksIt) && gojaLacksIt {
		b.DefineUnmodelled(a, b.holder, b.path())
	}
	if gojaLacksIt || b.Getter || b.Kind == surface.Primitive || fromLibraries[b.path()] != "" {
		return
	}
	value, ok := b.holder.Get(b.Name).(*goja.Object)
	if !ok || b.Name == "globalThis" || b.Name == "prototype" || b.Name == "constructor" {
		return
	}
	if a.meterBuiltIn(b, value); a.run.isAudited {
		a.auditBuiltIn(b, value)
	}
	if b.owner == "globalThis" {
		a.reshapeClass(b.Name, value)
	}
}

func (a *agent) reshapeClass(name string, class *goja.Object) {
	a.reshape(name, class)
	if prototype, ok := class.Get("prototype").(*goja.Object); ok && name != "Iterator" {
		a.reshape(name+".prototype", prototype)
	}
	if class.Get("BYTES_PER_ELEMENT") != nil && !a.hasTypedArrays {
		a.hasTypedArrays = true
		a.reshapeClass("TypedArray", class.Prototype())
	}
}
