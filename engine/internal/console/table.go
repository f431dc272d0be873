package console

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/inspect"
	"evloop/engine/internal/js"
)

// column is a heading and the cells below it, by row.
type column struct {
	heading string
	cells   map[int]string
}

func newColumn(heading string) column { return column{heading, map[int]string{}} }

func (c *console) table(call goja.FunctionCall) {
	wanted := call.Argument(1)
	if !goja.IsUndefined(wanted) && !inspect.IsArray(wanted) {
		panic(c.in.InvalidArgType("properties", "Array", wanted))
	}
	data, ok := call.Argument(0).(*goja.Object)
	if !ok || js.IsFunction(data) {
		c.forward("log", call.Argument(0))
		return
	}
	var columns []column
	if members, keyed, ok := c.in.Members(data); ok {
		columns = c.memberColumns(members, keyed)
	} else {
		columns = c.propertyColumns(data, wanted)
	}
	c.forward("log", c.text(c.draw(columns)))
}

func (c *console) memberColumns(members []gojax.Entry, keyed bool) []column {
	index, keys, values := newColumn("(iteration index)"), newColumn("Key"), newColumn("Values")
	for row, member := range members {
		index.cells[row] = c.in.Cell(c.rt.ToValue(row))
		if keyed {
			keys.cells[row] = c.in.Cell(member.Key)
		}
		values.cells[row] = c.in.Cell(member.Value)
	}
	if keyed {
		return []column{index, keys, values}
	}
	return []column{index, values}
}

// propertyColumns has a row for each property of data. wanted is an array of the columns to show, or undefined.
func (c *console) propertyColumns(data *goja.Object, wanted goja.Value) []column {
	index, values := newColumn("(index)"), newColumn("Values")
	byName := map[string]column{}
	order := c.rt.CreateObject(nil) // columns go in the order of an object's keys: integers first
	for row, key := range data.Keys() {
		index.cells[row] = key
		item := js.Get(data, key)
		object, isObject := item.(*goja.Object)
		var names []string
		switch {
		case !goja.IsUndefined(wanted):
			c.rt.ForOf(wanted, func(name goja.Value) bool {
				names = append(names, name.String())
				return true
			})
		case isObject:
			names = object.Keys()
		default:
			values.cells[row] = c.in.Cell(item)
		}
		for _, name := range names {
			if _, known := byName[name]; !known {
				byName[name] = newColumn(name)
				js.Put(order, name, goja.Null())
			}
			if isObject && c.in.HasOwn(object, c.text(name)) {
				byName[name].cells[row] = c.in.Cell(js.Get(object, name))
			}
		}
	}

	columns := []column{index}
	for _, name := range order.Keys() {
		columns = append(columns, byName[name])
	}
	if len(values.cells) > 0 {
		columns = append(columns, values)
	}
	return columns
}

// draw rules a table. Its first column has a cell in every row.
func (c *console) draw(columns []column) string {
	widths, dashes := make([]int, len(columns)), make([]string, len(columns))
	for n, col := range columns {
		widths[n] = c.in.Width(col.heading)
		for _, cell := range col.cells {
			widths[n] = max(widths[n], c.in.Width(cell))
		}
		dashes[n] = strings.Repeat("─", widths[n]+2)
	}
	line := func(cell func(column) string) string {
		padded := make([]string, len(columns))
		for n, col := range columns {
			padded[n] = c.pad(cell(col), widths[n])
		}
		return "│ " + strings.Join(padded, " │ ") + " │"
	}

	lines := []string{
		"┌" + strings.Join(dashes, "┬") + "┐",
		line(func(col column) string { return col.heading }),
		"├" + strings.Join(dashes, "┼") + "┤",
	}
	for row := range len(columns[0].cells) {
		lines = append(lines, line(func(col column) string { return col.cells[row] }))
	}
	return strings.Join(append(lines, "└"+strings.Join(dashes, "┴")+"┘"), "\n")
}

func (c *console) pad(cell string, width int) string {
	spare, before := width-c.in.Width(cell), 0
	if c.style.CentresCells {
		before = spare / 2
	}
	return strings.Repeat(" ", before) + cell + strings.Repeat(" ", spare-before)
}
