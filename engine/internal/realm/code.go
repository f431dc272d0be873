package realm

import (
	"evloop/engine/internal/script"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/trace"
	"evloop/engine/internal/v8"
)

// mostFrames bounds a trace.Stack.
const mostFrames = 32

// Code is a realm as the scheduler and the diagnoses see it. It implements sched.Code, diagnose.Code and rivals.Code.
type Code struct {
	*script.Loaded
	realm *Realm
}

// Code returns that view.
func (r *Realm) Code() Code { return Code{&r.scripts, r} }

func (c Code) Position() snippet.Position {
	if at, _ := c.Innermost(); at.File != "" {
		return at
	}
	return c.realm.thread.Tasks.LastOrigin().Position
}

func (c Code) Caller() *snippet.Position {
	names := c.realm.thread.Run.Namer
	if own := c.InnermostOwn(names); own != nil {
		return own
	}
	last := c.realm.thread.Tasks.LastOrigin()
	if last.File == "" || names.Package(last.File) != "" {
		return last.Caller
	}
	return new(last.Position)
}

func (c Code) Frames() (frames []trace.Frame, cut bool) {
	calls, cut := c.realm.errors.Stacks.Calls(mostFrames)
	if held := c.realm.Steps.held; held.Cut || len(calls) < len(held.Frames) {
		return held.Frames, held.Cut
	}
	for _, call := range calls {
		frames = append(frames, c.frameOf(call))
	}
	return frames, cut
}

func (c Code) Step() int { return c.realm.thread.Tasks.LastStep() }

func (c Code) OwnFrames() (frames []trace.Frame) {
	calls, _ := c.realm.errors.Stacks.Calls(mostFrames)
	for _, call := range calls {
		if c.realm.thread.Run.Package(call.File.Path) == "" {
			frames = append(frames, c.frameOf(call))
		}
	}
	return frames
}

func (c Code) Locate() (place trace.Place, before, from string) {
	at, before, from := c.Instruction()
	return c.realm.thread.Run.Place(at), before, from
}

func (c Code) frameOf(call v8.Call) trace.Frame {
	return trace.Frame{Function: call.Function, Place: c.realm.thread.Run.Place(snippet.Position{File: call.File.Path, Line: call.Line})}
}

func (c Code) Awaits() (awaits []string) {
	for _, waiter := range c.realm.promises.Async.Waiters() {
		if !waiter.Origin.Builtin {
			awaits = append(awaits, "the await in "+waiter.Name+", "+c.realm.thread.Run.Describe(waiter.Origin.Position))
		}
	}
	return awaits
}

func (c Code) Holders(hold func(noun string, origin snippet.Origin)) (areKnown bool) {
	if areKnown = c.realm.hooks.Holders != nil; areKnown {
		c.realm.hooks.Holders(hold)
	}
	return areKnown
}
