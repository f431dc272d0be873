package inspect

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

func (i *Inspector) format(opts options, args []goja.Value) string {
	var words []string
	hasTemplate := len(args) > 0 && goja.IsString(args[0])
	if hasTemplate {
		text := args[0].String()
		if args = args[1:]; len(args) > 0 {
			text, args = i.substitute(opts, text, args)
		}
		words = append(words, text)
	}
	for _, arg := range args {
		converted := goja.IsString(arg)
		if i.style.legacy { // after a string even functions are converted; otherwise even strings are quoted
			converted = hasTemplate && js.TypeOf(arg) != "object" && js.TypeOf(arg) != "symbol"
		}
		if converted {
			words = append(words, arg.String())
		} else {
			words = append(words, i.print(opts, arg))
		}
	}
	return strings.Join(words, " ")
}

// substitute fills in a template's specifiers and returns the arguments that are left.
func (i *Inspector) substitute(opts options, template string, args []goja.Value) (string, []goja.Value) {
	specifiers := "sdifjoOc"
	if i.style.legacy {
		specifiers = "sdifjoO"
	}
	var out strings.Builder
	for {
		n := strings.IndexByte(template, '%')
		if n < 0 || n == len(template)-1 {
			return out.String() + template, args
		}
		out.WriteString(template[:n])
		switch letter := template[n+1]; {
		case letter == '%':
			out.WriteByte('%')
		case len(args) > 0 && strings.IndexByte(specifiers, letter) >= 0:
			out.WriteString(i.specifier(opts, letter, args[0]))
			args = args[1:]
		default:
			out.WriteString(template[n : n+2])
		}
		template = template[n+2:]
	}
}

func (i *Inspector) specifier(opts options, letter byte, v goja.Value) string {
	switch letter {
	case 's':
		return i.asString(opts, v)
	case 'd', 'i', 'f':
		return i.asNumber(opts, letter, v)
	case 'j':
		return i.asJSON(v)
	case 'o':
		opts.showHidden, opts.showProxy, opts.depth = true, true, limit{value: 4}
		return i.print(opts, v)
	case 'O':
		return i.print(opts, v)
	}
	return "" // %c takes CSS, which a terminal has no use for
}

func (i *Inspector) asString(opts options, v goja.Value) string {
	o, isObject := v.(*goja.Object)
	switch {
	case i.style.legacy:
	case goja.IsNumber(v) || goja.IsBigInt(v):
		return i.numeral(v, opts.numericSeparator)
	case isObject && !js.IsFunction(o) && !i.convertsItself(o):
		opts.compact, opts.colors, opts.depth = i.rt.ToValue(3), false, limit{value: 0}
		return i.print(opts, v)
	}
	return toText(v)
}

// convertsItself reports whether o's conversion to a string is a snippet's own, and not that of a built-in class.
func (i *Inspector) convertsItself(o *goja.Object) bool {
	for first := true; i.objects.kindOf(o) == kindProxy && (first || i.style.marksProxies); first = false {
		i.objects.refuseStandIn(o)
		proxy, _ := asProxy(o)
		if o = proxy.Target(); o == nil {
			return false
		}
	}
	var methods []goja.Value
	if js.IsFunction(get(o, "toString")) {
		methods = append(methods, i.text("toString"))
	}
	if i.style.honoursToPrimitive && js.IsFunction(o.GetSymbol(goja.SymToPrimitive)) {
		methods = append(methods, goja.SymToPrimitive)
	}
	for link := range i.objects.chain(o) {
		for _, method := range methods {
			if i.objects.hasOwn(link, method) {
				return link == o || !i.objects.isBuiltInPrototype(link)
			}
		}
	}
	return false
}

func (i *Inspector) asNumber(opts options, letter byte, v goja.Value) string {
	switch {
	case goja.IsBigInt(v) && letter != 'f':
		return i.numeral(v, opts.numericSeparator)
	case js.TypeOf(v) == "symbol" && !i.style.legacy:
		return "NaN"
	case letter == 'd':
		v = i.rt.ToValue(v.ToFloat())
	case letter == 'i':
		v = i.rt.Call(i.rt.Intrinsic("parseInt"), nil, v)
	default:
		v = i.rt.Call(i.rt.Intrinsic("parseFloat"), nil, v)
	}
	if i.style.legacy {
		return v.String()
	}
	return i.numeral(v, opts.numericSeparator)
}

func (i *Inspector) asJSON(v goja.Value) (text string) {
	thrown := i.rt.Try(func() { text = i.rt.Call(i.rt.Intrinsic("stringify"), nil, v).String() })
	if thrown == nil {
		return text
	}
	if strings.HasPrefix(get(thrown.Value(), "message").String(), "Converting circular structure to JSON") {
		return "[Circular]"
	}
	panic(thrown)
}
