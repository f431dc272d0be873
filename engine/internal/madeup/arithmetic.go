package madeup

import (
	"math"
	"math/big"

	"github.com/dop251/goja"
	"github.com/dop251/goja/token"
)

// operand is a number or a BigInt, with its quantity if it has one.
type operand struct {
	value    float64
	quantity *Quantity
}

func (t *Tags) operand(value goja.Value) (o operand, ok bool) {
	switch {
	case goja.IsBigInt(value):
		o.value, _ = value.Export().(*big.Int).Float64()
	case goja.IsNumber(value):
		o.value = value.ToFloat()
	default:
		return o, false
	}
	o.quantity = t.Of(value)
	return o, true
}

// Compute does +, -, * or / on two numbers or two BigInts. For any others it returns nil.
func (t *Tags) Compute(runtime *goja.Runtime, operator token.Token, left, right goja.Value) goja.Value {
	a, isNumeric := t.operand(left)
	b, bothAre := t.operand(right)
	isBig := goja.IsBigInt(left)
	if !isNumeric || !bothAre || isBig != goja.IsBigInt(right) || isBig && a.quantity == nil && b.quantity == nil {
		return nil
	}
	q := derive(operator, a, b)
	if !isBig {
		return t.Tag(runtime.ToValue(apply(operator, a.value, b.value)), q)
	}
	x, y := left.Export().(*big.Int), right.Export().(*big.Int)
	switch operator {
	case token.PLUS:
		x.Add(x, y)
	case token.MINUS:
		x.Sub(x, y)
	case token.MULTIPLY:
		x.Mul(x, y)
	default:
		if q == nil {
			return nil
		}
		x, q = x.Quo(x, y), q.Through(math.Trunc)
	}
	return t.Tag(runtime.ToValue(x), q)
}

func apply(operator token.Token, a, b float64) float64 {
	switch operator {
	case token.PLUS:
		return a + b
	case token.MINUS:
		return a - b
	case token.MULTIPLY:
		return a * b
	default:
		return a / b
	}
}

func derive(operator token.Token, a, b operand) *Quantity {
	sign, adds := 1.0, operator == token.PLUS || operator == token.MINUS
	if operator == token.MINUS {
		sign = -1
	}
	isUsable := func(constant float64) bool {
		return !math.IsNaN(constant) && !math.IsInf(constant, 0) && (adds || constant != 0)
	}
	switch {
	case a.quantity != nil && b.quantity != nil:
		if adds {
			return a.quantity.Plus(b.quantity, sign)
		}
	case a.quantity != nil && isUsable(b.value):
		f := func(x float64) float64 { return apply(operator, x, b.value) }
		if adds {
			return a.quantity.Scaled(f, 1, sign*b.value)
		}
		return a.quantity.Scaled(f, f(1), 0)
	case b.quantity != nil && isUsable(a.value) && operator != token.SLASH:
		f := func(x float64) float64 { return apply(operator, a.value, x) }
		if adds {
			return b.quantity.Scaled(f, sign, a.value)
		}
		return b.quantity.Scaled(f, a.value, 0)
	}
	return nil
}

