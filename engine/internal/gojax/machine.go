package gojax

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// Machine has the layout of the start of goja's virtual machine.
type Machine struct {
	r         *goja.Runtime
	_         unsafe.Pointer
	_         int
	stack     []goja.Value
	sp, sb, _ int
	stash     *stash
	_         unsafe.Pointer
	callStack []context
	iterStack []iterStackItem
	refStack  []reference
}

// These have the layouts of goja's.
type (
	stash struct {
		values, _ []goja.Value
		names     map[unistring.String]uint32
		obj       *goja.Object
		outer     *stash
		_         uint8
	}
	iterStackItem struct {
		_           goja.Value
		_           unsafe.Pointer
		iter, aiter *iteratorRecord
	}
	iteratorRecord struct {
		iterator *goja.Object
		_, _     unsafe.Pointer
	}
	reference interface{ get() goja.Value }
)

// slotMask leaves the slot of a variable, without its flags or the count of scopes before it.
const slotMask = 1<<24 - 1

func checkMachine() {
	_, pointer := locate(reflect.TypeFor[goja.Runtime](), "vm")
	typeOf := func(kind reflect.Type, name string) reflect.Type {
		_, found := locate(kind, name)
		return found.Elem()
	}
	vm := pointer.Elem()
	checkFields(vm, reflect.TypeFor[Machine]())
	checkLayout(typeOf(vm, "stash"), reflect.TypeFor[stash]())
	checkLayout(typeOf(vm, "iterStack"), reflect.TypeFor[iterStackItem]())
	checkLayout(typeOf(typeOf(vm, "iterStack"), "iter"), reflect.TypeFor[iteratorRecord]())
}

// Height counts the values on the stack.
func (m *Machine) Height() int { return m.sp }

// Depth counts the calls that are under way, and is never 0.
func (m *Machine) Depth() int { return len(m.callStack) + 1 }

// Base is where those of the running call start.
func (m *Machine) Base() int { return m.sb }

// Operand returns the top of the stack for a depth of 1. It may be nil.
func (m *Machine) Operand(depth int) goja.Value { return m.stack[m.sp-depth] }

// Inputs returns the operands of an instruction, deepest first.
func (m *Machine) Inputs(in *Instruction) []goja.Value {
	if in.Inputs != Variadic {
		return m.stack[m.sp-in.Inputs : m.sp]
	}
	first := m.sp
	for !isVariadicMarker(m.stack[first-1]) {
		first--
	}
	return m.stack[first:m.sp]
}

// isVariadicMarker may take a snippet's symbol for it, which only hides the arguments before that.
func isVariadicMarker(value goja.Value) bool {
	symbol, ok := value.(*goja.Symbol)
	return ok && symbol.String() == "[variadic marker]"
}

// ReturnsToGo reports whether Go has called the running function.
func (m *Machine) ReturnsToGo() bool { return m.callStack[len(m.callStack)-1].pc == enteredFromGo }

// Home returns the object whose prototype super stands for in the running function.
func (m *Machine) Home() *goja.Object {
	function, _ := m.stack[m.sb-1].(*goja.Object)
	for function != nil {
		switch private := implementation(function); private.Type().Name() {
		case "arrowFuncObject":
			function = read[*goja.Object](private, "funcObj")
		case "classFuncObject":
			home, _ := function.Get("prototype").(*goja.Object)
			return home
		default:
			return read[*goja.Object](private, "homeObject")
		}
	}
	return nil
}

// Iterated returns the iterator of the innermost loop or pattern, or the object that was given to Enumerating. It may be nil.
func (m *Machine) Iterated() *goja.Object {
	item := &m.iterStack[len(m.iterStack)-1]
	for _, record := range [...]*iteratorRecord{item.iter, item.aiter} {
		if record != nil {
			return record.iterator
		}
	}
	return nil
}

// Enumerating keeps the object of a for-in that has just begun, in a field that only goja's own for await uses.
func (m *Machine) Enumerating(object *goja.Object) {
	m.iterStack[len(m.iterStack)-1].aiter = &iteratorRecord{iterator: object}
}

