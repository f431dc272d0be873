package inspect

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// pen writes text as the options ask: it colours, quotes, measures and breaks lines. It prints no property.
type pen struct {
	*setting
	*options
	inspector  *Inspector
	indent     int
	lastOpened level // the level inside the object most recently opened
}

func (p *pen) newline(extra int) string { return "\n" + strings.Repeat(" ", p.indent+extra) }

func (p *pen) indentLines(text string) string {
	return strings.ReplaceAll(text, "\n", p.newline(0))
}

// paint marks text as playing a role, such as "number", if colours or a stylize function were asked for.
func (p *pen) paint(text, role string) string {
	switch {
	case p.colors:
		return p.inspector.colorize(text, role)
	case js.IsFunction(p.stylize):
		return p.rt.Call(p.stylize, nil, p.text(text), p.text(role)).String()
	}
	return text
}

// unpainted returns a pen like this one that paints nothing.
func (p *pen) unpainted() *pen {
	plain := *p
	plain.options = new(*p.options)
	plain.colors, plain.stylize = false, nil
	return &plain
}

// stylizeFunction is paint, for a custom inspection method.
func (p *pen) stylizeFunction() goja.Value {
	switch {
	case p.colors:
		return p.rt.Function("stylizeWithColor", 2, func(call goja.FunctionCall) goja.Value {
			return p.text(p.inspector.colorize(call.Argument(0).String(), call.Argument(1).String()))
		})
	case js.IsFunction(p.stylize):
		return p.stylize
	}
	return p.rt.Function("stylizeNoColor", 1, func(call goja.FunctionCall) goja.Value { return call.Argument(0) })
}

func (p *pen) visibleLength(text string) int {
	if p.colors {
		text = colorEscape().ReplaceAllString(text, "")
	}
	return length(text)
}

func (p *pen) visibleWidth(text string) int {
	if p.colors {
		text = p.stripEscapes(text)
	}
	return terminalWidth(text)
}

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
		return p.paint(p.numeral(v, p.numericSeparator), js.TypeOf(v))
	}
	return p.paint(toText(v), js.TypeOf(v))
}

// numeral spells a number or a bigint.
func (s *setting) numeral(v goja.Value, separated bool) string {
	text := v.String()
	if goja.IsBigInt(v) {
		if separated {
			text = separateWhole(text)
		}
		return text + "n"
	}
	n := v.ToFloat()
	if n == 0 && math.Signbit(n) && (!separated || s.style.exactSeparators) {
		return "-0"
	}
	exponent := strings.Contains(text, "e")
	switch {
	case !separated || math.IsNaN(n) || math.IsInf(n, 0):
		return text
	case exponent && (n == math.Trunc(n) || s.style.exactSeparators):
		return text
	case n == math.Trunc(n):
		return separateWhole(text)
	}
	// Before Node 26 the text is cut where a point is expected, even if it has an exponent or no point.
	whole, fraction, found := strings.Cut(text, ".")
	if !s.style.signedFractions {
		whole = s.rt.ToValue(math.Trunc(n)).String()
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

func (p *pen) key(key goja.Value, enumerable bool) string {
	var text string
	name, isString := key.(goja.String)
	switch {
	case !isString:
		text = p.paint(p.escape(codeUnits(toText(key)), '\''), "symbol")
		enumerable = enumerable && p.style.bareSymbolKeys
	case name.String() == "__proto__" && !p.style.legacy:
		text = "['__proto__']"
		enumerable = enumerable || !p.style.bareSymbolKeys
	case !enumerable && !p.style.bareSymbolKeys:
		text = p.escape(unitsOf(name, name.Length()), '\'')
	case isPlainKey(name.String()):
		text = p.paint(name.String(), "name")
	default:
		text = p.paint(p.quote(unitsOf(name, name.Length())), "string")
	}
	if !enumerable {
		return "[" + text + "]"
	}
	return text
}

// isPlainKey reports whether a key goes without quotes. One with a dollar sign does not.
func isPlainKey(key string) bool {
	const digits = "0123456789"
	return key != "" && !strings.Contains(digits, key[:1]) &&
		strings.Trim(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"+digits) == ""
}

func (p *pen) slotName(name string) string {
	if p.style.bracketsByteLength {
		return p.paint("["+name+"]", "string")
	}
	return "[" + name + "]"
}

func (p *pen) bytes(o *goja.Object) string {
	buffer, _ := o.Export().(goja.ArrayBuffer)
	if buffer.Detached() {
		return p.paint("(detached)", "special")
	}
	data := buffer.Bytes()
	shown := p.maxArrayLength.cap(len(data))
	text := fmt.Sprintf("% x", data[:shown])
	if shown < len(data) {
		text += " ... " + counted(len(data)-shown, "more byte")
	}
	return p.paint("[Uint8Contents]", "special") + ": <" + text + ">"
}

// title is what precedes an object's braces, such as "Registry(2) [Map]". fallback names an object with no prototype.
func (p *pen) title(c class, fallback, size string) string {
	if p.style.legacy {
		size = ""
	}
	tag := ""
	if c.tag != "" {
		tag = " [" + c.tag + "]"
	}
	switch {
	case c.null && c.tag == fallback && !p.style.legacy:
		return "[" + fallback + size + ": null prototype]"
	case c.null:
		return "[" + fallback + size + ": null prototype]" + tag
	case c.name == "":
		return ""
	case c.name == c.tag || p.style.elidesContainedTag && containsWord(c.name, c.tag):
		return c.name + size
	case p.style.qualifiedTags && strings.HasSuffix(c.tag, "."+c.name) && len(c.tag) > len(c.name)+1:
		return c.tag + size
	}
	return c.name + size + tag
}

// containsWord reports whether the first word in name ends it, or is followed by a capital.
func containsWord(name, word string) bool {
	_, after, found := strings.Cut(name, word)
	next, _ := utf8.DecodeRuneInString(after)
	return found && (after == "" || unicode.ToLower(next) != next)
}
