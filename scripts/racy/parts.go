package racy

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"evloop/scripts/internal/hazard"
)

// A scene's text may hold:
//
//	$name    a part, from the cases in scene
//	~name    a computed spelling of the name
//	«a|b|c»  one of the alternatives
var placeholder = regexp.MustCompile(`[$~]\w+|«[^»]*»`)

// scene writes one of a kind, with one clock and one piece of work throughout.
func (w *hazardWriter) scene(kind []string, c contest) string {
	takes := time.Duration(c.work) * time.Millisecond
	if w.target.Light {
		takes /= 100
	}
	work, clock := hazard.NewWork(w.random, w.target.Node, takes), hazard.PickFor(w.random, w.target.Node, clocks)
	return placeholder.ReplaceAllStringFunc(hazard.Pick(w.random, kind...), func(found string) string {
		switch found {
		case "$log":
			return "console.log('" + w.label("line") + "')"
		case "$label":
			return "'" + w.label("value") + "'"
		case "$setUp":
			return work.SetUp
		case "$work":
			return work.Run
		case "$gap":
			return strconv.Itoa(c.gap)
		case "$now":
			return clock.code
		case "$fraction":
			return "(" + hazard.PickFor(w.random, w.target.Node, fractions).code + ")"
		case "$id":
			return hazard.PickFor(w.random, w.target.Node, identifiers).code
		case "$load":
			return hazard.PickFor(w.random, w.target.Node, loads).code
		case "$presence":
			return hazard.Presence(w.random)
		}
		if name, ok := strings.CutPrefix(found, "~"); ok {
			return hazard.Spelling(w.random, name)
		}
		return hazard.Pick(w.random, strings.Split(strings.Trim(found, "«»"), "|")...)
	})
}

// contest holds the milliseconds of some work, and those of a timer or a threshold that is set against it.
type contest struct{ work, gap int }

// longWork outlasts the gap, and the gap the jitter. So a rate that is far too low gives a wrong verdict.
func (w *hazardWriter) longWork() contest {
	work := hazard.Pick(w.random, 15, 20, 30)
	return contest{work, work * hazard.Pick(w.random, 3, 4, 5) / 5}
}

// shortWork has gaps on both sides of the shortest that is called fixed.
func (w *hazardWriter) shortWork() contest {
	work := hazard.Pick(w.random, 1, 1, 1, 2, 2, 3, 5)
	if w.random.IntN(10) == 0 {
		return contest{work, hazard.Pick(w.random, 2, 3, 5)}
	}
	return contest{work, 10 + work*hazard.Pick(w.random, 3, 8, 12, 20, 30, 50, 80)}
}
