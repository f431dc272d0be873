package render

import (
	"fmt"
	"slices"
	"strconv"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

const (
	// manyOutcomes is the fewest that are summed up line by line.
	manyOutcomes = 4
	// shownOutcomes and shownLines bound what is listed unless folding is off.
	shownOutcomes = 6
	shownLines    = 40
)

// explorationText writes the orders that a search found.
type explorationText struct{ *printer }

// ExplorationText lists the orders that a search found.
func ExplorationText(o Options, e oracle.Findings) error {
	t := explorationText{newPrinter(o, e.Host.Spec)}
	t.writeTitle(e.Host)
	if len(e.Outcomes) >= manyOutcomes && len(e.Outcomes[0].Output) > 0 {
		t.writeStandings(e)
	}
	shown := len(e.Outcomes)
	if shown > shownOutcomes+1 && !o.NoFold {
		shown = shownOutcomes
	}
	for i := range shown {
		t.writeOutcome(e, i)
	}
	if hidden := len(e.Outcomes) - shown; hidden > 0 {
		t.println("")
		t.writeLabelled(0, foldMark, warning, units.Plural(hidden, "more order")+"; --no-fold or --format=json lists all.")
	}
	switch typical := &e.Outcomes[0]; {
	case len(e.Outcomes) == 1 && e.Complete:
		t.writeVerdict(e.Verdict, typical) // Under ideal timing, it knows of an order that is not listed.
	case e.Verdict.Certainty == engine.Unknown && !e.Complete:
		t.println("")
	default:
		t.println("")
		t.writeVerdictLine(e.Verdict)
	}
	t.writeCoverage(e)
	t.writeLegend()
	return t.out.Flush()
}

func (t explorationText) writeCoverage(e oracle.Findings) {
	found := units.Plural(len(e.Outcomes), "order") + " in " + units.Plural(e.Schedules, "schedule")
	switch {
	case !e.Outcomes[0].Status.IsAnswer():
		t.writeLabelled(0, "Incomplete:", warning, "the typical run did not end, so no other was tried.")
	case e.Sampled:
		t.writeLabelled(0, "Sampled:", warning, found+". A sample can show an order, but cannot rule one out.")
	case !e.Complete:
		t.writeLabelled(0, "Incomplete:", warning, found+" so far, and there may be more: "+units.Sentence(e.Reason))
	case e.Timing == engine.Ideal:
		t.writeLabelled(0, "Complete:", bold, found+", with free code and no stalls.")
	default:
		t.writeLabelled(0, "Complete:", bold, found+", with up to "+units.Millis(e.Jitter)+" of stalls (--jitter).")
	}
}

func (t explorationText) writeOutcome(e oracle.Findings, index int) {
	o, typical := &e.Outcomes[index], &e.Outcomes[0]
	title, note := "Order "+strconv.Itoa(index+1), "typical"
	part := differing{0, len(o.Output)}
	first, _, differs := departure(typical, o)
	switch {
	case index == 0 && !t.options.NoFold && len(o.Output) > shownLines+shownAfterFold:
		part.to = shownLines
	case index > 0:
		part = excerptOfDifference(typical, o, t.options.NoFold)
		part.to, note = min(part.to, len(o.Output)), "differs only in how it ends"
		if differs {
			note = "departs at line " + strconv.Itoa(first+1) + " of the output"
		} else if pagesDiffer(typical, o) {
			note = "differs in the page's text"
		}
	}
	if textbook := e.Verdict.Textbook; textbook != nil && sameOutcome(o, textbook) {
		note += "; the textbook's"
	}
	t.println("")
	t.writeCells(cell{0, title, bold}, cell{len(title) + 1, "(" + note + ")", nil})

	numberEnd := gutter + len(strconv.Itoa(max(len(o.Output), len(typical.Output))))
	t.writeOmitted(numberEnd, part.from, "earlier line")
	for i := part.from; i < part.to; i++ {
		t.writeOutputLine(o, i, numberEnd, !explain.SameLine(typical, o, i), nil)
	}
	t.writeOmitted(numberEnd, len(o.Output)-part.to, "more line")
	t.writeOutcomeEnd(o, typical, numberEnd+markGutter)
	// The typical order's page is set against the first that differs, and each other's against the typical one.
	if other := slices.IndexFunc(e.Outcomes, func(other engine.Outcome) bool { return pagesDiffer(o, &other) }); other == 0 || other > 0 && index == 0 {
		t.writeLabelled(gutter, "Page:  ", dim, t.describePage(o, &e.Outcomes[other])+".")
	}
	if o.Status == engine.Crashed && o.Cause != "" {
		t.writeLabelled(gutter, "Cause: ", dim, o.Cause)
	}
	t.writeWayTo(gutter, o)
}

// writeOutcomeEnd says how a run ends, where that is of note.
func (t explorationText) writeOutcomeEnd(o, typical *engine.Outcome, start int) {
	var mark cell
	if first, _, differs := departure(typical, o); endOf(o) != endOf(typical) || differs && first == len(o.Output) {
		mark = cell{0, differenceMark, warning}
	}
	if len(o.Output) == 0 {
		t.writeCells(cell{start, "(prints nothing)", dim})
	}
	if mark.text != "" || o.Status != engine.Finished || o.Exit != 0 {
		t.writeCells(mark, cell{start, endOf(o), dim})
	}
}

// writeStandings says which lines of the typical output keep their place. Long stretches of one kind fold.
func (t explorationText) writeStandings(e oracle.Findings) {
	const shownOfAStretch = 8
	typical, list := &e.Outcomes[0], standings(e.Outcomes)
	remarks, racing, width := make([]remark, len(list)), 0, 0
	for i, s := range list {
		remarks[i] = s.remark(len(e.Outcomes), e.Complete)
		width = max(width, len(remarks[i].text))
		if !s.steady(len(e.Outcomes)) {
			racing++
		}
	}
	t.println("")
	t.println(t.options.Screen.paint(bold, fmt.Sprintf("In %s, %s of %s can change",
		units.Plural(len(e.Outcomes), "order"), units.Grouped(int64(racing)), units.Plural(len(list), "line"))))
	numberEnd := gutter + len(strconv.Itoa(len(list)))
	for from, written := 0, 0; from < len(list); {
		if written >= shownLines && !t.options.NoFold {
			t.writeOmitted(numberEnd, len(list)-from, "more line")
			return
		}
		steady, to := list[from].steady(len(e.Outcomes)), from
		for to < len(list) && list[to].steady(len(e.Outcomes)) == steady {
			to++
		}
		shown, noun := to, "more racing line"
		if steady {
			noun = "more " + remarks[from].text + " line"
		}
		if to-from > shownOfAStretch+shownAfterFold && !t.options.NoFold {
			shown = from + shownOfAStretch
		}
		for i := from; i < shown; i++ {
			remarks[i].width = width
			t.writeOutputLine(typical, i, numberEnd, false, &remarks[i])
		}
		t.writeOmitted(numberEnd, to-shown, noun)
		from, written = to, written+shown-from
	}
}

func (s standing) steady(outcomes int) bool { return !s.moves && s.printedBy == outcomes }

func (s standing) remark(outcomes int, complete bool) remark {
	switch {
	case s.printedBy < outcomes:
		return remark{text: "not always printed", look: warning}
	case s.earliest < s.latest:
		return remark{text: fmt.Sprintf("races, line %d to %d", s.earliest+1, s.latest+1), look: warning}
	case s.moves:
		return remark{text: "races", look: warning}
	case complete:
		return remark{text: "fixed", look: dim}
	default:
		return remark{text: "unmoved", look: dim} // An order that was not found might move it.
	}
}
