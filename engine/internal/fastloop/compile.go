package fastloop

import (
	"math"
	"slices"

	"github.com/dop251/goja/token"
)

const (
	maxRoutines = 32
	// unreachable is the value of compiler.assigned after a jump. No other value has the top bit.
	unreachable = math.MaxUint64
)

// linker compiles the routines of one program.
type linker struct {
	*program
	closures []*closure
	// mayEnd is set once any code can exit or overflow the stack.
	mayEnd, tooLarge bool
}

// compiler compiles one routine. Each variable keeps one kind, and code that would change it exits.
type compiler struct {
	*linker
	*routine
	// kinds answers the locals and inputs, register by register.
	kinds []kind
	// assigned has a bit for each local that is sure to have a value here.
	assigned  uint64
	constants map[uint64]register
	// jumps holds, for each statement, the breaks or continues that wait for their destination.
	jumps map[*node]*label
	// inGuard is set within a condition that can end the unit's loop.
	inGuard bool
}

// label lists the jumps to a place that has not been compiled yet.
type label []int

// compile returns nil if the code is too large.
func compile(closures []*closure, arguments []kind) *program {
	l := &linker{program: &program{}, closures: closures}
	if l.routineFor(closures[0], arguments); l.tooLarge {
		return nil
	}
	return l.program
}

func (l *linker) routineFor(of *closure, arguments []kind) int {
	index := slices.IndexFunc(l.routines, func(r *routine) bool { return r.closure == of && slices.Equal(r.arguments, arguments) })
	if index >= 0 {
		return index
	}
	if index = len(l.routines); index == maxRoutines {
		l.tooLarge = true
		return 0
	}
	unit := of.unit
	r := &routine{closure: of, arguments: arguments, frame: make([]float64, unit.locals+len(unit.inputs))}
	l.routines = append(l.routines, r)
	c := &compiler{linker: l, routine: r, kinds: make([]kind, unit.locals), constants: map[uint64]register{}, jumps: map[*node]*label{}}
	for i, each := range arguments {
		if c.kinds[i] = each; each != opaque {
			c.assigned |= 1 << i
		}
	}
	for _, each := range of.shapes {
		c.kinds = append(c.kinds, each.kind)
	}
	if unit.Source == "" {
		c.cycle(unit.body)
	} else {
		c.statement(unit.body)
		c.leave(operand{})
	}
	r.done, l.tooLarge = true, l.tooLarge || len(r.frame) > maxRegisters || len(r.code) > math.MaxUint16
	return index
}

func (c *compiler) emit(op opcode, to, a, b register) {
	c.code = append(c.code, instruction{op, uint16(to), a, b})
}

func (c *compiler) jump(op opcode, to *label, a, b register) {
	*to = append(*to, len(c.code))
	c.emit(op, 0, a, b)
}

func (c *compiler) place(l label) { c.aim(l, len(c.code)) }

func (c *compiler) aim(l label, at int) {
	for _, jump := range l {
		c.code[jump].to = uint16(at)
	}
}

func (c *compiler) exit() operand {
	c.mayEnd = c.mayEnd || c.assigned != unreachable
	c.emit(opExit, 0, 0, 0)
	c.assigned = unreachable
	return operand{kind: number}
}

// cycle compiles the unit's own loop.
func (c *compiler) cycle(loop *node) {
	var ended label
	test := loop.parts[0]
	c.iteration(loop)
	c.inGuard = true
	c.branch(test, false, &ended)
	c.emit(opCycle, 0, 0, 0)
	c.fuse()
	c.endless = !c.mayEnd && !test.contains(func(n *node) bool {
		return n.form == callNode || n.form == inputNode && c.closure.unit.writesInput(n.index)
	})
	c.place(ended)
	c.exit()
}

// fuse lets one instruction do the end of a counting loop: add, compare and go round. Dispatch costs more than
// arithmetic does. The other two stay, for jumps that lead to them and for the iteration that ends the loop.
func (c *compiler) fuse() {
	if len(c.code) < 3 {
		return
	}
	add, test := &c.code[len(c.code)-3], c.code[len(c.code)-2]
	if fused, ok := countingEnds[test.op]; ok && add.op == opAdd && register(add.to) == test.a {
		add.op = fused
	}
}

// iteration compiles a loop's body and update.
func (c *compiler) iteration(loop *node) {
	before := c.assigned
	c.enclosing(loop, loop.parts[2])
	c.statement(loop.parts[1])
	c.assigned = before
}

// enclosing compiles body so that the jumps that refer to target lead to its end.
func (c *compiler) enclosing(target, body *node) {
	before := c.assigned
	c.jumps[target] = &label{}
	c.statement(body)
	c.place(*c.jumps[target])
	c.assigned = before
}

func (c *compiler) statement(n *node) {
	switch n.form {
	case blockNode, sequenceNode:
		for _, part := range n.parts {
			c.statement(part)
		}
	case ifNode:
		c.ifStatement(n)
	case loopNode:
		c.innerLoop(n)
	case breakableNode:
		c.enclosing(n, n.parts[0])
	case breakNode, continueNode:
		c.jump(opJump, c.jumps[n.target], 0, 0)
		c.assigned = unreachable
	case returnNode:
		if len(n.parts) == 0 {
			c.leave(operand{})
		} else {
			c.leave(c.value(n.parts[0]))
		}
	case postfixNode:
		c.value(n.parts[1])
	default:
		c.value(n)
	}
}

func (c *compiler) ifStatement(n *node) {
	var otherwise, end label
	c.inGuard = c.closure.unit.endsAt(n)
	c.branch(n.parts[0], false, &otherwise)
	c.inGuard = false
	before := c.assigned
	c.statement(n.parts[1])
	if other := n.parts[2]; other.form != blockNode || len(other.parts) > 0 {
		c.jump(opJump, &end, 0, 0)
	}
	afterThen := c.assigned
	c.place(otherwise)
	c.assigned = before
	c.statement(n.parts[2])
	c.place(end)
	c.assigned &= afterThen
}

func (c *compiler) innerLoop(loop *node) {
	var test, again label
	if loop.operator != token.DO {
		c.jump(opJump, &test, 0, 0)
	}
	start := len(c.code)
	c.emit(opTick, 0, 0, 0)
	c.iteration(loop)
	c.place(test)
	c.branch(loop.parts[0], true, &again)
	c.aim(again, start)
}

func (c *compiler) leave(with operand) {
	if !c.resultKnown && c.assigned != unreachable {
		c.result, c.resultKnown = with.kind, true
	}
	if with.kind != c.result {
		c.exit()
	}
	c.emit(opReturn, 0, with.register, 0)
	c.assigned = unreachable
}
