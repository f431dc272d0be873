package render

import (
	"fmt"
	"time"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

const (
	leastFoldedSteps = 30
	// shownVariants is how many different outputs of one callback are shown before all count as familiar.
	shownVariants = 300
	// rowLines is the most lines that are held for one row. A step that prints more goes on in another.
	rowLines = 500
	// traceQueueFront is the most tasks that are listed for a queue.
	traceQueueFront = 5
)

// row is a step and what it printed, or stands for the steps that were folded.
type row struct {
	// step is nil where the row only goes on with the output of the one before.
	step *engine.Step
	// entered is as in an Event, and internalSteps counts the folded ones between the step and the one that it names as its cause.
	entered       *engine.Frame
	internalSteps int
	// gap is the virtual time since the previous step that is shown began.
	gap time.Duration
	// wholeGap is the same between the whole milliseconds that are shown.
	wholeGap time.Duration
	lines    []line
	// partial means that the step goes on in the next row.
	partial bool
	queues  []queueState
	// paints came after the step, and before the next.
	paints []*engine.Effect
	folded foldedSteps
}

type foldedSteps struct {
	first, last, steps, lines int
}

// trace gathers events into rows, folds them and hands them to a table.
type trace struct {
	options Options
	table   table
	queues  queues

	row    row
	output *outputLines
	clock  time.Duration
	// lastPaint may come after the last step has ended.
	lastPaint time.Duration
	uncaught  int
	// reports are the runtime's latest words. They are the crash dump if nothing follows but a crash.
	reports []*engine.Output
	own     ownOutcome

	internals         Internals[row]
	folder            folder[row]
	shapes, callbacks tally
	folded            foldedSteps
}

// Trace writes a run as a table with a row for each step.
func Trace(o Options) Renderer {
	t := &trace{options: o, table: table{printer: newPrinter(o, hosts.Spec{})}, shapes: tally{}, callbacks: tally{}}
	t.output = newOutputLines(!o.NoFold, t.addLine)
	t.internals.Show = t.showStep
	t.folder = folder[row]{least: leastFoldedSteps, show: t.table.add, hide: t.folded.add, mark: func() {
		t.table.add(row{folded: t.folded})
		t.folded = foldedSteps{}
	}}
	return listingQueues(o, t, &t.queues)
}

func (t *trace) Detail() engine.Detail { return t.options.stepDetail() }

func (t *trace) Start(host hosts.Choice) {
	t.table.options.host = host.Spec
	t.table.writeTitle(host)
}

func (t *trace) Event(event engine.Event) {
	if event.Output != nil && event.Output.Thrown != nil {
		t.uncaught++
	}
	switch {
	case event.Step != nil:
		t.releaseReports()
		t.endStep()
		t.row = row{step: event.Step}
	case event.Entered != nil:
		t.row.entered = event.Entered
	case event.Effect != nil && event.Effect.Kind == engine.Paint:
		t.row.paints, t.lastPaint = append(t.row.paints, event.Effect), event.Effect.Time
	case event.Effect != nil:
		t.releaseReports()
		t.output.change(event.Effect.Text)
	case event.Output != nil && event.Output.Report:
		t.reports = append(t.reports, event.Output)
	case event.Output != nil:
		t.releaseReports()
		t.output.write(event.Output)
		t.own.write(event.Output)
	}
}

func (t *trace) releaseReports() {
	for _, report := range t.reports {
		t.output.write(report)
	}
	t.reports = nil
}

func (t *trace) addLine(l line) {
	if len(t.row.lines) == rowLines {
		t.row.partial = true
		t.addRow()
		t.row = row{}
	}
	t.row.lines = append(t.row.lines, l)
}

func (t *trace) endStep() {
	t.output.flush()
	if t.row.step == nil && t.row.lines == nil && t.row.paints == nil {
		return
	}
	t.row.queues = t.queues.snapshot(traceQueueFront)
	t.addRow()
	t.row = row{}
}

func (t *trace) addRow() {
	switch r := t.row; {
	case r.step == nil:
		t.folder.add(r, false)
	case t.options.Internals:
		t.showStep(r, r.step.QueuedBy, 0)
	case r.paints != nil && r.step.Internal:
		// The paint comes after the step, and is shown whether or not that is.
		t.row.paints = nil
		t.addRow()
		t.internals.Flush()
		t.folder.add(row{paints: r.paints}, false)
	default:
		t.internals.Add(r, r.step, r.entered != nil || r.lines != nil)
	}
}

func (t *trace) showStep(r row, cause, internalSteps int) {
	step := *r.step
	if !t.options.Internals {
		step = InOwnTerms(step, r.entered)
	}
	step.QueuedBy, r.step, r.internalSteps = cause, &step, internalSteps
	r.gap, r.wholeGap = step.Time-t.clock, step.Time.Truncate(time.Millisecond)-max(t.clock, 0).Truncate(time.Millisecond)
	t.clock = step.Time
	t.folder.add(r, !t.options.NoFold && !r.partial && t.familiar(r))
}

// familiar reports whether a step tells nothing new: the same callback has printed the like before, or
// it has printed so many different things that no more of them will be read.
func (t *trace) familiar(r row) bool {
	s := r.step
	callback := shape(0).withText(s.Agent).withText(s.Phase).withText(s.Queue).withText(s.Label).
		withText(s.Place.File).withNumber(s.Place.Line)
	whole := callback
	for _, l := range r.lines {
		whole = l.addTo(whole)
	}
	for _, paint := range r.paints {
		whole = whole.withText(paint.Text)
	}
	return t.shapes.see(whole) >= shownRepeats || t.callbacks.see(callback) >= shownVariants*shownRepeats
}

func (f *foldedSteps) add(r row) {
	if f.first == 0 {
		f.first = r.step.ID
	}
	f.last, f.steps = r.step.ID, f.steps+1
	for _, l := range r.lines {
		f.lines += l.count()
	}
}

// ShowStart has a trace write the rows that it holds back to measure its columns, since the run is a long one.
func ShowStart(r Renderer, isInStep bool) {
	if ahead, ok := r.(*lookahead); ok {
		r = ahead.Renderer
	}
	t, ok := r.(*trace)
	// A step that is split would make a saved trace harder to read.
	if !ok || isInStep && !t.options.StdoutIsTerminal {
		return
	}
	if isInStep {
		t.output.flush()
	}
	if isInStep && t.row.lines != nil {
		t.row.partial = true
		t.addRow()
		t.row = row{}
	}
	t.table.flush()
	_ = t.Flush() // The writer keeps its error for the next call.
}

func (t *trace) Flush() error { return t.table.out.Flush() }

func (t *trace) End(result engine.Result) {
	t.own.result = result
	if result.Status != engine.Crashed {
		t.releaseReports()
	}
	t.endStep()
	t.internals.Flush()
	t.folder.flush()
	t.table.flush()
	t.writeCrashDump()
	t.writeEnding(result)
}

func (t *trace) Conclude(v engine.Verdict) error {
	if !t.own.result.Status.IsAnswer() {
		return t.Flush()
	}
	own := t.own.against(v)
	t.table.writeVerdict(v, own)
	t.table.writeApproximate(own)
	switch {
	case v.Certainty == engine.Fixed, v.Doubted:
	case v.Certainty == engine.Unknown:
		t.table.writeDim("evloop explore searches further.")
	default:
		t.table.writeDim("evloop explore lists every order.")
	}
	return t.Flush()
}

func (t *trace) writeCrashDump() {
	if len(t.reports) == 0 {
		return
	}
	t.table.println("")
	t.table.writeDim("The crash report:")
	t.output = newOutputLines(!t.options.NoFold, func(l line) { t.table.writeBlockLine(0, l) })
	t.releaseReports()
	t.output.flush()
}

var diagnosisLabels = map[string]string{
	"blocking": "Blocking:", "starvation": "Starvation:", "kept-alive": "Not ended:", "deadlock": "Deadlock:",
}

func (t *trace) writeEnding(result engine.Result) {
	screen := t.options.Screen
	steps, clock := units.Plural(result.Steps, "step"), units.Millis(max(result.Time, t.lastPaint))
	word, look := "Finished", bold
	rest := fmt.Sprintf(" after %s, at %s, with exit code %d.", steps, clock, result.Exit)
	switch result.Status {
	case engine.Finished:
		if t.uncaught > 0 && t.table.options.host.IsBrowser() {
			word, look = "Ended", failure
			rest = fmt.Sprintf(" after %s, at %s, with %s.", steps, clock, units.Plural(t.uncaught, "uncaught error"))
		}
	case engine.Crashed:
		word, look = "Crashed", failure
	case engine.Stopped:
		word, rest = "Stopped", fmt.Sprintf(" by --until after %s, at %s.", steps, clock)
	case engine.Listening:
		word, rest = "Listening", fmt.Sprintf(" after %s, at %s: only a connection could make more happen.", steps, clock)
	case engine.Refused:
		word, look = "Refused", warning
	case engine.Limit:
		word, look = "Cut short", warning
	}
	if result.IsEndless {
		word, rest = "Never ends", fmt.Sprintf(": this is its start, of %s and %s.", steps, clock)
	} else if !result.Status.IsAnswer() {
		rest = fmt.Sprintf(" after %s, at %s: this is not the full answer.", steps, clock)
	}
	t.table.println("")
	t.table.println(screen.paint(look, word) + rest)
	// The cause of an answer that is not full is a diagnostic, which the command writes to stderr.
	if result.Status.IsAnswer() && result.Cause != "" {
		t.table.println(screen.Paragraph("Cause: ", result.Cause))
	}
	for _, d := range result.Diagnoses {
		t.table.writeLabelled(0, diagnosisLabels[d.Kind], warning, d.Text+".")
	}
	for _, note := range result.Notes {
		t.table.println(screen.Paragraph("Note: ", note))
	}
	if t.table.markedStderr {
		t.table.writeDim("Lines marked " + stderrMark + " went to stderr.")
	}
	if t.table.markedChange {
		t.table.writeDim("Lines marked " + changeMark + " are changes to the page, unseen until it is painted.")
	}
	if folded := t.internals.Folded; folded > 0 {
		t.table.writeDim("Folded as +n: " + units.Plural(folded, "step") + " of built-ins or packages, which --internals shows.")
	}
	if t.table.markedFold {
		t.table.writeDim("Repetitions are folded; --no-fold shows every step and line.")
	}
}
