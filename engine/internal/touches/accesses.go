package touches

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/lower"
)

// accesses notes and runs the instructions that use a variable or a property.
type accesses struct {
	heap      *heap
	loans     *loans
	variables map[gojax.Variable]*variable
}

// variable is the cell of one.
type variable struct {
	footprint.Cell
	// found is the value that it had before the latest event to change it did so.
	found goja.Value
	// isAliased says that an arguments object can change it too.
	isAliased bool
}

// variable reports whether the instruction is one that uses a variable or a reference. So does property for its kind.
func (a *accesses) variable(in *gojax.Watched, m *gojax.Machine) bool {
	switch in.Operation {
	case gojax.LoadVariable:
		a.load(in, m, a.cellOf(m.Variable(in.Scopes, in.Slot)))
	case gojax.StoreVariable:
		a.storeVariable(in, m, m.Variable(in.Scopes, in.Slot))
	case gojax.LoadName:
		a.loadName(in, m)
	case gojax.StoreGlobal:
		a.storeAt(in, m, m.Global(in.Name))
	case gojax.Resolve:
		if !lower.IsIntrinsic(in.Name) {
			a.findName(in, m)
		}
		m.Run(in)
	case gojax.LoadReference:
		a.load(in, m, a.findAt(m.Reference()))
	case gojax.StoreReference:
		a.storeAt(in, m, m.Reference())
	case gojax.CopyScope:
		for slot := range m.Variables() {
			a.heap.Read(a.cellOf(m.Variable(0, slot)))
		}
		m.Run(in)
	default:
		return false
	}
	return true
}

// cellOf returns nil for the zero value.
func (a *accesses) cellOf(at gojax.Variable) *footprint.Cell {
	if at == (gojax.Variable{}) {
		return nil
	}
	v := a.variables[at]
	if v == nil {
		v = &variable{}
		a.variables[at] = v
	}
	return &v.Cell
}

// storeVariable lets an event change a variable for a while, as a flag or a "current" object is, and leave no conflict.
func (a *accesses) storeVariable(in *gojax.Watched, m *gojax.Machine, at gojax.Variable) {
	cell := a.cellOf(at)
	v, value := a.variables[at], m.Operand(1)
	if v != nil && a.heap.IsUnchanged(cell) {
		v.found = at.Value()
	}
	if a.store(in, m, cell); v != nil && !v.isAliased && isSameMark(v.found, value) {
		a.heap.Restore(cell)
	}
}

// load runs an instruction that leaves the value of a cell on the stack. Without a cell, that may come from a getter.
func (a *accesses) load(in *gojax.Watched, m *gojax.Machine, cell *footprint.Cell) {
	opened := a.loans.open(cell)
	a.loans.run(in, m)
	if returned := a.loans.takeReturned(m.Operand(1)); returned.cell != nil {
		a.loans.put(m, 1, returned)
	} else {
		a.loans.put(m, 1, opened.holding(m.Operand(1)))
	}
}

// store runs an instruction that puts the top of the stack in a cell, which may be nil.
func (a *accesses) store(in *gojax.Watched, m *gojax.Machine, cell *footprint.Cell) {
	var held loan
	if a.heap.see(m.Operand(1)); cell != nil && in.Initializes {
		a.heap.Write(cell)
	} else if cell != nil {
		held = a.loans.store(cell, m.Operand(1), a.loans.take(m, 1))
	}
	a.runStore(in, m, held)
}

func (a *accesses) runStore(in *gojax.Watched, m *gojax.Machine, held loan) {
	if a.loans.run(in, m); in.Keeps {
		a.loans.put(m, 1, held)
	} else {
		a.loans.Repay(held.Loan)
	}
}

func (a *accesses) loadName(in *gojax.Watched, m *gojax.Machine) {
	switch {
	case in.Name == lower.Scratch:
		m.Run(in)
		a.loans.put(m, 1, a.loans.again(a.loans.scratch))
	case lower.IsIntrinsic(in.Name):
		m.Run(in)
	default:
		a.load(in, m, a.findAt(a.findName(in, m)))
	}
}

// findName follows a name past the objects of with statements, and into that of a module's imports.
func (a *accesses) findName(in *gojax.Watched, m *gojax.Machine) gojax.Place {
	return m.Find(&in.Instruction, func(scope *goja.Object) bool {
		cell, found := a.heap.find(scope, keyOfName(in.Name))
		if cell != nil {
			a.heap.Read(cell)
		}
		if found.Exists && !a.heap.of(scope).isSettled || a.heap.of(scope).nature == gojax.Proxy {
			a.heap.TouchAll() // Symbol.unscopables or a trap decides, and no cell stands for the answer.
		}
		return found.Exists
	})
}