// Compare answers a comparison of two numbers, where their quantities settle it or make it a decision.
func (t *Tags) Compare(operator token.Token, left, right goja.Value, decide NotAfter) (answer, known bool) {
	if t.Of(left) == nil && t.Of(right) == nil {
		return false, false
	}
	a, isNumeric := t.operand(left)
	b, bothAre := t.operand(right)
	isStrict := operator == token.STRICT_EQUAL || operator == token.STRICT_NOT_EQUAL
	if !isNumeric || !bothAre || math.IsNaN(a.value) || math.IsNaN(b.value) || isStrict && goja.IsBigInt(left) != goja.IsBigInt(right) {
		return false, false
	}
	q, bound, sign := a.quantity, b.value, 1.0
	if q == nil {
		q, bound, sign = b.quantity, a.value, -1
	} else if b.quantity != nil {
		q, bound = q.Versus(b.quantity), 0
	}
	isLess := func() (bool, bool) { return q.Holds(func(x float64) bool { return sign*x < sign*bound }, decide) }
	isMore := func() (bool, bool) { return q.Holds(func(x float64) bool { return sign*x > sign*bound }, decide) }
	switch operator {
	case token.LESS, token.GREATER_OR_EQUAL:
		answer, known = isLess()
		return answer == (operator == token.LESS), known
	case token.GREATER, token.LESS_OR_EQUAL:
		answer, known = isMore()
		return answer == (operator == token.GREATER), known
	}
	differs, known := isLess()
	if !differs || !known {
		more, knownMore := isMore()
		differs, known = more, knownMore && (more || known)
	}
	if a.quantity != nil && b.quantity != nil && a.quantity.IsAnother(b.quantity) {
		differs, known = true, true
	}
	return differs == (operator == token.NOT_EQUAL || operator == token.STRICT_NOT_EQUAL), known
}

// Follow gives the result of a built-in such as Math.floor its quantity. It asks probe what no code has asked yet.
func (t *Tags) Follow(runtime *goja.Runtime, path string, args []goja.Value, result goja.Value, decide, probe NotAfter) goja.Value {
	var q *Quantity
	var others []float64
	for _, arg := range args {
		o, ok := t.operand(arg)
		if !ok || o.quantity != nil && q != nil {
			return result
		}
		if o.quantity != nil {
			q = o.quantity
		} else {
			others = append(others, o.value)
		}
	}
	if q == nil || len(others) > 0 && path != "Math.max" && path != "Math.min" {
		return result
	}
	switch path {
	case "Math.abs":
		isNegative, known := q.Holds(func(x float64) bool { return x < 0 }, decide)
		if !known {
			least, most := q.bounds()
			q = (&Unknown{Kind: Chance, Most: max(-least, most)}).Quantity()
		} else if isNegative {
			q = q.Scaled(func(x float64) float64 { return -x }, -1, 0)
		}
	case "Math.max", "Math.min":
		for _, bound := range others {
			q = q.Through(func(x float64) float64 {
				if path == "Math.max" {
					return max(x, bound)
				}
				return min(x, bound)
			})
		}
	default:
		if by, rounds := roundings[path]; rounds {
			q = q.rounded(by)
		}
	}
	if value, isCoarse := q.settle(probe); isCoarse && goja.IsNumber(result) {
		result = runtime.ToValue(value)
	}
	return t.Tag(result, q)
}

// rounding changes a number by between least and most.
type rounding struct {
	round       func(float64) float64
	least, most float64
}

var roundings = map[string]rounding{
	"Math.ceil": {math.Ceil, 0, 1}, "Math.floor": {math.Floor, -1, 0}, "Math.trunc": {math.Trunc, -1, 1},
	"Math.round": {func(x float64) float64 { return math.Floor(x + 0.5) }, -0.5, 0.5},
}

// Follows reports whether Follow knows a built-in.
func Follows(path string) bool {
	switch path {
	case "Math.abs", "Math.max", "Math.min", "Number", "BigInt":
		return true
	}
	return roundings[path].round != nil
}

// rounded keeps a reading linear, so that two times in whole seconds can be compared, as those of a cache's entries are.
func (q *Quantity) rounded(by rounding) *Quantity {
	const floatError = 1e-4
	whole, linear := q.Through(by.round), q.asLinear()
	switch {
	case linear == nil || len(linear.terms) == 0 || linear.terms[0].unknown != nil:
	case linear.terms[0].factor == 1e6:
		return q // Nanoseconds are whole already.
	default:
		change := Unknown{Kind: Clock, Least: by.least - floatError, Most: by.most + floatError, isRounding: true}
		whole.linear = linear.plus(change.Quantity(), 1)
	}
	return whole
}
