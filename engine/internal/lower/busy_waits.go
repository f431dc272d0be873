package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// clockUse finds the loops that run until the clock says stop. The engine may let their iterations
// take longer, so that waiting five seconds needs no hundred million of them. A loop that this
// misses is still right, only slow.
type clockUse struct {
	// clockMentions counts the names met so far that read the clock or hold a reading.
	clockMentions int
	// clockTests counts the conditions that the clock alone decides.
	clockTests int
	fromClock  map[string]bool
}

func (c *clockUse) noteName(name string) {
	if name == "Date" || name == "performance" || name == "hrtime" || c.fromClock[name] {
		c.clockMentions++
	}
}

func (c *clockUse) noteProperty(name string) {
	if name == "now" || name == "hrtime" || name == "uptime" {
		c.clockMentions++
	}
}

// watchClock remembers a variable or function whose definition, walked by lower, involves the clock.
func (c *clockUse) watchClock(name string, lower func()) {
	before := c.clockMentions
	lower()
	if name != "" && c.clockMentions > before {
		c.fromClock[name] = true
	}
}

func (l *lowerer) condition(test ast.Expression) ast.Expression {
	binary, ok := test.(*ast.BinaryExpression)
	hasOtherPart := ok && (binary.Operator == token.LOGICAL_AND || binary.Operator == token.LOGICAL_OR)
	before := l.clock.clockMentions
	test = l.auditor.tested(l.expression(test))
	if l.clock.clockMentions > before && !hasOtherPart {
		l.clock.clockTests++
	}
	return test
}
