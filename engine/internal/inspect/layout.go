package inspect

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// frame is what surrounds the entries of an object.
type frame struct {
	base        string // such as "[Function: f]", or an error's stack
	open, close string
	list        *goja.Object // the array that the entries come from, if they may be set in columns
}

// dense reports whether the layout is that of compact: true, which starts entries on the line of the opening brace.
func (p *pen) dense() bool {
	if p.style.legacy {
		return !p.compact.StrictEquals(p.rt.ToValue(false))
	}
	return p.compact.StrictEquals(p.rt.ToValue(true))
}

func (p *pen) layOut(f frame, entries []string, at level) string {
	if p.dense() {
		return p.layOutDense(f, entries)
	}
	head := joinWords(f.base, f.open)
	if goja.IsNumber(p.compact) && p.compact.ToFloat() >= 1 {
		count := len(entries)
		if f.list != nil && count > 6 {
			entries = p.columns(entries, f.list)
		}
		// Only the innermost levels share a line, judged by the last object opened inside this one.
		if len(entries) == count && p.lastOpened-at < p.compact.ToFloat() &&
			p.fits(entries, count+p.indent+length(f.open)+length(f.base)+10) {
			if line := head + " " + strings.Join(entries, ", ") + " " + f.close; !strings.Contains(line, "\n") {
				return line
			}
		}
	}
	return head + p.newline(2) + strings.Join(entries, ","+p.newline(2)) + p.newline(0) + f.close
}

func (p *pen) layOutDense(f frame, entries []string) string {
	head := joinWords(f.open, f.base)
	if p.fits(entries, 0) && (p.style.legacy || !p.breaksDenseLine(f, entries)) {
		return head + " " + strings.Join(entries, ", ") + " " + f.close
	}
	gap := p.newline(2)
	if len(head) == 1 {
		gap = " "
	}
	return head + gap + strings.Join(entries, ","+p.newline(2)) + " " + f.close
}

func (p *pen) breaksDenseLine(f frame, entries []string) bool {
	multiline := func(text string) bool { return strings.Contains(text, "\n") }
	return multiline(f.base) ||
		p.style.unlimitedLinesBreak && p.breakLength == infinity && slices.ContainsFunc(entries, multiline)
}

// fits reports whether the entries fit on a line of which some columns are taken.
func (p *pen) fits(entries []string, taken int) bool {
	total := taken + len(entries)
	if float64(total+len(entries)) > p.breakLength {
		return false
	}
	for _, entry := range entries {
		if total += p.visibleLength(entry); float64(total) > p.breakLength {
			return false
		}
	}
	return true
}

// separatorWidth is that of the comma and the space after a cell.
const separatorWidth = 2

// columns sets the short entries of a long array in a grid, and returns its rows.
func (p *pen) columns(entries []string, array *goja.Object) []string {
	cells := entries
	if p.maxArrayLength.exceededBy(float64(len(entries))) {
		cells = entries[:len(entries)-1] // "... n more items" has a row to itself
	}
	widths := make([]int, len(cells))
	for n, cell := range cells {
		widths[n] = p.visibleWidth(cell)
	}
	count := p.columnCount(widths, len(entries))
	if count <= 1 {
		return entries
	}
	columnWidths := make([]int, count)
	for n, width := range widths {
		columnWidths[n%count] = max(columnWidths[n%count], width)
	}

	alignRight := holdsOnlyNumbers(array, len(entries))
	var rows []string
	for start := 0; start < len(cells); start += count {
		var row strings.Builder
		end := min(start+count, len(cells))
		for n := start; n < end; n++ {
			padding := strings.Repeat(" ", columnWidths[n-start]-widths[n])
			if alignRight {
				row.WriteString(padding)
				padding = ""
			}
			if row.WriteString(cells[n]); n < end-1 {
				row.WriteString(", " + padding)
			}
		}
		rows = append(rows, row.String())
	}
	return append(rows, entries[len(cells):]...)
}

// columnCount aims at a grid that looks square, given that a character is 2.5 times as tall as it is wide.
func (p *pen) columnCount(widths []int, entries int) int {
	widest := slices.Max(widths)
	cell, total := float64(widest+separatorWidth), 0.0
	for _, width := range widths {
		total += float64(width + separatorWidth)
	}
	room := p.breakLength - float64(p.indent)
	if threeFit, similar := 3*cell < room, total/cell > 5 || widest <= 6; !threeFit || !similar {
		return 1
	}
	// Uneven entries count as narrower than the widest, which gives them more columns.
	typical := max(cell-3-math.Sqrt(cell-total/float64(entries)), 1)
	square := math.Round(math.Sqrt(2.5*typical*float64(len(widths))) / typical)
	return int(min(square, math.Floor(room/cell), 4*p.compact.ToFloat(), 15))
}

func holdsOnlyNumbers(array *goja.Object, count int) bool {
	for n := range count {
		if v := js.OrUndefined(array.GetIdx(int64(n))); !goja.IsNumber(v) && !goja.IsBigInt(v) {
			return false
		}
	}
	return true
}
