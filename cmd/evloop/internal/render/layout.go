package render

import (
	"strconv"
	"strings"

	"evloop/engine"
)

const (
	gutter = 2
	// markGutter is the room before the output, which holds the mark of a line.
	markGutter = 3
	// queuedByHeading reaches back over the callback's column where the screen has no room for it.
	queuedByHeading = "queued by"
	leastCallback   = 20
	leastOutput     = 12
	longestLabel    = 200
	// longestWord keeps a name or a URL in a label from taking the output's room.
	longestWord = 36
	firstAgent  = "main"
)

// layout is the width of each column.
type layout struct {
	id, phase, queue, callback, queuedBy, output int
	// agent is 0 until there are several. word is the longest in the callback's column.
	agent, word int
}

// headings is the least that each column needs.
var headings = layout{
	id: 2, phase: len("phase"), queue: len("queue"), callback: leastCallback, queuedBy: 2, output: len("output"),
}

// widen makes room for a row, as if the screen had no edge.
func (l *layout) widen(r row, entry string) {
	if s := r.step; s != nil {
		l.id = max(l.id, len(strconv.Itoa(s.ID)))
		l.phase = max(l.phase, len(s.Phase))
		l.queue = max(l.queue, len(s.Queue))
		callback := describe(s.Label, s.Place, entry).String()
		l.callback = max(l.callback, widthOf(callback))
		for word := range strings.SplitSeq(callback, " ") {
			l.word = max(l.word, widthOf(word))
		}
		l.addAgent(s.Agent)
		l.queuedBy = max(l.queuedBy, len(r.queuedBy()))
	}
	for _, state := range r.queues {
		l.addAgent(state.agent)
	}
	for _, each := range r.lines {
		l.output = max(l.output, widthOf(each.shown()))
	}
}

func (l *layout) addAgent(name string) {
	if name != "" && name != firstAgent {
		l.agent = max(l.agent, len("agent"), widthOf(harmless(name)))
	}
}

// agentCell is empty while there is no such column.
func (l layout) agentCell(name string, look style) cell {
	if l.agent == 0 {
		return cell{}
	}
	return cell{l.bodyStart(), harmless(name), look}
}

// fit shares a screen between the callback and the output. Each gives way down to about half,
// and the output further if that keeps a file's name whole.
func (l layout) fit(width int) layout {
	room := width - (l.outputStart() - l.callback)
	if extra := len(queuedByHeading) - l.queuedBy; extra > 0 && l.callback+extra+l.output <= room {
		l.queuedBy, room = l.queuedBy+extra, room-extra
	}
	share := max(room-l.output, room*11/20, min(leastCallback, room-len("output")))
	if l.word <= room-min(l.output, leastOutput) {
		share = max(share, l.word)
	}
	l.callback, l.word = min(l.callback, share), 0
	l.output = room - l.callback
	return l
}

func (l layout) bodyStart() int     { return l.id + gutter }
func (l layout) phaseStart() int    { return l.bodyStart() + l.agent + min(l.agent, gutter) }
func (l layout) queueStart() int    { return l.phaseStart() + l.phase + gutter }
func (l layout) callbackStart() int { return l.queueStart() + l.queue + gutter }
func (l layout) queuedByStart() int { return l.callbackStart() + l.callback + gutter }
func (l layout) queuedByEnd() int   { return l.queuedByStart() + l.queuedBy }
func (l layout) outputStart() int   { return l.queuedByEnd() + markGutter }

func queuedBy(step *engine.Step) string {
	if step.QueuedBy == 0 {
		return ""
	}
	return "#" + strconv.Itoa(step.QueuedBy)
}

func (r row) queuedBy() string {
	if r.internalSteps == 0 {
		return queuedBy(r.step)
	}
	return strings.TrimSpace(queuedBy(r.step) + " +" + strconv.Itoa(r.internalSteps))
}

// description is a callback's label and its place, which may be empty.
type description struct {
	label, place string
}

func describe(label string, place engine.Place, entry string) description {
	d := description{label: harmless(clip(label, longestLabel))}
	if len(label) > longestWord && label != place.File {
		words := strings.Split(d.label, " ")
		for i, word := range words {
			words[i] = clip(word, longestWord)
		}
		d.label = strings.Join(words, " ")
	}
	switch {
	case label == place.File: // A script needs no place.
	case place.Line == 0:
	case place.File == entry || place.File == "":
		d.place = "line " + strconv.Itoa(place.Line)
	default:
		d.place = harmless(clip(fromPackage(place.File), longestLabel)) + ":" + strconv.Itoa(place.Line)
	}
	return d
}

// fromPackage leaves out the way to a package's folder.
func fromPackage(file string) string {
	const packages = "node_modules/"
	if at := strings.LastIndex(file, packages); at >= 0 {
		return file[at+len(packages):]
	}
	return file
}

func (d description) String() string {
	if d.place == "" {
		return d.label
	}
	return d.label + ", " + d.place
}

// wrap never parts "line" from its number.
func (d description) wrap(width int) []string {
	if d.place == "" {
		return wrapWords(d.label, width)
	}
	rows := wrapWords(d.label+",", width)
	if last := &rows[len(rows)-1]; widthOf(*last+" "+d.place) <= width {
		*last += " " + d.place
		return rows
	}
	return append(rows, wrapWords(d.place, width)...)
}
