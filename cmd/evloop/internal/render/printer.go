package render

import (
	"bufio"
	"slices"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/units"
)

// printer writes text in cells, and the parts that several commands show: a verdict, an outcome and an explanation.
type printer struct {
	out     *bufio.Writer
	options Options
	// markedApproximate is set once a line has that mark.
	markedApproximate bool
}

// newPrinter takes the host of the commands that replay an order.
func newPrinter(o Options, host hosts.Spec) *printer {
	o.host = host
	return &printer{out: bufio.NewWriterSize(o.Stdout, 64<<10), options: o}
}

// cell is harmless text at a column.
type cell struct {
	start int
	text  string
	look  style
}

func rightAligned(end int, text string, look style) cell {
	return cell{end - widthOf(text), text, look}
}

func at(rows [][]cell, i int) []cell {
	if i < len(rows) {
		return rows[i]
	}
	return nil
}

// writeCells writes one row of the screen. A bufio.Writer keeps its error for Flush.
func (p *printer) writeCells(cells ...cell) {
	column := 0
	for _, c := range cells {
		if c.text != "" {
			_, _ = p.out.WriteString(spaces(c.start - column))
			_, _ = p.out.WriteString(p.options.Screen.paint(c.look, c.text))
			column = max(column, c.start) + widthOf(c.text)
		}
	}
	p.println("")
}

func (p *printer) println(text string) {
	_, _ = p.out.WriteString(text)
	_ = p.out.WriteByte('\n')
}

func (p *printer) writeDim(text string) { p.println(p.options.Screen.paint(dim, text)) }

func (p *printer) writeTitle(host hosts.Choice) {
	screen := p.options.Screen
	title, reason := harmless(p.options.Name)+" on "+host.Spec.String(), "("+harmless(host.Reason)+")"
	separator := " "
	if widthOf(title+separator+reason) > screen.width() {
		separator = "\n"
	}
	p.println(screen.paint(bold, title) + separator + screen.paint(dim, reason))
}

// writeLabelled wraps a text after its label.
func (p *printer) writeLabelled(indent int, label string, look style, text string) {
	start := indent + widthOf(label) + 1
	for _, row := range wrap(Message(text), p.options.Screen.width()-start) {
		p.writeCells(cell{indent, label, look}, cell{start, row, nil})
		label = ""
	}
}

func (p *printer) writeOmitted(markEnd, count int, noun string) {
	if count > 0 {
		p.writeCells(rightAligned(markEnd, foldMark, dim), cell{markEnd + gutter, units.Plural(count, noun), dim})
	}
}

func wrappedCells(start int, text string, width int, look style) (rows [][]cell) {
	for i, part := range wrap(text, width) {
		if rows = append(rows, []cell{{start, part, look}}); i > 0 {
			rows[i] = slices.Insert(rows[i], 0, cell{start - gutter, wrappedMark, dim})
		}
	}
	return rows
}

// writeLegend explains the mark of a made-up value, if that was used.
func (p *printer) writeLegend() {
	if p.markedApproximate {
		p.writeDim("Lines marked " + approximateMark + approximateMeaning)
	}
}