// keyAt reports false if the key is an object. That has then been read, and so has the whole of the holder.
func (a *accesses) keyAt(place gojax.Place) (k key, ok bool) {
	if place.IsPrivate {
		return key{Key: gojax.Key{Name: place.Name}, space: privateFields}, true
	}
	if place.Key == nil {
		return keyOfName(place.Name), true
	}
	if k, ok = propertyKey(place.Key); !ok {
		a.heap.read(place.Key, shallow)
		a.heap.read(place.Object, shallow)
	}
	return k, ok
}

// findAt returns the cell from which a load takes its value, if it has to be noted yet.
func (a *accesses) findAt(place gojax.Place) (cell *footprint.Cell) {
	if place.Object == nil {
		return a.cellOf(place.Variable)
	}
	if k, ok := a.keyAt(place); ok {
		cell, _ = a.heap.find(place.Object, k)
	}
	return cell
}

func (a *accesses) storeAt(in *gojax.Watched, m *gojax.Machine, place gojax.Place) {
	switch {
	case place.Object != nil:
		a.store(in, m, a.assignAt(place))
	case place.Name == lower.Scratch:
		a.loans.scratch = a.loans.take(m, 1)
		a.runStore(in, m, a.loans.scratch)
	case lower.IsIntrinsic(place.Name):
		a.loans.run(in, m)
	default:
		a.storeVariable(in, m, place.Variable)
	}
}

func (a *accesses) assignAt(place gojax.Place) *footprint.Cell {
	k, ok := a.keyAt(place)
	if place.Receiver != nil {
		a.heap.read(place.Object, shallow)
		a.heap.write(place.Receiver)
		return nil
	}
	if !ok {
		a.heap.write(place.Object)
		return nil
	}
	return a.heap.assign(place.Object, k)
}

// placeOf has no Object for a property of a primitive, which only built-ins can hold.
func (a *accesses) placeOf(in *gojax.Watched, m *gojax.Machine) gojax.Place {
	place := gojax.Place{Name: in.Name, IsPrivate: in.IsPrivate}
	if place.Object, _ = m.Operand(in.Object).(*goja.Object); in.Key > 0 {
		place.Key = m.Operand(in.Key)
	}
	if place.Object == nil {
		a.heap.read(place.Key, shallow)
	}
	if in.Operation == gojax.SetSuper {
		place.Receiver = m.Operand(in.Inputs)
	}
	return place
}

func (a *accesses) property(in *gojax.Watched, m *gojax.Machine) bool {
	switch in.Operation {
	case gojax.Get, gojax.Has:
		a.get(in, m, a.placeOf(in, m))
	case gojax.Set, gojax.SetSuper:
		if place := a.placeOf(in, m); place.Object != nil {
			a.convertElement(place.Object, m.Operand(1))
			a.storeAt(in, m, place)
		} else {
			a.loans.run(in, m)
		}
	case gojax.Define, gojax.Delete:
		a.redefine(in, a.placeOf(in, m))
		a.loans.run(in, m)
	default:
		return false
	}
	return true
}

func (a *accesses) get(in *gojax.Watched, m *gojax.Machine, place gojax.Place) {
	cell := a.findAt(place)
	if _, isConverted := place.Key.(*goja.Object); isConverted {
		a.loans.run(in, m) // What the conversion returns is not the result.
	} else {
		a.load(in, m, cell)
	}
}

// convertElement is for an assignment that may convert its value, as one to a typed array does.
func (a *accesses) convertElement(holder *goja.Object, value goja.Value) {
	if _, isObject := value.(*goja.Object); isObject && a.heap.of(holder).nature == gojax.View {
		a.heap.read(value, shallow)
	}
}

func (a *accesses) redefine(in *gojax.Watched, place gojax.Place) {
	if place.Object == nil {
		return
	}
	switch k, ok := a.keyAt(place); {
	case !ok:
		a.heap.write(place.Object)
	case in.Operation == gojax.Define:
		a.heap.define(place.Object, k)
	default:
		a.heap.change(a.heap.of(place.Object), k)
	}
}

func (a *accesses) mapArguments(in *gojax.Watched, m *gojax.Machine) {
	m.Run(in)
	for slot := range in.Slot {
		arguments := a.heap.of(m.Operand(1).(*goja.Object))
		arguments.aliases = append(arguments.aliases, a.cellOf(m.Variable(0, slot)))
		a.variables[m.Variable(0, slot)].isAliased = true
	}
}
