package engine

import (
	"time"

	"evloop/engine/internal/work"
)

// Rate is how many nanoseconds one unit of work takes, such as parsing a byte or making a node.
type Rate = work.Rate

// Work charges for work whose time grows with its size. Unlike Spend it makes no choice of its own: it adds to the
// time of the JavaScript around it, so small amounts cost a search nothing.
func (a *agent) Work(rate Rate, units int) {
	if a.loadingLibraries > 0 {
		return // What loading costs is the host's to say.
	}
	a.run.builtInCalls++
	size := float64(units)
	a.addWork(pendingWork{least: rate.Min * size, typical: time.Duration(min(rate.Typical*size, longestWork)), most: rate.Max * size})
}

// longestWork keeps a sum of durations from overflowing. A regular expression can ask for more.
const longestWork = float64(100 * time.Hour)

// pendingWork is work that has been charged at its typical cost, with no choice made yet. Its bounds are in nanoseconds.
type pendingWork struct {
	typical     time.Duration
	least, most float64
}

func (w *pendingWork) add(more pendingWork) {
	w.typical, w.least, w.most = w.typical+more.typical, w.least+more.least, w.most+more.most
}

func (w pendingWork) cost() Cost {
	return Cost{
		Name: "the snippet's own code", Typical: w.typical,
		Min: time.Duration(min(w.least, float64(w.typical))), Max: max(time.Duration(min(w.most, longestWork)), w.typical),
	}
}
