package touches

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/footprint"
	"evloop/engine/internal/gojax"
)

// An integer that is loaded from a cell is followed while it stays on the stack. If it is only tested, dropped, or stored
// back with something added, the load counts as no read, and the cell acts as a counter. To forget a loan is always sound.

// loan is such an integer. The zero value stands for any other value.
type loan struct {
	footprint.Loan
	cell *footprint.Cell
	// value is the integer by now, and excess is how far that lies above what the cell holds.
	value, excess int64
	// height is that of the stack when it is on top.
	height int
}

// mostCounted keeps sums exact in any order.
const mostCounted = 1 << 40

func integer(value goja.Value) (int64, bool) {
	number, ok := gojax.Integer(value)
	return number, ok && -mostCounted < number && number < mostCounted
}

// loans follows those of one agent.
type loans struct {
	*footprint.Recorder
	// isMadeUp is true of a number that could as well be another.
	isMadeUp func(goja.Value) bool
	onStack  []loan
	// returned is on its way through Go, from a function or to one's caller. IsFromLibrary says whose code returned it.
	returned      loan
	isFromLibrary bool
	// scratch is what lowered code has put aside. Each load of it borrows anew.
	scratch loan
}

// open notes a load from a cell, which may be nil, before its value is known.
func (l *loans) open(cell *footprint.Cell) loan {
	if cell == nil {
		return loan{}
	}
	return loan{Loan: l.Borrow(cell), cell: cell}
}

// holding completes a loan that has been opened.
func (held loan) holding(value goja.Value) loan {
	held.value, _ = integer(value)
	return held.of(value)
}

// of returns the loan if it stands for the value.
func (held loan) of(value goja.Value) loan {
	if number, ok := integer(value); !ok || number != held.value {
		return loan{}
	}
	return held
}

// again is for a second copy of the value.
func (l *loans) again(held loan) loan {
	if held.cell != nil {
		held.Loan = l.Borrow(held.cell)
	}
	return held
}

// put follows the operand at a depth.
func (l *loans) put(m *gojax.Machine, depth int, held loan) {
	if held = held.of(m.Operand(depth)); held.cell != nil {
		held.height = m.Height() - depth + 1
		l.onStack = append(l.onStack, held)
	}
}

// take stops following the operand at a depth, and returns its loan.
func (l *loans) take(m *gojax.Machine, depth int) loan {
	for i, held := range l.onStack {
		if held.height == m.Height()-depth+1 {
			l.onStack = slices.Delete(l.onStack, i, i+1)
			return held.of(m.Operand(depth))
		}
	}
	return loan{}
}

func (l *loans) forgetAbove(height int) {
	if len(l.onStack) > 0 {
		l.onStack = slices.DeleteFunc(l.onStack, func(held loan) bool { return held.height > height })
	}
}

// run is for an instruction that may do anything with its inputs.
func (l *loans) run(in *gojax.Watched, m *gojax.Machine) {
	l.forgetAbove(m.Height() - in.Inputs)
	m.Run(in)
}

func (l *loans) takeReturned(result goja.Value) loan {
	returned := l.returned
	l.returned = loan{}
	return returned.of(result)
}

// store notes the change to a cell that gets a value, and returns the loan of that value from then on.
func (l *loans) store(cell *footprint.Cell, value goja.Value, held loan) loan {
	if held.cell != cell {
		if hash, isPrimitive := hashOf(value); isPrimitive && !l.isMadeUp(value) {
			l.Store(cell, hash)
		} else {
			l.Write(cell)
		}
		return loan{}
	}
	l.add(cell, held.excess)
	held.excess = 0
	return held
}

func (l *loans) add(cell *footprint.Cell, amount int64) {
	l.Add(cell, amount)
	for i := range l.onStack {
		if l.onStack[i].cell == cell {
			l.onStack[i].excess -= amount
		}
	}
}

// plus returns the loan of a sum.
func (held loan) plus(amount int64) loan {
	held.value, held.excess = held.value+amount, held.excess+amount
	return held
}

// sum returns the loan of x plus y with a sign. It follows x if it can, and y is then read.
func sum(ofX, ofY loan, x, y goja.Value, sign int64) loan {
	left, isLeftInteger := integer(x)
	right, isRightInteger := integer(y)
	switch {
	case !isLeftInteger || !isRightInteger:
		return loan{}
	case ofX.cell != nil || sign < 0:
		return ofX.plus(sign * right)
	}
	return ofY.plus(left)
}

// test notes what a comparison with another integer tells of a loan's cell.
func (l *loans) test(held loan, operator token.Token, other int64) {
	if held.cell == nil {
		return
	}
	// Each comparison asks on which side of a bound the counter lies, or whether it is at one.
	question, bound, isMet := token.LESS, other, held.value < other
	switch operator {
	case token.LESS, token.GREATER_OR_EQUAL:
	case token.GREATER, token.LESS_OR_EQUAL:
		bound, isMet = other+1, held.value <= other
	default:
		question, isMet = token.EQUAL, held.value == other
	}
	hash := fingerprint.Mix(uint64(question), uint64(bound-held.excess))
	if isMet {
		hash = fingerprint.Mix(hash, 1)
	}
	l.Test(held.cell, hash)
}

// compare repays the loans of two operands, if both are integers.
func (l *loans) compare(m *gojax.Machine, operator token.Token) {
	left, right := l.take(m, 2), l.take(m, 1)
	x, isLeftInteger := integer(m.Operand(2))
	y, isRightInteger := integer(m.Operand(1))
	if !isLeftInteger || !isRightInteger || left.cell == right.cell {
		return
	}
	// Two counters that both move could meet where neither test shows it, so one of them is read.
	if left.cell != nil && right.cell != nil {
		if l.IsUnchanged(left.cell) {
			left = loan{}
		} else {
			right = loan{}
		}
	}
	l.test(left, operator, y)
	l.test(right, mirrored(operator), x)
	l.Repay(left.Loan)
	l.Repay(right.Loan)
}

// mirrored is the comparison that asks the same with its operands swapped.
func mirrored(operator token.Token) token.Token {
	switch operator {
	case token.LESS, token.GREATER_OR_EQUAL:
		return token.GREATER
	case token.GREATER, token.LESS_OR_EQUAL:
		return token.LESS
	default:
		return operator
	}
}
