package fastloop

import "github.com/dop251/goja/token"

// kind is the type of a value. A register holds a boolean as 0 or 1.
type kind uint8

const (
	// opaque is anything that the fast path cannot compute with. As a function's result, it is undefined.
	opaque kind = iota
	number
	boolean
	builtIn
	fromLibrary
	compiled
)

// shape is all that the compiler knows about an input.
type shape struct {
	kind kind
	// callee is an index into builtIns, into libm.Functions, or into the closures that are compiled together.
	callee int
}

// closure is a unit with the shapes of its inputs.
type closure struct {
	unit   *Unit
	shapes []shape
	// first is where its inputs begin among those of all closures.
	first int
}

// program is a unit compiled for some types. Its first routine is the unit's, and the others are what that calls.
type program struct {
	routines []*routine
	// gaps are the pairs of registers whose meeting would end the loop.
	gaps [][2]register
	// endless is set for a loop that nothing can end once its test has passed.
	endless bool
	random  bool
}

// routine is the code of one closure for some types of arguments.
type routine struct {
	closure   *closure
	arguments []kind
	code      []instruction
	// frame has the constants in place. It holds the locals, the inputs, and then everything else.
	frame  []float64
	result kind
	// resultKnown is set by the first return or recursive call, and done at the end of compiling.
	resultKnown, done bool
}

type register uint16

// maxRegisters is a power of two, for the sake of mask.
const maxRegisters = 1 << 10

// instruction computes r[to] from r[a] and r[b], or compares those and goes to the instruction at index to.
type instruction struct {
	op   opcode
	to   uint16
	a, b register
}

type opcode uint16

const (
	opExit opcode = iota
	opMove
	opAdd
	opSubtract
	opMultiply
	opDivide
	opRemainder
	opPower
	opAnd
	opOr
	opXor
	opShiftLeft
	opShiftRight
	opShiftUnsigned
	opNegate
	// In these five, b is the index of the callee, and a is the first of its arguments.
	opMath1
	opMath2
	opLibrary1
	opLibrary2
	opCall
	opRandom
	opReturn
	// opTick starts an iteration of an inner loop, and opCycle one of the unit's own.
	opTick
	opCycle
	opJump
	// Each of these is followed by its negation, which NaN makes more than a swap of operands.
	opIfLess
	opUnlessLess
	opIfAtMost
	opUnlessAtMost
	opIfEqual
	opUnlessEqual
	opIfTruthy
	opUnlessTruthy
	// These stand in for an opAdd, and do the instructions that follow it as well. See fuse.
	opCountBelow
	opCountUpTo
)

var arithmetic = map[token.Token]opcode{
	token.PLUS: opAdd, token.MINUS: opSubtract, token.MULTIPLY: opMultiply, token.SLASH: opDivide,
	token.REMAINDER: opRemainder, token.EXPONENT: opPower, token.AND: opAnd, token.OR: opOr, token.EXCLUSIVE_OR: opXor,
	token.SHIFT_LEFT: opShiftLeft, token.SHIFT_RIGHT: opShiftRight, token.UNSIGNED_SHIFT_RIGHT: opShiftUnsigned,
}

var countingEnds = map[opcode]opcode{opUnlessLess: opCountBelow, opUnlessAtMost: opCountUpTo}

type comparison struct {
	op                       opcode
	swapped, negated, strict bool
}

var comparisons = map[token.Token]comparison{
	token.LESS:             {op: opIfLess},
	token.GREATER:          {op: opIfLess, swapped: true},
	token.LESS_OR_EQUAL:    {op: opIfAtMost},
	token.GREATER_OR_EQUAL: {op: opIfAtMost, swapped: true},
	token.EQUAL:            {op: opIfEqual},
	token.NOT_EQUAL:        {op: opIfEqual, negated: true},
	token.STRICT_EQUAL:     {op: opIfEqual, strict: true},
	token.STRICT_NOT_EQUAL: {op: opIfEqual, negated: true, strict: true},
}
