package inspect

import (
	"math"
	"strings"

	"github.com/dop251/goja"
)

// toText is String(v).
func toText(v goja.Value) string {
	if symbol, ok := v.(*goja.Symbol); ok {
		return "Symbol(" + symbol.String() + ")"
	}
	return v.String()
}

func (p *pen) primitive(v goja.Value) string {
	if s, ok := v.(goja.String); ok {
		return p.stringLiteral(s)
	}
	switch {
	case goja.IsNull(v):
		return p.paint("null", "null")
	case goja.IsNumber(v) || goja.IsBigInt(v):
		return p.paint(p.inspector.numeral(v, p.numericSeparator), typeOf(v))
	}
	return p.paint(toText(v), typeOf(v))
}

// numeral spells a number or a bigint.
func (i *Inspector) numeral(v goja.Value, separated bool) string {
	text := v.String()
	if goja.IsBigInt(v) {
		if separated {
			text = separateWhole(text)
		}
		return text + "n"
	}
	n := v.ToFloat()
	if n == 0 && math.Signbit(n) && (!separated || i.style.exactSeparators) {
		return "-0"
	}
	exponent := strings.Contains(text, "e")
	switch {
	case !separated || math.IsNaN(n) || math.IsInf(n, 0):
		return text
	case exponent && (n == math.Trunc(n) || i.style.exactSeparators):
		return text
	case n == math.Trunc(n):
		return separateWhole(text)
	}
	// Before Node 26 the text is cut where a point is expected, even if it has an exponent or no point.
	whole, fraction, found := strings.Cut(text, ".")
	if !i.style.signedFractions {
		whole = i.rt.ToValue(math.Trunc(n)).String()
		fraction = text[len(whole)+1:]
	} else if !found {
		whole, fraction = text[:len(text)-1], text
	}
	for cut := (len(fraction) - 1) / 3 * 3; cut > 0; cut -= 3 {
		fraction = fraction[:cut] + "_" + fraction[cut:]
	}
	return separateWhole(whole) + "." + fraction
}

func separateWhole(text string) string {
	digits := strings.TrimPrefix(text, "-")
	var b strings.Builder
	b.WriteString(text[:len(text)-len(digits)])
	for n := range len(digits) {
		if n > 0 && (len(digits)-n)%3 == 0 {
			b.WriteByte('_')
		}
		b.WriteByte(digits[n])
	}
	return b.String()
}
