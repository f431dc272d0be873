package inspect

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// colorize goes by inspect.styles and inspect.colors, which a snippet may change.
func (i *Inspector) colorize(text, role string) string {
	style := get(get(i.inspectObject(), "styles"), role)
	if i.style.highlightsRegExps && js.IsFunction(style) {
		return i.rt.Call(style, nil, i.text(text)).String()
	}
	return i.inColor(text, style.String())
}

func (i *Inspector) inColor(text, name string) string {
	codes := get(get(i.inspectObject(), "colors"), name)
	if goja.IsUndefined(codes) {
		return text
	}
	return "\x1b[" + get(codes, "0").String() + "m" + text + "\x1b[" + get(codes, "1").String() + "m"
}

type color struct {
	name    string
	on, off int
}

func colorTable() []color {
	hues := strings.Fields("black red green yellow blue magenta cyan white")
	series := func(prefix, suffix string, first, off int) (colors []color) {
		for n, name := range hues {
			if n == 0 && suffix != "" {
				name = "gray"
			} else {
				name += suffix
			}
			if prefix != "" {
				name = prefix + strings.ToUpper(name[:1]) + name[1:]
			}
			colors = append(colors, color{name, first + n, off})
		}
		return colors
	}
	table := []color{
		{"reset", 0, 0}, {"bold", 1, 22}, {"dim", 2, 22}, {"italic", 3, 23}, {"underline", 4, 24}, {"blink", 5, 25},
		{"inverse", 7, 27}, {"hidden", 8, 28}, {"strikethrough", 9, 29}, {"doubleunderline", 21, 24},
	}
	table = append(table, series("", "", 30, 39)...)
	table = append(table, series("bg", "", 40, 49)...)
	table = append(table, color{"framed", 51, 54}, color{"overlined", 53, 55})
	table = append(table, series("", "Bright", 90, 39)...)
	return append(table, series("bg", "Bright", 100, 49)...)
}

var legacyColorTable = []color{
	{"bold", 1, 22}, {"italic", 3, 23}, {"underline", 4, 24}, {"inverse", 7, 27}, {"white", 37, 39}, {"grey", 90, 39},
	{"black", 30, 39}, {"blue", 34, 39}, {"cyan", 36, 39}, {"green", 32, 39}, {"magenta", 35, 39}, {"red", 31, 39},
	{"yellow", 33, 39},
}

var colorAliases = []struct{ alias, name string }{
	{"grey", "gray"}, {"blackBright", "gray"}, {"bgGrey", "bgGray"}, {"bgBlackBright", "bgGray"}, {"faint", "dim"},
	{"crossedout", "strikethrough"}, {"strikeThrough", "strikethrough"}, {"crossedOut", "strikethrough"},
	{"conceal", "hidden"}, {"swapColors", "inverse"}, {"swapcolors", "inverse"}, {"doubleUnderline", "doubleunderline"},
}

var roleColors = []struct{ role, color string }{
	{"special", "cyan"}, {"number", "yellow"}, {"bigint", "yellow"}, {"boolean", "yellow"}, {"undefined", "grey"},
	{"null", "bold"}, {"string", "green"}, {"symbol", "green"}, {"date", "magenta"}, {"regexp", "red"},
}

// newColors builds inspect.colors.
func (i *Inspector) newColors() *goja.Object {
	o, table, aliases := i.rt.CreateObject(nil), colorTable(), colorAliases
	if i.style.legacy {
		table, aliases = legacyColorTable, nil
	}
	for _, c := range table {
		js.Put(o, c.name, i.rt.NewArray(c.on, c.off))
	}
	for _, a := range aliases {
		getter := i.rt.Function("get", 0, func(goja.FunctionCall) goja.Value { return get(o, a.name) })
		setter := i.rt.Function("set", 1, func(call goja.FunctionCall) goja.Value {
			js.Must(o.Set(a.name, call.Argument(0)))
			return goja.Undefined()
		})
		js.Must(o.DefineAccessorProperty(a.alias, getter, setter, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	return o
}

// newStyles builds inspect.styles.
func (i *Inspector) newStyles() *goja.Object {
	o := i.rt.CreateObject(nil)
	for _, r := range roleColors {
		js.Put(o, r.role, i.text(r.color))
	}
	if i.style.highlightsRegExps {
		js.Put(o, "regexp", i.newRegExpHighlighter())
	}
	if !i.style.legacy {
		js.Put(o, "module", i.text("underline"))
	}
	return o
}
