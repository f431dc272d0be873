package render

import (
	"slices"
	"strconv"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// comparisonText writes the orders of several hosts.
type comparisonText struct{ *printer }

// ComparisonText sets the columns side by side, and explains the first difference.
func ComparisonText(o Options, c explain.Comparison) error {
	t := comparisonText{newPrinter(o, hosts.Spec{})}
	t.println(o.Screen.paint(bold, harmless(o.Name)))
	t.writeColumns(c)
	t.println("")
	for _, column := range c.Columns {
		if cause := column.Rejection + column.Typical().Cause; cause != "" {
			t.writeLabelled(0, "Note:", dim, "on "+units.AllOf(column.Hosts())+": "+cause)
		}
	}
	if c.Difference != nil {
		t.writeDifference(*c.Difference)
	} else {
		t.writeAgreement(c.Columns)
	}
	t.writeLegend()
	return t.out.Flush()
}

func (t comparisonText) writeAgreement(list []explain.Column) {
	var names []string
	whole := slices.DeleteFunc(slices.Clone(list), func(c explain.Column) bool { return !c.Whole() })
	for _, column := range whole {
		names = append(names, column.Hosts()...)
	}
	switch {
	case len(names) == 0:
		t.writeLabelled(0, "Nothing to compare:", warning, "no host gets through the snippet.")
	case len(names) == 1 && len(list) == 1:
		t.writeLabelled(0, "Nothing to compare:", warning, "give a second host with --host.")
	case len(names) == 1:
		t.writeLabelled(0, "Nothing to compare:", warning, "only "+names[0]+" gets through the snippet.")
	case len(whole) > 1:
		t.writeLabelled(0, "Same order:", success, units.AllOf(names)+" print the same, but end differently.")
	case slices.ContainsFunc(whole[0].Trials, func(t explain.Trial) bool { return t.Found.Verdict.Certainty != engine.Fixed }):
		t.writeLabelled(0, "Same order:", success, units.AllOf(names)+" typically agree, but the order may vary; see evloop explore.")
	default:
		t.writeLabelled(0, "Same order:", success, units.AllOf(names)+" agree.")
	}
}

func (t comparisonText) writeDifference(d explain.Difference) {
	t.writeLabelled(0, "First difference:", warning, "line "+strconv.Itoa(d.Index+1)+" of the output.")
	for i, side := range d.Sides {
		other := d.Sides[1-i]
		t.println("")
		t.writeLabelled(0, "On "+side.Host+",", bold, sideFact(side, other))
		if side.Explanation != nil {
			t.writeExplanation(*side.Explanation)
		}
		if side.Lacks != "" {
			t.writeLabelled(0, "Note:", warning, "here "+side.Lacks+", and that error may be all that sets the two hosts apart.")
		}
		if side.Either != nil {
			t.writeLabelled(0, "Not fixed:", warning, side.Host+" can also print in the order of "+other.Host+".")
			t.writeChoices(0, side.Either)
		}
	}
}

func sideFact(side, other explain.Side) string {
	switch {
	case side.Line == nil && side.Typical().Status == engine.Crashed:
		return "the snippet crashes before it prints that line."
	case side.Line == nil:
		return "the output ends before that line."
	case side.Explanation != nil:
		return quoted(*side.Line) + " comes before " + quoted(side.Explanation.Second.Text) + ":"
	case other.Line == nil || side.Run.Cut:
		return "it is " + quoted(*side.Line) + "."
	case side.Typical().Status == engine.Crashed:
		return "it is " + quoted(*side.Line) + ", and the snippet crashes without printing " + quoted(*other.Line) + " after it."
	}
	return "it is " + quoted(*side.Line) + ", and " + quoted(*other.Line) + " does not follow."
}
