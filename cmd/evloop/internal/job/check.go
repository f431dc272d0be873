package job

import (
	"context"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/engine"
)

// Check is Explore for a caller with many snippets, who needs only their outcomes.
type Check struct {
	Explore
	// Typical makes only the typical run, which then counts as a complete search if it ends.
	Typical bool
}

// Check is like Explore, but a backstop leaves it with no outcome besides the typical one.
func (w *Worker) Check(ctx context.Context, check Check) (hosts.Choice, engine.Exploration, error) {
	return w.search(ctx, request{Check: &check}, &check.Explore, Watch{})
}

func serveCheck(check Check, out *sender) {
	host := settleHost(check.Run, out)
	if host == nil {
		return
	}
	explorer, err := engine.NewExplorer(host, check.Config, nil)
	if err != nil {
		sendEnd(engine.Result{}, err, out)
		return
	}
	sendEnd(explorer.Result(), nil, out)
	bounds := check.Bounds()
	if check.Typical {
		bounds.MaxSchedules = 1
	}
	found := explorer.Explore(bounds)
	if status := found.Outcomes[0].Status; check.Typical && status != engine.Refused && status != engine.Limit {
		found = engine.Exploration{Outcomes: found.Outcomes, Schedules: 1, Complete: true}
	}
	out.Send(message{Exploration: &found})
}
