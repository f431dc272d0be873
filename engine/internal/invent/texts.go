package invent

import (
	"strings"

	"evloop/engine/internal/madeup"
)

// FrameStart begins each frame in the text of a stack.
const FrameStart = "\n    at "

// WithOwnFrames has more frames in another world, and changes each since any could have come before it.
func (v *Inventor) WithOwnFrames(frames string) string {
	if v.Use(madeup.StackFrames) == madeup.Shown {
		return frames
	}
	return strings.ReplaceAll(frames, FrameStart, FrameStart+" ") + strings.Repeat(FrameStart+"runtime (internal:1:1)", 9)
}

// OwnFrames says how many frames the runtime has below the snippet's, given the room for them.
func (v *Inventor) OwnFrames(most int) int {
	if v.Use(madeup.StackFrames) == madeup.Shown {
		return most
	}
	return most / 2
}

// GuessedWords takes a message that the real runtime may word otherwise.
func (v *Inventor) GuessedWords(message string) string {
	if v.Use(madeup.Wording) == madeup.Shown {
		return message
	}
	return "other words"
}

// placeholders holds the body of a response that has no stub, in each world.
var placeholders = [...]string{
	madeup.Shown: "<response>", madeup.Other: "<another answer>", madeup.Low: "<_>", madeup.High: "<ANY LONGER TEXT,\n2; a=b>",
}

// Placeholder is that body in this run.
func (l *Ledger) Placeholder() string { return placeholders[l.WorldOf(madeup.Response)] }
