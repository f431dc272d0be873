package fastloop

import (
	"math"

	"github.com/dop251/goja/token"

	"evloop/engine/internal/libm"
)

// operand is where an expression has left its value.
type operand struct {
	register register
	kind     kind
}

// fresh never reuses a register, so the operands of a loop's test can still be read after an iteration.
func (c *compiler) fresh() register {
	c.frame = append(c.frame, 0)
	return register(len(c.frame) - 1)
}

func (c *compiler) constant(value float64) register {
	bits := math.Float64bits(value)
	if _, known := c.constants[bits]; !known {
		c.constants[bits] = c.fresh()
		c.frame[c.constants[bits]] = value
	}
	return c.constants[bits]
}

func (c *compiler) compute(op opcode, a, b register) operand {
	to := c.fresh()
	c.emit(op, to, a, b)
	return operand{to, number}
}

func (c *compiler) copied(from operand) operand {
	return operand{c.compute(opMove, from.register, 0).register, from.kind}
}

func (c *compiler) variable(n *node) register {
	if n.form == inputNode {
		return register(c.closure.unit.locals + n.index)
	}
	return register(n.index)
}

// numeric compiles an expression that must give a number or a boolean.
func (c *compiler) numeric(n *node) operand {
	if result := c.value(n); result.kind != opaque {
		return result
	}
	return c.exit()
}

func (c *compiler) value(n *node) operand {
	switch n.form {
	case numberNode:
		return operand{c.constant(n.value), number}
	case booleanNode:
		return operand{c.constant(n.value), boolean}
	case localNode, inputNode:
		return c.read(n)
	case assignNode:
		return c.assign(n.parts[0], n.parts[1])
	case postfixNode:
		old := c.copied(c.numeric(n.parts[0]))
		c.value(n.parts[1])
		return old
	case unaryNode:
		return c.unary(n)
	case binaryNode:
		if op, computes := arithmetic[n.operator]; computes {
			left, right := c.pair(n)
			return c.compute(op, left.register, right.register)
		}
		return c.truth(n)
	case logicalNode:
		return c.logical(n)
	case choiceNode:
		return c.choice(n.parts[0], n.parts[1], n.parts[2])
	case sequenceNode:
		last := len(n.parts) - 1
		c.statement(newNode(blockNode, n.parts[:last]...))
		return c.value(n.parts[last])
	case callNode:
		return c.call(n)
	default:
		return c.exit()
	}
}

func (c *compiler) read(variable *node) operand {
	from := c.variable(variable)
	if of := c.kinds[from]; (of == number || of == boolean) && (variable.form == inputNode || c.assigned&(1<<from) != 0) {
		return operand{from, of}
	}
	return c.exit()
}

func (c *compiler) assign(variable, value *node) operand {
	to, from := c.variable(variable), c.numeric(value)
	if variable.form == localNode {
		if c.assigned |= 1 << to; c.kinds[to] == opaque && c.assigned != unreachable {
			c.kinds[to] = from.kind
		}
	}
	if c.kinds[to] != from.kind {
		return c.exit()
	}
	if _, computed := arithmetic[value.operator]; computed && value.form == binaryNode {
		c.code[len(c.code)-1].to = uint16(to)
	} else {
		c.emit(opMove, to, from.register, 0)
	}
	return operand{to, from.kind}
}

// pair compiles both sides of an operator. The right may change a variable that the left has read.
func (c *compiler) pair(n *node) (left, right operand) {
	if left = c.numeric(n.parts[0]); n.parts[1].has(assignNode) {
		left = c.copied(left)
	}
	return left, c.numeric(n.parts[1])
}

func (c *compiler) unary(n *node) operand {
	if n.operator == token.NOT {
		return c.truth(n)
	}
	from := c.numeric(n.parts[0]).register
	switch n.operator {
	case token.MINUS:
		return c.compute(opNegate, from, 0)
	case token.BITWISE_NOT:
		return c.compute(opXor, from, c.constant(-1))
	default:
		return operand{from, number}
	}
}

// call treats a missing argument as a local without a value.
func (c *compiler) call(n *node) operand {
	first := register(len(c.frame))
	c.frame = append(c.frame, make([]float64, len(n.parts))...)
	kinds := make([]kind, len(n.parts))
	for i, argument := range n.parts {
		from := c.numeric(argument)
		c.emit(opMove, first+register(i), from.register, 0)
		kinds[i] = from.kind
	}
	switch callee := c.closure.shapes[n.index]; callee.kind {
	case builtIn:
		return c.callBuiltIn(callee.callee, first, len(kinds))
	case fromLibrary:
		return c.callLibrary(callee.callee, first, len(kinds))
	case compiled:
		target := c.closures[callee.callee]
		index := c.routineFor(target, kinds[:min(len(kinds), len(target.unit.Parameters))])
		called := c.routines[index]
		if c.mayEnd = c.mayEnd || !called.done; !called.done && !called.resultKnown {
			called.result, called.resultKnown = number, true
		}
		return operand{c.compute(opCall, first, register(index)).register, called.result}
	default:
		return c.exit()
	}
}

func (c *compiler) callBuiltIn(index int, first register, count int) operand {
	switch f := builtIns[index]; {
	case f.name == "random":
		c.random = true
		return c.compute(opRandom, 0, 0)
	case f.unary != nil && count == 1:
		return c.compute(opMath1, first, register(index))
	case f.binary != nil && count == 2, f.folds && count > 2:
		last := first + register(count-1)
		for at := first; at < last; at++ {
			c.emit(opMath2, at+1, at, register(index))
		}
		return operand{last, number}
	}
	return c.exit()
}

func (c *compiler) callLibrary(index int, first register, count int) operand {
	switch f := libm.Functions[index]; {
	case f.Unary != nil && count == 1:
		return c.compute(opLibrary1, first, register(index))
	case f.Binary != nil && count == 2:
		return c.compute(opLibrary2, first, register(index))
	}
	return c.exit()
}
