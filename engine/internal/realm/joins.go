package realm

import (
	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/footprint"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/snippet"
)

// join implements promise.Join.
type join struct {
	*sched.Join
	realm  *Realm
	origin snippet.Origin
}

func (j promiseJobs) NewJoin() promise.Join {
	r := j.realm
	if r.hooks.Drain == nil || !r.thread.Offers.IsLoose() {
		return nil
	}
	origin := r.Here()
	waiting := r.thread.Offers.NewJoin(footprint.Site(fingerprint.MixText(uint64(origin.Line), origin.File)))
	if waiting == nil {
		return nil
	}
	return join{waiting, r, origin}
}

func (j join) Arrive() bool {
	// The only frame is that of the element's own function, which a job has called.
	endsEvent := !j.realm.Steps.HasMicrotasks() && len(j.realm.js.CaptureCallStack(2, nil)) <= 1
	j.Join.Arrive(endsEvent)
	return endsEvent
}

func (j join) Postpone(finish func()) {
	j.Offer(func() {
		j.realm.Steps.QueueMicrotask("a combinator ends", j.origin, finish)
		j.realm.hooks.Drain()
	})
}
