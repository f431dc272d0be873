package render

import (
	"slices"
	"strconv"
	"strings"

	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// pagesDiffer is false where a run was stopped, since its page has no last text.
func pagesDiffer(a, b *engine.Outcome) bool {
	return a.Status == engine.Finished && b.Status == engine.Finished && !slices.Equal(a.Page, b.Page)
}

// describePage quotes the lines of a page's last text that lie between what it shares with another's at both ends.
func (p *printer) describePage(o, other *engine.Outcome) string {
	const mostLines = 3
	own, theirs := o.Page, other.Page
	for len(own) > 0 && len(theirs) > 0 && own[0] == theirs[0] {
		own, theirs = own[1:], theirs[1:]
	}
	for len(own) > 0 && len(theirs) > 0 && own[len(own)-1] == theirs[len(theirs)-1] {
		own, theirs = own[:len(own)-1], theirs[:len(theirs)-1]
	}
	words := "ends with "
	if len(own) == 0 {
		words, own = "ends without ", theirs
	}
	var quoted []string
	for i, line := range own {
		if i == mostLines && !p.options.NoFold {
			quoted = append(quoted, "and "+units.Plural(len(own)-i, "more line"))
			break
		}
		quoted = append(quoted, harmless(strconv.Quote(clip(line, longestLabel))))
	}
	if words += strings.Join(quoted, ", "); o.PageIsApproximate {
		words += ", and shows a made-up value"
	}
	return words
}
