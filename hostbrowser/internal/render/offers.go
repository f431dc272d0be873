package render

import (
	"time"

	"evloop/engine"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// In a loose run there are no frames. Their callbacks keep their order, and any other task may come between two of them.

func (r *Renderer) offer(work *frameWork) {
	if r.wantsTimestamp {
		r.agent.Loose.GiveUpProof("a callback takes its frame's time")
	}
	r.offered[work.id] = work
	// No frame takes longer to come than the page's first.
	wait := engine.Cost{Typical: profile.FramePeriod, Max: profile.FirstFrameCost.Max}
	r.loop.Offer(engine.Offer{Label: "an animation frame", After: wait, Lane: &r.lane, Run: func() {
		if r.agent.Footprint.Read(&work.state); work.body != nil {
			r.loop.TakeTurn(&loop.Task{Source: source, Trace: work.trace, Body: work.body, Phase: Phase, IsAccounted: true})
		}
	}})
}

// chargeAtOnce takes the place of every frame's layout. It is twice the most, since chargeEarly can count that twice.
func (r *Renderer) chargeAtOnce() {
	if r.Screen.OnChange != nil {
		r.agent.Loose.GiveUpProof("an observer watches the layout")
	}
	if r.Reflow.owed.isChanged {
		r.agent.Spend(engine.Cost{Max: 2 * time.Duration(r.Reflow.owedTime().Max)})
		r.Reflow.Forget()
	}
}
