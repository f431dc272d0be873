package messaging

import (
	"evloop/engine"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// In a loose run no port travels, and each message to one that has started is an event at once.

// offerWaiting is queueWaiting in a loose run.
func (p *port) offerWaiting() {
	m := p.owner
	if m.agent.Footprint.Read(&p.state); !p.isStarted {
		m.agent.Footprint.Write(&p.state)
		return
	}
	for len(p.Waiting) > 0 {
		message := p.Take()
		task := &loop.Task{Source: Source, Trace: message.Task, IsAccounted: true, Body: func() {
			m.agent.Call(p.deliver, nil, message.payload.In(m.agent))
		}}
		m.agent.Spend(profile.PostCost)
		discards := p.discards
		m.loop.Offer(engine.Offer{Label: "a port's message", Lane: &p.lane, Run: func() {
			if m.agent.Footprint.Read(&p.state); p.discards == discards {
				m.loop.TakeTurn(task)
			}
		}})
	}
}
