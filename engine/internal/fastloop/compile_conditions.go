package fastloop

import "github.com/dop251/goja/token"

// branch jumps if the truth of a condition is as given, and otherwise goes on.
func (c *compiler) branch(n *node, when bool, to *label) {
	compare, compares := comparisons[n.operator]
	switch {
	case n.form == booleanNode:
		if truthy(n.value) == when {
			c.jump(opJump, to, 0, 0)
		}
	case n.form == unaryNode && n.operator == token.NOT:
		c.branch(n.parts[0], !when, to)
	case n.form == logicalNode:
		var past label
		if decidedBy := n.operator == token.LOGICAL_OR; decidedBy == when {
			c.branch(n.parts[0], when, to)
		} else {
			c.branch(n.parts[0], decidedBy, &past)
		}
		before := c.assigned
		c.branch(n.parts[1], when, to)
		c.place(past)
		c.assigned = before
	case n.form == binaryNode && compares:
		left, right := c.pair(n)
		if compare.swapped {
			left, right = right, left
		}
		if compare.strict && left.kind != right.kind {
			c.exit()
		}
		c.test(compare.op, when != compare.negated, to, left.register, right.register)
	default:
		c.test(opIfTruthy, when, to, c.numeric(n).register, c.constant(0))
	}
}

func (c *compiler) test(op opcode, when bool, to *label, a, b register) {
	if c.inGuard {
		c.gaps = append(c.gaps, [2]register{a, b})
	}
	if !when {
		op++
	}
	c.jump(op, to, a, b)
}

// truth compiles a comparison or a negation as a value.
func (c *compiler) truth(n *node) operand {
	return c.choice(n, &node{form: booleanNode, value: 1}, &node{form: booleanNode})
}

func (c *compiler) choice(test, then, otherwise *node) operand {
	var second, end label
	c.branch(test, false, &second)
	before, result := c.assigned, c.copied(c.numeric(then))
	if c.assigned == unreachable {
		result.kind = opaque
	}
	c.jump(opJump, &end, 0, 0)
	c.place(second)
	c.assigned = before
	result = c.alternative(result, otherwise)
	c.place(end)
	return result
}

func (c *compiler) logical(n *node) operand {
	var end label
	result, decided := c.copied(c.numeric(n.parts[0])), opUnlessTruthy
	if n.operator == token.LOGICAL_OR {
		decided = opIfTruthy
	}
	c.jump(decided, &end, result.register, 0)
	result = c.alternative(result, n.parts[1])
	c.place(end)
	return result
}

// alternative compiles the second of two ways to a result. That is opaque if the first way always exits.
func (c *compiler) alternative(result operand, n *node) operand {
	before, other := c.assigned, c.numeric(n)
	if result.kind == opaque {
		result.kind = other.kind
	} else if other.kind != result.kind {
		c.exit()
	}
	c.emit(opMove, result.register, other.register, 0)
	c.assigned = before
	return result
}
