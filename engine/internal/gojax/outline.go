package gojax

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// goja makes the properties of the global object and of its larger built-ins on first touch, from a template that all
// runtimes share. Whatever the touch is (a read, a write, a listing, a declaration), the object acts as if it had always
// had them. An Outline gives one object a template of our own, and so costs an agent nothing for what it never touches.

// template has the layout of goja's objectTemplate.
type template struct {
	propNames []unistring.String
	props     map[unistring.String]factory
	// These are copied as they are: the symbols' factories, their order, and the prototype's factory.
	SymProps     map[*goja.Symbol]factory
	SymPropNames []*goja.Symbol
	ProtoFactory func(*goja.Runtime) *goja.Object
}

type factory = func(*goja.Runtime) goja.Value

// HiddenPrefix starts the key under which an object keeps a property that its Outline leaves out. No listing has it.
const HiddenPrefix = "%"

// Outline is the names of an object's properties, in order. Runtimes share it.
type Outline struct {
	names   []unistring.String
	indexes map[unistring.String]int
	adds    bool
	// templates holds a *template for each that the outline has replaced.
	templates sync.Map
}

// NewOutline takes ASCII names. An outline that adds leaves an object its other properties, which come first.
func NewOutline(names []string, adds bool) *Outline {
	o := &Outline{names: make([]unistring.String, len(names)), indexes: make(map[unistring.String]int, len(names)), adds: adds}
	for i, name := range names {
		o.names[i], o.indexes[unistring.String(name)] = unistring.String(name), i
	}
	return o
}

// Apply gives an object the outline's properties, once in a runtime. Before anything can look at one, it calls define
// with its index. The property is then as it was before or, if it is new, undefined.
func (o *Outline) Apply(runtime *goja.Runtime, object *goja.Object, define func(index int, isNew bool)) {
	l, base := open(object)
	values, names, lazy := *l.values.in(base), l.names.in(base), l.template.in(base)
	if lazy == nil {
		*names = arrange(o, *names, values)
		for i, name := range o.names {
			application{values, define}.make(i, name)
		}
		return
	}
	*lazy, appliedIn(runtime)[o] = o.replacing(*lazy), application{values, define}
	if *names != nil {
		*names = arrange(o, *names, values)
	}
	// goja will not ask the template for those that it has made already.
	var made []int
	for name := range values {
		if i, ok := o.indexes[name]; ok {
			made = append(made, i)
		}
	}
	for _, i := range slices.Sorted(slices.Values(made)) {
		define(i, false)
	}
}

// NewObject makes an ordinary object with the outline's properties, once in a runtime. Define is as in Apply.
func (o *Outline) NewObject(runtime *goja.Runtime, prototype *goja.Object, define func(index int)) *goja.Object {
	object := runtime.CreateObject(prototype)
	// The global object is of the kind that takes a template, and that kind embeds the ordinary one.
	templated := reflect.New(implementation(runtime.GlobalObject()).Type())
	exposed(templated.Elem().FieldByName("baseObject")).Set(exposed(implementation(object)))
	exposed(reflect.ValueOf(object).Elem().FieldByName("self")).Set(templated)
	l, base := open(object)
	*l.template.in(base) = emptyTemplate
	o.Apply(runtime, object, func(index int, _ bool) { define(index) })
	return object
}

var emptyTemplate = &template{}

// Discard makes one of goja's globals undefined, which spares making a value that is about to be replaced.
func Discard(runtime *goja.Runtime, name unistring.String) {
	l, base := open(runtime.GlobalObject())
	(*l.values.in(base))[name] = goja.Undefined()
}

// arrange returns the names that an object has under an outline, and moves the entries of the others out of sight.
func arrange[Entry any](o *Outline, before []unistring.String, entries map[unistring.String]Entry) []unistring.String {
	room := len(o.names)
	if o.adds {
		room += len(before)
	}
	names := make([]unistring.String, 0, room)
	for _, name := range before {
		if _, listed := o.indexes[name]; listed {
			continue
		}
		if o.adds {
			names = append(names, name)
		} else if entry, exists := entries[name]; exists {
			entries[HiddenPrefix+name] = entry
			delete(entries, name)
		}
	}
	return append(names, o.names...)
}

func (o *Outline) replacing(previous *template) *template {
	if known, ok := o.templates.Load(previous); ok {
		return known.(*template)
	}
	next := *previous
	next.props = make(map[unistring.String]factory, len(previous.props)+len(o.names))
	maps.Copy(next.props, previous.props)
	next.propNames = arrange(o, previous.propNames, next.props)
	for name, i := range o.indexes {
		original := previous.props[name]
		next.props[name] = func(runtime *goja.Runtime) goja.Value {
			applied := appliedIn(runtime)[o]
			if original != nil {
				applied.values[name] = original(runtime)
			}
			return applied.make(i, name)
		}
	}
	known, _ := o.templates.LoadOrStore(previous, &next)
	return known.(*template)
}

// application is an outline on the object of one runtime.
type application struct {
	values map[unistring.String]goja.Value
	define func(index int, isNew bool)
}

func (a application) make(index int, name unistring.String) goja.Value {
	isNew := a.values[name] == nil
	if isNew {
		a.values[name] = goja.Undefined()
	}
	a.define(index, isNew)
	return a.values[name]
}

// applications waits in the global object, since a template's factory is given nothing but the runtime.
type applications struct {
	goja.Value
	byOutline map[*Outline]application
}

// applicationsKey is no string that JavaScript can make.
const applicationsKey = "\xff"

func appliedIn(runtime *goja.Runtime) map[*Outline]application {
	l, base := open(runtime.GlobalObject())
	globals := *l.values.in(base)
	applied, ok := globals[applicationsKey].(*applications)
	if !ok {
		applied = &applications{goja.Undefined(), map[*Outline]application{}}
		globals[applicationsKey] = applied
	}
	return applied.byOutline
}
