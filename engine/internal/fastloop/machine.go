package fastloop

import (
	"math/rand/v2"

	"evloop/engine/internal/libm"
)

const (
	// maxDepth keeps a recursion that might overflow the stack on the slow path, where that is noticed.
	maxDepth  = 128
	stackSize = 16 * maxRegisters
)

// meters is the part of a machine that is undone along with the registers.
type meters struct {
	// fuel falls by one for each call and each iteration of an inner loop.
	fuel, calls int64
	random      rand.PCG
	// inexact is as in Work.
	inexact bool
}

// machine runs a program.
type machine struct {
	meters
	routines []*routine
	// frames are those of the routines, with the inputs in place.
	frames  [][]float64
	library libm.Library
	// cycles is how many iterations of the unit's own loop are still wanted.
	cycles int64
	stack  [stackSize]float64
}

type registers = [maxRegisters]float64

// mask stands in for a check of bounds.
const mask = maxRegisters - 1

// execute runs a routine whose frame is at base. It returns false at an exit, or when fuel or stack runs out.
//
//nolint:gocyclo,cyclop,funlen // One flat switch is what makes it fast.
func (m *machine) execute(of *routine, base, depth int) (result float64, ok bool) {
	r, code := (*registers)(m.stack[base:]), of.code
	for next := 0; ; next++ {
		next = m.advance(r, code, next)
		in := &code[next]
		x, y := r[in.a&mask], r[in.b&mask]
		switch in.op {
		case opRemainder:
			r[in.to&mask] = remainder(x, y)
		case opPower:
			r[in.to&mask] = m.noted(m.library.Pow(x, y))
		case opAnd:
			r[in.to&mask] = float64(toInt32(x) & toInt32(y))
		case opOr:
			r[in.to&mask] = float64(toInt32(x) | toInt32(y))
		case opXor:
			r[in.to&mask] = float64(toInt32(x) ^ toInt32(y))
		case opShiftLeft:
			r[in.to&mask] = float64(toInt32(x) << (toInt32(y) & 31))
		case opShiftRight:
			r[in.to&mask] = float64(toInt32(x) >> (toInt32(y) & 31))
		case opShiftUnsigned:
			r[in.to&mask] = float64(uint32(toInt32(x)) >> (toInt32(y) & 31))
		case opMath1:
			r[in.to&mask] = builtIns[in.b].unary(x)
		case opMath2:
			r[in.to&mask] = builtIns[in.b].binary(x, r[(in.a+1)&mask])
		case opLibrary1:
			r[in.to&mask] = m.noted(libm.Functions[in.b].Unary(m.library, x))
		case opLibrary2:
			r[in.to&mask] = m.noted(libm.Functions[in.b].Binary(m.library, x, r[(in.a+1)&mask]))
		case opCall:
			if r[in.to&mask], ok = m.call(int(in.b), r[in.a&mask:], base+len(of.frame), depth+1); !ok {
				return 0, false
			}
		case opRandom:
			r[in.to&mask] = rand.New(&m.random).Float64()
		case opReturn:
			return x, true
		case opCycle, opCountBelow, opCountUpTo:
			return 0, true
		default:
			return 0, false
		}
	}
}

func (m *machine) noted(result float64, certain bool) float64 {
	m.inexact = m.inexact || !certain
	return result
}

// advance does instructions from next on, and returns the index of the first that it leaves to execute. It calls
// nothing, which lets Go keep its state in the processor's registers.
// Every result is stored before it is used, so Go cannot fuse a multiplication with an addition.
//
//nolint:gocyclo,cyclop,funlen,gocognit // One flat switch is what makes it fast.
func (m *machine) advance(r *registers, code []instruction, next int) int {
	for {
		in := &code[next]
		next++
		x, y := r[in.a&mask], r[in.b&mask]
		switch in.op {
		case opMove:
			r[in.to&mask] = x
		case opAdd:
			r[in.to&mask] = x + y
		case opSubtract:
			r[in.to&mask] = x - y
		case opMultiply:
			r[in.to&mask] = float64(x * y)
		case opDivide:
			r[in.to&mask] = x / y
		case opNegate:
			r[in.to&mask] = -x
		case opTick:
			if m.fuel--; m.fuel < 0 {
				return next - 1
			}
		case opCycle:
			if m.cycles--; m.cycles == 0 {
				return next - 1
			}
			next = 0
		case opCountBelow, opCountUpTo:
			count := x + y
			r[in.to&mask] = count
			if bound := r[code[next].b&mask]; count < bound || count == bound && in.op == opCountUpTo {
				if m.cycles--; m.cycles == 0 {
					return next - 1
				}
				next = 0
			}
		case opJump:
			next = int(in.to)
		case opIfLess:
			if x < y {
				next = int(in.to)
			}
		case opUnlessLess:
			if !(x < y) {
				next = int(in.to)
			}
		case opIfAtMost:
			if x <= y {
				next = int(in.to)
			}
		case opUnlessAtMost:
			if !(x <= y) {
				next = int(in.to)
			}
		case opIfEqual:
			if x == y {
				next = int(in.to)
			}
		case opUnlessEqual:
			if x != y {
				next = int(in.to)
			}
		case opIfTruthy:
			if truthy(x) {
				next = int(in.to)
			}
		case opUnlessTruthy:
			if !truthy(x) {
				next = int(in.to)
			}
		default:
			return next - 1
		}
	}
}

func (m *machine) call(index int, arguments []float64, base, depth int) (result float64, ok bool) {
	m.calls++
	if m.fuel--; m.fuel < 0 || depth > maxDepth || base > stackSize-maxRegisters {
		return 0, false
	}
	callee, frame := m.routines[index], m.stack[base:]
	copy(frame, m.frames[index])
	for i := range callee.arguments {
		frame[i] = arguments[i]
	}
	return m.execute(callee, base, depth)
}