// Variable is one that a closure can see, in one instance of its scope.
type Variable struct {
	values *[]goja.Value
	slot   int
}

// Value returns nil before the variable is initialised.
func (v Variable) Value() goja.Value { return (*v.values)[v.slot] }

// Variable returns the one that lies some scopes out.
func (m *Machine) Variable(scopes, slot int) Variable {
	scope := m.stash
	for range scopes {
		scope = scope.outer
	}
	return Variable{&scope.values, slot}
}

// Variables counts those of the innermost scope.
func (m *Machine) Variables() int { return len(m.stash.values) }

// Place is where a name or a reference leads. It is zero for a variable that only its own frame can see.
type Place struct {
	Variable Variable
	Object   *goja.Object
	// Key is nil if Name is the key. Receiver is set for a property of super.
	Name          unistring.String
	Key, Receiver goja.Value
	IsPrivate     bool
}

// Find looks for an instruction's name, and passes each object of a with statement on the way to isIn.
func (m *Machine) Find(in *Instruction, isIn func(*goja.Object) bool) Place {
	scope := m.stash
	for left := in.Scopes; left != 0 && scope != nil; left, scope = left-1, scope.outer {
		if scope.obj != nil && isIn(scope.obj) {
			return Place{Object: scope.obj, Name: in.Name}
		}
		if entry, exists := scope.names[in.Name]; exists {
			return Place{Variable: Variable{&scope.values, int(entry & slotMask)}}
		}
	}
	switch {
	case scope == nil:
		return Place{Object: m.r.GlobalObject(), Name: in.Name}
	case in.Slot < 0:
		return Place{}
	}
	return Place{Variable: Variable{&scope.values, in.Slot}}
}

// Global is Find for the outermost scope alone.
func (m *Machine) Global(name unistring.String) Place {
	scope := m.stash
	for scope.outer != nil {
		scope = scope.outer
	}
	if entry, exists := scope.names[name]; exists {
		return Place{Variable: Variable{&scope.values, int(entry & slotMask)}}
	}
	return Place{Object: m.r.GlobalObject(), Name: name}
}

// referenceLayout is where one of goja's kinds of reference has what it has.
type referenceLayout struct {
	values                 field[*[]goja.Value]
	slot                   field[int]
	variableName, name     field[unistring.String]
	object                 field[*goja.Object]
	key, receiver          field[goja.Value]
	isPrivate, isUndefined bool
}

// referenceLayouts holds a *referenceLayout for each reflect.Type.
var referenceLayouts sync.Map

func referenceLayoutOf(kind reflect.Type) *referenceLayout {
	if found, ok := referenceLayouts.Load(kind); ok {
		return found.(*referenceLayout)
	}
	own := kind.Elem()
	l := &referenceLayout{
		values: find[*[]goja.Value](own, "v"), slot: find[int](own, "idx"), variableName: find[unistring.String](own, "n"),
		object: find[*goja.Object](own, "base"), name: find[unistring.String](own, "name"),
		key: find[goja.Value](own, "name"), receiver: find[goja.Value](own, "this"),
		isPrivate: own.Name() == "privateRefRes" || own.Name() == "privateRefId", isUndefined: own.Name() == "unresolvedRef",
	}
	referenceLayouts.Store(kind, l)
	return l
}

// Reference returns where the latest one leads. A variable has its Name too.
func (m *Machine) Reference() Place {
	private := reflect.ValueOf(m.refStack[len(m.refStack)-1])
	l, base := referenceLayoutOf(private.Type()), private.UnsafePointer()
	switch {
	case l.values.exists:
		return Place{Variable: Variable{*l.values.in(base), *l.slot.in(base)}, Name: l.variableName.or(base)}
	case l.isUndefined:
		return Place{Object: m.r.GlobalObject(), Name: *l.name.in(base)}
	case l.isPrivate:
		name := private.Elem().Field(1).Elem().FieldByName("name")
		return Place{Object: *l.object.in(base), Name: unistring.String(name.String()), IsPrivate: true}
	}
	return Place{Object: l.object.or(base), Name: l.name.or(base), Key: l.key.or(base), Receiver: l.receiver.or(base)}
}
