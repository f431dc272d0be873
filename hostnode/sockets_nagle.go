package hostnode

import "evloop/engine"

// nagle is the state behind the one delay that the loopback has. A socket that has answered promptly holds back its
// acknowledgements, to send them with its next answer. Without setNoDelay, its peer sends nothing small meanwhile.
type nagle struct {
	noDelay, answersPromptly bool
	// lastData is when data last came in, and ackDue when the socket will acknowledge it at the latest.
	lastData, ackDue earliest
}

// transmitData sends a payload to the peer.
func (t *thread) transmitData(from *inbox, p *packet) {
	own, peer, now := from.socket, from.peer.socket, t.Now()
	t.releaseHeld(from)
	own.ackDue.set = false
	if !peer.noDelay && own.lastData.set && !own.answersPromptly {
		own.answersPromptly = t.NotAfter(now, own.lastData.at.Add(delayedAckCost.Min), engine.Question{
			Yes: "a socket answered promptly, so the kernel began to delay its acknowledgements", No: "a socket was slow to answer",
		})
	}
	if peer.ackDue.set && !own.noDelay {
		p.held = t.NotAfter(now, peer.ackDue.at, engine.Question{
			Yes: "a write waited until the one before was acknowledged", No: "the write before had been acknowledged",
		})
		peer.answersPromptly, peer.ackDue.set = p.held, p.held
	}
	t.transmit(from.peer, "data", p)
	if queue := from.peer.queue; p.held {
		t.Doubt("how long the kernel holds back a small write that follows another, without setNoDelay, varies")
		queue[len(queue)-1].arrival = peer.ackDue.at
	} else if peer.lastData = (earliest{now, true}); peer.answersPromptly && !own.noDelay {
		peer.ackDue = earliest{t.After(now, delayedAckCost), true}
	}
}

// releaseHeld lets what is held back from a socket arrive now.
func (t *thread) releaseHeld(to *inbox) {
	for i, m := range to.queue {
		if m.packet != nil && m.packet.held {
			m.packet.held, to.queue[i].arrival = false, t.Earlier(m.arrival, t.Now())
		}
	}
}
