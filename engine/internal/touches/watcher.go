package touches

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/lower"
)

// watcher notes what each instruction of watched code touches, and runs it.
type watcher struct {
	*heap
	loans     *loans
	natives   *natives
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

func (w *watcher) Watch(in *gojax.Watched, m *gojax.Machine) {
	w.site = footprint.Site(in.Site)
	w.loans.returned = loan{}
	w.loans.forgetAbove(m.Height()) // An exception may have unwound the stack.
	switch in.Operation {
	case gojax.Invoke, gojax.New, gojax.SuperCall:
		w.call(in, m)
	case gojax.MapArguments:
		w.mapArguments(in, m)
	case gojax.Enumerate:
		w.enumerate(in, m)
	default:
		if w.Paused > 0 {
			m.Run(in)
		} else if !w.variable(in, m) && !w.property(in, m) && !w.arithmetic(in, m) {
			w.other(in, m)
		}
	}
}

// run is for an instruction that may do anything with its inputs.
func (w *watcher) run(in *gojax.Watched, m *gojax.Machine) {
	w.loans.forgetAbove(m.Height() - in.Inputs)
	m.Run(in)
}

// variable reports whether the instruction is one that uses a variable or a reference. So do the next two for their kinds.
func (w *watcher) variable(in *gojax.Watched, m *gojax.Machine) bool {
	switch in.Operation {
	case gojax.LoadVariable:
		w.load(in, m, w.cellOf(m.Variable(in.Scopes, in.Slot)))
	case gojax.StoreVariable:
		w.storeVariable(in, m, m.Variable(in.Scopes, in.Slot))
	case gojax.LoadName:
		w.loadName(in, m)
	case gojax.StoreGlobal:
		w.storeAt(in, m, m.Global(in.Name))
	case gojax.Resolve:
		if !lower.IsIntrinsic(in.Name) {
			w.findName(in, m)
		}
		m.Run(in)
	case gojax.LoadReference:
		w.load(in, m, w.findAt(m.Reference()))
	case gojax.StoreReference:
		w.storeAt(in, m, m.Reference())
	case gojax.CopyScope:
		for slot := range m.Variables() {
			w.Read(w.cellOf(m.Variable(0, slot)))
		}
		m.Run(in)
	default:
		return false
	}
	return true
}

// cellOf returns nil for the zero value.
func (w *watcher) cellOf(at gojax.Variable) *footprint.Cell {
	if at == (gojax.Variable{}) {
		return nil
	}
	v := w.variables[at]
	if v == nil {
		v = &variable{}
		w.variables[at] = v
	}
	return &v.Cell
}

// storeVariable lets an event change a variable for a while, as a flag or a "current" object is, and leave no conflict.
func (w *watcher) storeVariable(in *gojax.Watched, m *gojax.Machine, at gojax.Variable) {
	cell := w.cellOf(at)
	v, value := w.variables[at], m.Operand(1)
	if v != nil && w.IsUnchanged(cell) {
		v.found = at.Value()
	}
	if w.store(in, m, cell); v != nil && !v.isAliased && isSameMark(v.found, value) {
		w.Restore(cell)
	}
}

// load runs an instruction that leaves the value of a cell on the stack. Without a cell, that may come from a getter.
func (w *watcher) load(in *gojax.Watched, m *gojax.Machine, cell *footprint.Cell) {
	opened := w.loans.open(cell)
	w.run(in, m)
	if returned := w.loans.takeReturned(m.Operand(1)); returned.cell != nil {
		w.loans.put(m, 1, returned)
	} else {
		w.loans.put(m, 1, opened.holding(m.Operand(1)))
	}
}

// store runs an instruction that puts the top of the stack in a cell, which may be nil.
func (w *watcher) store(in *gojax.Watched, m *gojax.Machine, cell *footprint.Cell) {
	var held loan
	if w.see(m.Operand(1)); cell != nil && in.Initializes {
		w.Write(cell)
	} else if cell != nil {
		held = w.loans.store(cell, m.Operand(1), w.loans.take(m, 1))
	}
	w.runStore(in, m, held)
}

func (w *watcher) runStore(in *gojax.Watched, m *gojax.Machine, held loan) {
	if w.run(in, m); in.Keeps {
		w.loans.put(m, 1, held)
	} else {
		w.Repay(held.Loan)
	}
}

func (w *watcher) loadName(in *gojax.Watched, m *gojax.Machine) {
	switch {
	case in.Name == lower.Scratch:
		m.Run(in)
		w.loans.put(m, 1, w.loans.again(w.loans.scratch))
	case lower.IsIntrinsic(in.Name):
		m.Run(in)
	default:
		w.load(in, m, w.findAt(w.findName(in, m)))
	}
}

// findName follows a name past the objects of with statements, and into that of a module's imports.
func (w *watcher) findName(in *gojax.Watched, m *gojax.Machine) gojax.Place {
	return m.Find(&in.Instruction, func(scope *goja.Object) bool {
		cell, found := w.find(scope, keyOfName(in.Name))
		if cell != nil {
			w.Read(cell)
		}
		if found.Exists && !w.of(scope).isSettled || w.of(scope).nature == gojax.Proxy {
			w.TouchAll() // Symbol.unscopables or a trap decides, and no cell stands for the answer.
		}
		return found.Exists
	})
}

// keyAt reports false if the key is an object. That has then been read, and so has the whole of the holder.
func (w *watcher) keyAt(place gojax.Place) (k key, ok bool) {
	if place.IsPrivate {
		return key{Key: gojax.Key{Name: place.Name}, space: privateFields}, true
	}
	if place.Key == nil {
		return keyOfName(place.Name), true
	}
	if k, ok = propertyKey(place.Key); !ok {
		w.read(place.Key, shallow)
		w.read(place.Object, shallow)
	}
	return k, ok
}

// findAt returns the cell from which a load takes its value, if it has to be noted yet.
func (w *watcher) findAt(place gojax.Place) (cell *footprint.Cell) {
	if place.Object == nil {
		return w.cellOf(place.Variable)
	}
	if k, ok := w.keyAt(place); ok {
		cell, _ = w.find(place.Object, k)
	}
	return cell
}

func (w *watcher) storeAt(in *gojax.Watched, m *gojax.Machine, place gojax.Place) {
	switch {
	case place.Object != nil:
		w.store(in, m, w.assignAt(place))
	case place.Name == lower.Scratch:
		w.loans.scratch = w.loans.take(m, 1)
		w.runStore(in, m, w.loans.scratch)
	case lower.IsIntrinsic(place.Name):
		w.run(in, m)
	default:
		w.storeVariable(in, m, place.Variable)
	}
}

func (w *watcher) assignAt(place gojax.Place) *footprint.Cell {
	k, ok := w.keyAt(place)
	if place.Receiver != nil {
		w.read(place.Object, shallow)
		w.write(place.Receiver)
		return nil
	}
	if !ok {
		w.write(place.Object)
		return nil
	}
	return w.assign(place.Object, k)
}

// placeOf has no Object for a property of a primitive, which only built-ins can hold.
func (w *watcher) placeOf(in *gojax.Watched, m *gojax.Machine) gojax.Place {
	place := gojax.Place{Name: in.Name, IsPrivate: in.IsPrivate}
	if place.Object, _ = m.Operand(in.Object).(*goja.Object); in.Key > 0 {
		place.Key = m.Operand(in.Key)
	}
	if place.Object == nil {
		w.read(place.Key, shallow)
	}
	if in.Operation == gojax.SetSuper {
		place.Receiver = m.Operand(in.Inputs)
	}
	return place
}

func (w *watcher) property(in *gojax.Watched, m *gojax.Machine) bool {
	switch in.Operation {
	case gojax.Get, gojax.Has:
		w.get(in, m, w.placeOf(in, m))
	case gojax.Set, gojax.SetSuper:
		if place := w.placeOf(in, m); place.Object != nil {
			w.convertElement(place.Object, m.Operand(1))
			w.storeAt(in, m, place)
		} else {
			w.run(in, m)
		}
	case gojax.Define, gojax.Delete:
		w.redefine(in, w.placeOf(in, m))
		w.run(in, m)
	default:
		return false
	}
	return true
}

func (w *watcher) get(in *gojax.Watched, m *gojax.Machine, place gojax.Place) {
	cell := w.findAt(place)
	if _, isConverted := place.Key.(*goja.Object); isConverted {
		w.run(in, m) // What the conversion returns is not the result.
	} else {
		w.load(in, m, cell)
	}
}

// convertElement is for an assignment that may convert its value, as those to a view or an array's length do.
func (w *watcher) convertElement(holder *goja.Object, value goja.Value) {
	if _, isObject := value.(*goja.Object); isObject && w.of(holder).nature == gojax.View {
		w.read(value, shallow)
	}
}

func (w *watcher) redefine(in *gojax.Watched, place gojax.Place) {
	if place.Object == nil {
		return
	}
	switch k, ok := w.keyAt(place); {
	case !ok:
		w.write(place.Object)
	case in.Operation == gojax.Define:
		w.define(place.Object, k)
	default:
		w.change(w.of(place.Object), k)
	}
}

func (w *watcher) arithmetic(in *gojax.Watched, m *gojax.Machine) bool {
	var result loan
	switch in.Operation {
	case gojax.Convert:
		w.convert(in, m)
	case gojax.Increment:
		w.convert(in, m)
		result = w.loans.take(m, 1).plus(int64(in.Sign))
	case gojax.Sum:
		w.convert(in, m)
		result = sum(w.loans.take(m, 2), w.loans.take(m, 1), m.Operand(2), m.Operand(1), int64(in.Sign))
	case gojax.Compare:
		w.compare(in, m)
	case gojax.TypeOf:
		if id := w.idOf(m.Operand(1)); id != nil && !in.InLibrary {
			w.lookAtID(*id)
		}
		w.Repay(w.loans.take(m, 1).Loan)
	default:
		return false
	}
	w.run(in, m)
	w.loans.put(m, 1, result)
	return true
}

func (w *watcher) convert(in *gojax.Watched, m *gojax.Machine) {
	for _, operand := range m.Inputs(&in.Instruction) {
		w.read(operand, shallow)
	}
}

func (w *watcher) compare(in *gojax.Watched, m *gojax.Machine) {
	w.loans.compare(m, in.Operator)
	w.compareWith(in.Operator, m.Operand(1), m.Operand(2))
	w.compareWith(in.Operator, m.Operand(2), m.Operand(1))
}

func (w *watcher) other(in *gojax.Watched, m *gojax.Machine) {
	switch in.Operation {
	case gojax.Drop, gojax.Copy, gojax.Tuck, gojax.Test, gojax.Return:
		w.move(in, m)
		return
	case gojax.List:
		w.list(in, m, m.Operand(1))
		return
	case gojax.Advance:
		w.list(in, m, m.Iterated())
		return
	case gojax.Reshape:
		w.write(m.Operand(in.Object))
	case gojax.ReadPrototype:
		w.readChain(m.Home())
	case gojax.InstanceOf:
		w.readInstanceOf(m.Operand(2), m.Operand(1))
	case gojax.Local:
	default:
		w.TouchAll()
	}
	w.loans.forgetAbove(m.Base())
	m.Run(in)
}

// move is for an instruction that touches nothing itself, but uses a value that may be a counter's.
func (w *watcher) move(in *gojax.Watched, m *gojax.Machine) {
	depth := 1
	if in.Operation == gojax.Copy {
		depth = in.Object
	}
	held, height := w.loans.take(m, depth), m.Height()
	switch in.Operation {
	case gojax.Return:
		w.leave(in, m, held)
		return
	case gojax.Test:
		w.loans.test(held, token.EQUAL, 0)
	case gojax.Tuck:
		w.loans.take(m, in.Object)
	default:
	}
	switch m.Run(in); {
	case in.Operation == gojax.Copy:
		w.loans.put(m, depth+1, held)
		w.loans.put(m, 1, w.loans.again(held))
	case in.Operation == gojax.Tuck:
		w.loans.put(m, 1, held)
		w.loans.put(m, in.Object, w.loans.again(held))
	case in.Keeps && m.Height() == height:
		w.loans.put(m, 1, held)
	default:
		w.Repay(held.Loan)
	}
}

func (w *watcher) leave(in *gojax.Watched, m *gojax.Machine, held loan) {
	w.loans.forgetAbove(m.Base())
	if !m.ReturnsToGo() {
		m.Run(in)
		w.loans.put(m, 1, held)
		return
	}
	w.see(m.Operand(1))
	w.readResult(m.Operand(1), w.natives.results)
	w.loans.returned, w.loans.isFromLibrary = held, in.InLibrary
	m.Run(in)
}

// list runs an instruction that goes through a value. It also reads what the value's methods return, such as an iterator.
func (w *watcher) list(in *gojax.Watched, m *gojax.Machine, value goja.Value) {
	w.read(value, shallow)
	w.loans.forgetAbove(m.Base()) // A yield* may go on in another event.
	defer w.natives.readResults(w.natives.readResults(shallow))
	m.Run(in)
}

func (w *watcher) enumerate(in *gojax.Watched, m *gojax.Machine) {
	listed, _ := m.Operand(1).(*goja.Object)
	w.list(in, m, listed)
	m.Enumerating(listed)
}

func (w *watcher) mapArguments(in *gojax.Watched, m *gojax.Machine) {
	m.Run(in)
	for slot := range in.Slot {
		arguments := w.of(m.Operand(1).(*goja.Object))
		arguments.aliases = append(arguments.aliases, w.cellOf(m.Variable(0, slot)))
		w.variables[m.Variable(0, slot)].isAliased = true
	}
}

func (w *watcher) call(in *gojax.Watched, m *gojax.Machine) {
	inputs := m.Inputs(&in.Instruction)
	for _, input := range inputs {
		w.see(input)
	}
	var callee *goja.Object
	switch in.Operation {
	case gojax.Invoke:
		callee, _ = inputs[1].(*goja.Object)
		w.natives.passed = [...]loan{w.passed(m, inputs, 0), w.passed(m, inputs, 1), w.passed(m, inputs, 2)}
	case gojax.New:
		if callee, _ = inputs[0].(*goja.Object); callee != nil {
			w.readProperty(callee, prototypeKey)
			w.readChain(callee)
		}
	default:
	}
	if callee != nil && gojax.NatureOf(callee) == gojax.Proxy {
		w.readChain(callee)
	}
	below := m.Height() - len(inputs)
	w.loans.forgetAbove(below)
	w.natives.callee = callee
	// A function of JavaScript's has only been entered by now.
	if m.Run(in); m.Height() == below+1 {
		w.loans.put(m, 1, w.loans.takeReturned(m.Operand(1)))
	}
	w.natives.callee = nil
}

// passed returns the loan of a call's argument.
func (w *watcher) passed(m *gojax.Machine, inputs []goja.Value, index int) loan {
	const beforeArguments = 2
	if depth := len(inputs) - beforeArguments - index; depth > 0 {
		return w.loans.take(m, depth)
	}
	return loan{}
}
