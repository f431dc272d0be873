package sched

import (
	"time"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/loose"
)

// Join is a wait for several events of a loose run, as Promise.all is. What follows it would belong to whichever is
// last, and so take a run for each. But where an event ends with its arrival, what follows can as well be an event of
// its own, which is the same whichever is last.
type Join struct {
	offers *Offers
	site   footprint.Site
	name   loose.Name
	causes []*loose.Node
}

// arrival is the claim that an event does nothing more.
type arrival struct {
	site   footprint.Site
	worked time.Duration
	offers int
}

// NewJoin returns nil outside a loose run, and where an earlier run has gone on after an arrival at this site.
func (o *Offers) NewJoin(site footprint.Site) *Join {
	r := o.thread.Run
	if r.director == nil || !r.Footprint.Trusts(site) {
		return nil
	}
	return &Join{offers: o, site: site, name: r.director.order.NameJoin()}
}

// Arrive notes the running event as one of the causes. If that turns out not to end here as it says, the proof starts again.
func (j *Join) Arrive(endsHere bool) {
	r := j.offers.thread.Run
	d := r.director
	d.checkArrival()
	if j.causes = append(j.causes, d.order.Running().Node); endsHere {
		d.arrival = &arrival{j.site, r.Worked, len(d.order.Made())}
	}
}

// Offer is for what follows the last arrival, if that ends its event.
func (j *Join) Offer(run func()) {
	o := j.offers
	d := o.thread.Run.director
	o.joins++
	d.offers[d.order.AddJoin(j.name, o.thread.Index, j.causes)] = &Offer{Label: "what follows Promise.all", Run: func() {
		o.joins--
		run()
	}}
}

func (d *director) checkArrival() {
	if a := d.arrival; a != nil && (a.worked != d.run.Worked || a.offers != len(d.order.Made())) {
		d.run.Footprint.Distrust(a.site)
	}
	d.arrival = nil
}
