package workers

import (
	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/messaging"
	"evloop/hostbrowser/internal/profile"
)

// In a loose run a worker starts without a task of its parent's, and lives until no thread has anything left to do.

// offerToWorker has no bound on its wait, since the worker's script may still be on its way.
func (t *Thread) offerToWorker(w *worker, data messaging.Payload) {
	task := messaging.NewTask(t.agent, w.agent, "message to "+w.name, func() {
		web.CallExport(w.agent, "workers/scope", "receive", data.In(w.agent))
	})
	t.offerMessage(w.agent, engine.Offer{After: engine.Cost{Max: loop.UnknownWait}, Lane: &w.toWorker}, func() { w.thread.receive(task) })
}

func (t *Thread) offerToParent(event string, data messaging.Payload) {
	w, parent := t.self, t.self.parent
	task := messaging.NewTask(t.agent, parent.agent, event+" from "+w.name, func() {
		parent.agent.Call(w.emit, nil, parent.agent.Runtime().ToValue(event), data.In(parent.agent))
	})
	t.offerMessage(parent.agent, engine.Offer{Lane: &w.toParent}, func() { parent.receive(task) })
}

func (t *Thread) offerMessage(to *engine.Agent, event engine.Offer, receive func()) {
	event.Label, event.Run = "a worker's message", receive
	t.loop.OfferTo(to.Loose, event)
	t.agent.Spend(profile.SendCost)
}

func (t *Thread) receive(task *loop.Task) {
	task.IsAccounted = true
	t.agent.Spend(profile.MessageWakeCost)
	t.loop.TakeTurn(task)
}
