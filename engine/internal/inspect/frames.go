package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// shortenFrames folds the frames that an error shares with its cause, and those that recursion repeats.
func (x *errorShaper) shortenFrames(e *goja.Object, frames []string) []string {
	var cause goja.Value
	if x.rt.Try(func() { cause = get(e, "cause") }) == nil && x.printer.objects.isError(cause) {
		stack := x.stackOf(cause.ToObject(x.rt))
		if n := strings.Index(stack, frameStart); n >= 0 {
			frames = x.printer.pen.foldShared(frames, strings.Split(stack[n+1:], "\n"))
		}
	}
	if x.style.collapsesFrames && len(frames) > 10 {
		frames = x.printer.pen.foldRepeats(frames)
	}
	return frames
}

func commonPrefix(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// foldShared keeps only the ends of the first run of four or more frames that the cause has too.
func (p *pen) foldShared(frames, cause []string) []string {
	for start, frame := range frames {
		n := slices.Index(cause, frame)
		if n < 0 {
			continue
		}
		if length := commonPrefix(frames[start:], cause[n:]); length > 3 {
			note := fmt.Sprintf("    ... %d lines matching cause stack trace ...", length-2)
			return slices.Replace(frames, start+1, start+length-1, p.paint(note, "undefined"))
		}
	}
	return frames
}

// foldRepeats replaces the immediate repeats of a run of frames, if they come to three lines or more.
func (p *pen) foldRepeats(frames []string) (folded []string) {
	if len(frames)-len(slices.Compact(slices.Sorted(slices.Values(frames)))) <= 3 {
		return frames
	}
	for len(frames) > 0 {
		period, repeats := 1, 0
		for length := 1; 2*length <= len(frames) && period*repeats < len(frames)-length; length++ {
			if count := commonPrefix(frames, frames[length:]) / length; length*count > max(period*repeats, 2) {
				period, repeats = length, count
			}
		}
		folded = append(folded, frames[:period]...)
		frames = frames[period*(repeats+1):]
		if repeats == 0 {
			continue
		}
		above := "lines ..."
		if repeats > 1 {
			above = fmt.Sprintf("%d lines %d times...", period, repeats)
		}
		note := fmt.Sprintf("    ... collapsed %d duplicate lines matching above %s", period*repeats, above)
		folded = append(folded, p.paint(note, "undefined"))
	}
	return folded
}
