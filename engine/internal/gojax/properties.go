package gojax

import (
	"reflect"
	"strings"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// Nature is how an object keeps its state.
type Nature uint8

// The natures.
const (
	// Ordinary objects have properties, and perhaps slots that only their methods use.
	Ordinary Nature = iota
	// Native is a function that is written in Go. A bound one is Ordinary, since it only calls its target.
	Native
	Indexed
	Collection
	// View is a typed array or a DataView.
	View
	Proxy
	// Foreign objects run Go code, or show Go's values, for a property.
	Foreign
	// Destructured stands for the source of a pattern that has a rest.
	Destructured
)

func natureOf(kind reflect.Type) Nature {
	switch name := kind.Name(); name {
	case "nativeFuncObject", "wrappedFuncObject", "templatedFuncObject", "iteratorNextFunction":
		return Native
	case "arrayObject", "sparseArrayObject":
		return Indexed
	case "mapObject", "setObject":
		return Collection
	case "typedArrayObject", "dataViewObject":
		return View
	case "proxyObject":
		return Proxy
	case "destructKeyedSource":
		return Destructured
	default:
		// A map of Go's only carries some values to JavaScript.
		if strings.HasPrefix(name, "objectGo") && name != "objectGoMapSimple" || strings.HasPrefix(name, "dynamic") {
			return Foreign
		}
		return Ordinary
	}
}

// NatureOf is quick.
func NatureOf(object *goja.Object) Nature {
	l, _ := open(object)
	return l.nature
}

// Inner returns the buffer of a view, the target of a proxy or a bound function, or the source of a pattern. It may be nil.
func Inner(object *goja.Object) *goja.Object {
	switch private := implementation(object); NatureOf(object) {
	case View:
		return read[*goja.Object](private.FieldByName("viewedArrayBuf").Elem(), "val")
	case Proxy:
		return read[*goja.Object](private, "target")
	case Destructured:
		source, _ := read[goja.Value](private, "wrapped").(*goja.Object)
		return source
	default:
		if private.Type().Name() == "boundFuncObject" {
			return read[*goja.Object](private, "wrapped")
		}
		return nil
	}
}

// HandlerOf returns nil for a proxy that is revoked, or whose traps are written in Go.
func HandlerOf(proxy *goja.Object) *goja.Object {
	handler := implementation(proxy).FieldByName("handler").Elem()
	if !handler.IsValid() || handler.Type().Elem().Name() != "jsProxyHandler" {
		return nil
	}
	return read[*goja.Object](handler.Elem(), "handler")
}

// Key is that of a property: a Symbol, an Index or a Name.
type Key struct {
	Symbol  *goja.Symbol
	Name    unistring.String
	Index   uint32
	IsIndex bool
}

// Property is an own one. An accessor has no Value.
type Property struct {
	Exists, IsWritable bool
	Value              goja.Value
	Getter, Setter     *goja.Object
}

// valueProperty has the layout of goja's.
type valueProperty struct {
	value                                        goja.Value
	writable, configurable, enumerable, accessor bool
	getterFunc, setterFunc                       *goja.Object
}

// lookups says where the methods that find an own property lie in the table of an object's interface.
type lookups struct {
	byName, byIndex, bySymbol uintptr
	propertyType              reflect.Type
}

var ownLookups = sync.OnceValue(func() lookups {
	_, methods := locate(reflect.TypeFor[goja.Object](), "self")
	offsetOf := func(name string, key reflect.Kind) uintptr {
		const word, wordsBeforeMethods = unsafe.Sizeof(uintptr(0)), 3
		method, ok := methods.MethodByName(name)
		if !ok || method.Type.NumIn() != 1 || method.Type.In(0).Kind() != key || method.Type.Out(0) != reflect.TypeFor[goja.Value]() {
			panic("goja's objects have another " + name)
		}
		return word * uintptr(wordsBeforeMethods+method.Index)
	}
	_, property := locate(implementation(goja.New().NewArray()).Type(), "lengthProp")
	checkLayout(property, reflect.TypeFor[valueProperty]())
	return lookups{
		offsetOf("getOwnPropStr", reflect.String), offsetOf("getOwnPropIdx", reflect.Int64), offsetOf("getOwnPropSym", reflect.Pointer),
		reflect.PointerTo(property),
	}
})

// callPrivate calls a method of an object's implementation. A function value points to the address of its code, and so
// does an entry of an interface's table.
func callPrivate[Argument any](object *goja.Object, offset uintptr, argument Argument) goja.Value {
	self := (*[2]unsafe.Pointer)(unsafe.Pointer(object))
	entry := unsafe.Add(self[0], offset)
	return (*(*func(unsafe.Pointer, Argument) goja.Value)(unsafe.Pointer(&entry)))(self[1], argument)
}

// Own runs no getter. The object must be neither a Proxy nor Foreign.
func Own(object *goja.Object, key Key) Property {
	switch l := ownLookups(); {
	case key.Symbol != nil:
		return propertyOf(callPrivate(object, l.bySymbol, key.Symbol))
	case key.IsIndex:
		return propertyOf(callPrivate(object, l.byIndex, int64(key.Index)))
	default:
		return propertyOf(callPrivate(object, l.byName, key.Name))
	}
}

func propertyOf(stored goja.Value) Property {
	if reflect.TypeOf(stored) != ownLookups().propertyType {
		return Property{Exists: stored != nil, IsWritable: stored != nil, Value: stored}
	}
	p := (*valueProperty)(AddressOf(stored))
	if p.accessor {
		return Property{Exists: true, Getter: p.getterFunc, Setter: p.setterFunc}
	}
	return Property{Exists: true, IsWritable: p.writable, Value: p.value}
}

// Held calls each for the objects among an object's properties, accessors and entries, in no order. It makes no lazy property.
func Held(object *goja.Object, each func(*goja.Object)) {
	visit := func(stored goja.Value) {
		p := propertyOf(stored)
		held, _ := p.Value.(*goja.Object)
		for _, found := range [...]*goja.Object{held, p.Getter, p.Setter} {
			if found != nil {
				each(found)
			}
		}
	}
	visitAll := func(entries []Entry) {
		for _, entry := range entries {
			visit(entry.Key)
			visit(entry.Value)
		}
	}
	l, base := open(object)
	private := implementation(object)
	named := l.values.or(base)
	if l.elements.exists {
		named = read[map[unistring.String]goja.Value](private.FieldByName("baseObject"), "values")
	}
	for name := range named {
		visit(callPrivate(object, ownLookups().byName, name))
	}
	if symbols := private.FieldByName("symValues"); !symbols.IsNil() {
		visitAll(entriesFrom(symbols.Elem().FieldByName("iterFirst"), yieldsValues))
	}
	for _, element := range l.elements.or(base) {
		visit(element)
	}
	if l.nature == Collection {
		visitAll(StoredEntries(object))
	} else if l.nature == Indexed && !l.elements.exists {
		for _, item := range private.FieldByName("items").Seq2() {
			visit(read[goja.Value](item, "value"))
		}
	}
}

var integerType = reflect.TypeOf(goja.Null().ToNumber())

// IsBoolean is false for a wrapper object.
func IsBoolean(value goja.Value) bool {
	return value != nil && reflect.TypeOf(value).Kind() == reflect.Bool
}

// Integer returns a number that goja holds as one.
func Integer(value goja.Value) (number int64, ok bool) {
	if reflect.TypeOf(value) != integerType {
		return 0, false
	}
	return value.ToInteger(), true
}

// NameOf returns a string as goja keys a property by it, lone surrogates and all.
func NameOf(text goja.String) unistring.String {
	if plain := text.String(); !strings.ContainsRune(plain, '\uFFFD') {
		return unistring.NewFromString(plain)
	}
	units := []uint16{unistring.BOM}
	for i := range text.Length() {
		units = append(units, text.CharAt(i))
	}
	return unistring.FromUtf16(units)
}
