package realm

import (
	"evloop/engine/internal/endless"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/sched"
)

// Most runs are over before these, and so pay nothing for the proof.
const (
	stepsBeforeProof = 256
	// iterationsPerLook is a prime, so that no loop is always missed.
	iterationsPerLook = 4093
)

// endlessProof shows package endless what a run does, and ends one that is proved never to end.
type endlessProof struct {
	realm  *Realm
	streak endless.Streak
	// isStepFresh is set from the start of a watched step to its first function or iteration.
	isStepFresh bool
	iterations  int
}

// steady returns nil unless one plain file is all the code there is. With --until, the run is to go on to that time.
func (p *endlessProof) steady() *endless.Steady {
	r := p.realm
	if run := r.thread.Run; run.Until > 0 || run.Threads > 1 || r.run.Page != nil || len(r.scripts.ByName) != 1 {
		return nil
	}
	if entry := r.scripts.ByName[r.run.Entry.Path]; entry != nil {
		return entry.Steady()
	}
	return nil
}

// repeatsForGood comes before each step.
func (p *endlessProof) repeatsForGood(next *sched.Record) bool {
	thread := p.realm.thread
	if thread.Run.Steps < stepsBeforeProof {
		return false
	}
	p.streak.Steady = p.steady()
	p.isStepFresh = p.streak.Steady != nil
	return p.isStepFresh && p.streak.Next(next, thread.Tasks.Waiting(), thread.Run.Tasks())
}

func (p *endlessProof) enterFunction() {
	if frame := p.beginningOfStep(); frame != nil && frame.Function != nil {
		p.streak.Function(gojax.TextOf(frame.Function))
	}
}

func (p *endlessProof) iterate() {
	if frame := p.beginningOfStep(); frame != nil {
		p.streak.Iteration(frame.Position().Column - 1)
	}
	if p.iterations++; p.iterations%iterationsPerLook != 0 {
		return
	}
	if steady := p.steady(); steady != nil {
		if frames := p.ownFrames(); len(frames) > 0 && steady.Blocks(frames[0].Position().Column-1) {
			p.realm.thread.Turns.LoopForGood()
		}
	}
}

// beginningOfStep returns the snippet's only frame, if that is the first thing that a watched step does.
func (p *endlessProof) beginningOfStep() *gojax.Frame {
	if !p.isStepFresh {
		return nil
	}
	p.isStepFresh = false
	if frames := p.ownFrames(); len(frames) == 1 {
		return &frames[0]
	}
	return nil
}

func (p *endlessProof) ownFrames() (own []gojax.Frame) {
	for _, frame := range gojax.Frames(p.realm.js.Runtime, mostFrames) {
		if p.realm.scripts.ByName[frame.SrcName()] != nil {
			own = append(own, frame)
		}
	}
	return own
}
