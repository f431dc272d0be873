package sched

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/trace"
)

// mostNotes keeps a snippet that does one thing in a loop, such as fetching ever new URLs, from burying its answer.
const mostNotes = 20

// Reporter adds what a thread prints and remarks to its run. It implements engine.Reporter.
type Reporter struct{ thread *Thread }

func (p Reporter) Write(stream trace.Stream, text string) {
	if p.thread.isSilent {
		p.Refuse("writing straight to the process's output from " + p.thread.Name)
	}
	p.write(&trace.Output{Stream: stream, Text: text})
}

func (p Reporter) Report(text string) {
	p.write(&trace.Output{Stream: trace.Stderr, Text: text, Report: true})
}

// ReportThrown is Report for an uncaught error.
func (p Reporter) ReportThrown(text string, at trace.Place) {
	p.write(&trace.Output{Stream: trace.Stderr, Text: text, Report: true, Thrown: &at})
}

func (p Reporter) write(output *trace.Output) {
	t, r := p.thread, p.thread.Run
	if t.Clock.settleAmongThreads(); t.sharesOutput() {
		t.Turns.Sync()
	}
	var callers []int
	if r.Attributes {
		callers = t.entryLines()
	}
	if r.director != nil && !r.IgnoresOutput {
		r.Footprint.Store(&r.director.output, fingerprint.MixText(fingerprint.MixText(mixLines(0, callers), string(output.Stream)), output.Text))
	}
	if r.printedBytes += len(output.Text); r.printedBytes > r.MaxOutputBytes {
		t.HaltAtLimit(fmt.Sprintf("was still printing after %d bytes of output (--max-output)", r.MaxOutputBytes))
	}
	if r.printedLines += max(1, strings.Count(output.Text, "\n")); r.printedLines > r.MaxOutputLines {
		t.HaltAtLimit(fmt.Sprintf("was still printing after %d lines of output (--max-lines)", r.MaxOutputLines))
	}
	output.Step = t.Tasks.step
	if r.Attributes {
		r.Console.attribute(output, callers)
	}
	if !r.IgnoresOutput {
		r.Console.add(output)
	}
	if r.Record != nil {
		r.recordWithStack(trace.Event{Output: output})
	}
}

// entryLines lists the lines of the entry that are running, innermost first.
func (t *Thread) entryLines() (lines []int) {
	frames, _ := t.Code.Frames()
	if len(frames) == 0 {
		frames = []trace.Frame{{Place: t.Run.Place(t.Code.Position())}}
	}
	entry := t.Run.ShortPath(t.Run.Entry)
	for _, frame := range frames {
		if frame.Place.File == entry {
			lines = append(lines, frame.Place.Line)
		}
	}
	return lines
}

// sharesOutput reports whether another thread may print.
func (t *Thread) sharesOutput() bool {
	threads := t.Run.live
	if d := t.Run.director; d != nil {
		t.Run.Footprint.Read(&d.threads)
		threads = d.all
	}
	return slices.ContainsFunc(threads, func(other *Thread) bool { return other != t && !other.isSilent })
}

func (p Reporter) Show(effect trace.Effect) {
	if r := p.thread.Run; r.Detail >= trace.WithSteps {
		effect.Step = p.thread.Tasks.step
		r.recordWithStack(trace.Event{Effect: &effect})
	}
}

func (p Reporter) Note(sentence string) {
	switch notes := &p.thread.Run.result.Notes; {
	case len(*notes) > mostNotes || slices.Contains(*notes, sentence):
	case len(*notes) == mostNotes:
		*notes = append(*notes, "further notes are left out")
	default:
		*notes = append(*notes, sentence)
	}
}

func (p Reporter) Assume(clause string) {
	if r := p.thread.Run; len(r.Assumed) < mostNotes && !slices.Contains(r.Assumed, clause) {
		r.Assumed = append(r.Assumed, clause)
	}
}

func (p Reporter) Doubt(reason string) { p.thread.Run.Doubt = cmp.Or(p.thread.Run.Doubt, reason) }

func (p Reporter) Exit(code int) { p.thread.Halt(trace.Result{Status: trace.Finished, Exit: code}) }

func (p Reporter) Refuse(name string) {
	t := p.thread
	cause := t.Where() + ": evloop does not model " + name
	if name := t.Run.Package(t.Code.Position().File); name != "" {
		user := "the package " + name
		if caller := t.Code.Caller(); caller != nil {
			user = t.Run.Describe(*caller) + " leads into " + user
		} else {
			user = "in " + user
		}
		cause = user + ", at " + cause
	}
	p.Decline(cause)
}

func (p Reporter) Decline(cause string) {
	p.thread.Halt(trace.Result{Status: trace.Refused, Cause: cause})
}
