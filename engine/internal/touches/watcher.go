package touches

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/gojax"
)

// watcher notes what each instruction of watched code touches, and runs it.
type watcher struct {
	heap     *heap
	loans    *loans
	natives  *natives
	accesses accesses
}

func (w *watcher) Watch(in *gojax.Watched, m *gojax.Machine) {
	w.heap.site = footprint.Site(in.Site)
	w.loans.returned = loan{}
	w.loans.forgetAbove(m.Height()) // An exception may have unwound the stack.
	switch in.Operation {
	case gojax.Invoke, gojax.New, gojax.SuperCall:
		w.call(in, m)
	case gojax.MapArguments:
		w.accesses.mapArguments(in, m)
	case gojax.Enumerate:
		w.enumerate(in, m)
	default:
		if w.heap.Paused > 0 {
			m.Run(in)
		} else if !w.accesses.variable(in, m) && !w.accesses.property(in, m) && !w.arithmetic(in, m) {
			w.other(in, m)
		}
	}
}

// arithmetic reports whether the instruction is an operator.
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
		if id := w.heap.idOf(m.Operand(1)); id != nil && !in.InLibrary {
			w.heap.lookAtID(*id)
		}
		w.loans.Repay(w.loans.take(m, 1).Loan)
	default:
		return false
	}
	w.loans.run(in, m)
	w.loans.put(m, 1, result)
	return true
}

func (w *watcher) convert(in *gojax.Watched, m *gojax.Machine) {
	for _, operand := range m.Inputs(&in.Instruction) {
		w.heap.read(operand, shallow)
	}
}

func (w *watcher) compare(in *gojax.Watched, m *gojax.Machine) {
	w.loans.compare(m, in.Operator)
	w.heap.compareWith(in.Operator, m.Operand(1), m.Operand(2))
	w.heap.compareWith(in.Operator, m.Operand(2), m.Operand(1))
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
		w.heap.write(m.Operand(in.Object))
	case gojax.ReadPrototype:
		w.heap.readChain(m.Home())
	case gojax.InstanceOf:
		w.heap.readInstanceOf(m.Operand(2), m.Operand(1))
	case gojax.Local:
	default:
		w.heap.TouchAll()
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
		w.loans.Repay(held.Loan)
	}
}

func (w *watcher) leave(in *gojax.Watched, m *gojax.Machine, held loan) {
	w.loans.forgetAbove(m.Base())
	if !m.ReturnsToGo() {
		m.Run(in)
		w.loans.put(m, 1, held)
		return
	}
	w.heap.see(m.Operand(1))
	w.heap.readResult(m.Operand(1), w.natives.results)
	w.loans.returned, w.loans.isFromLibrary = held, in.InLibrary
	m.Run(in)
}

// list runs an instruction that goes through a value. It also reads what the value's methods return, such as an iterator.
func (w *watcher) list(in *gojax.Watched, m *gojax.Machine, value goja.Value) {
	w.heap.read(value, shallow)
	w.loans.forgetAbove(m.Base()) // A yield* may go on in another event.
	defer w.natives.readResults(w.natives.readResults(shallow))
	m.Run(in)
}

func (w *watcher) enumerate(in *gojax.Watched, m *gojax.Machine) {
	listed, _ := m.Operand(1).(*goja.Object)
	w.list(in, m, listed)
	m.Enumerating(listed)
}

func (w *watcher) call(in *gojax.Watched, m *gojax.Machine) {
	inputs := m.Inputs(&in.Instruction)
	for _, input := range inputs {
		w.heap.see(input)
	}
	var callee *goja.Object
	switch in.Operation {
	case gojax.Invoke:
		callee, _ = inputs[1].(*goja.Object)
		w.natives.passed = [...]loan{w.passed(m, inputs, 0), w.passed(m, inputs, 1), w.passed(m, inputs, 2)}
	case gojax.New:
		if callee, _ = inputs[0].(*goja.Object); callee != nil {
			w.heap.readProperty(callee, prototypeKey)
			w.heap.readChain(callee)
		}
	default:
	}
	if callee != nil && gojax.NatureOf(callee) == gojax.Proxy {
		w.heap.readChain(callee)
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
