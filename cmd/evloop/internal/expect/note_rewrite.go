package expect

import (
	"slices"
	"strconv"
	"strings"

	"evloop/engine"
)

// rewrite puts what is printed in the place of the value, and keeps a lead, quotes and a remark.
func (n *Note) rewrite(outcomes []engine.Outcome) (edits []Edit, ok bool) {
	if n.IsOrder() {
		return n.renumber(&outcomes[0]), true
	}
	c := n.conductIn(&outcomes[0])
	values := slices.Concat(c.values, c.thrown)
	if len(values) == 0 {
		return nil, false
	}
	separator := ", "
	if n.margin != "" {
		separator = "\n" + n.margin
	}
	span := n.value
	if n.result != "" {
		if span.End = n.resultAt.End; len(values) == 1 && !lastStep().MatchString(values[0]) {
			span = n.resultAt
		}
	}
	if len(slices.Compact(slices.Clone(values))) == 1 {
		values = values[:1]
	}
	for i, value := range values {
		value = lineEndInObject().ReplaceAllString(value, "$1 $2")
		isText := c.thrown == nil && !groupValue().MatchString(value) && !plainValue().MatchString(value)
		switch isText = isText || c.thrown == nil && n.alerts && quotedValue().MatchString(n.text); {
		case escape(value) != value:
			value = escape(value)
		case isText && n.text[0] == '\'' && !strings.Contains(value, "'"):
			value = "'" + value + "'"
		case isText && (quotedValue().MatchString(n.text) || !oneWord().MatchString(value)):
			value = strconv.Quote(value)
		}
		values[i] = value
	}
	return []Edit{{span, strings.Join(values, separator)}}, true
}

var (
	lineEndInObject = pattern(`([,\[{])\n\s*|\n\s*([\]}])`)
	plainValue      = pattern(`^(?:-?[\d.]+(?:e[+-]\d+|n)?|true|false|undefined|null|NaN|-?Infinity)$`)
	oneWord         = pattern(`^[A-Z][a-z]+$`)
)
