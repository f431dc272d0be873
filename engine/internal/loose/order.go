// Package loose proves that a search has seen every outcome, without trying every order.
//
// A loose run has no phases and no exact times. Any event that has been offered may come next, unless another is sure
// to come before it. So loose runs allow all that real runs can do, and more. What they gain is that events which do not
// conflict can be swapped with no effect at all, and a Reducer asks for only one order of those.
package loose

import (
	"cmp"
	"slices"
	"time"

	"evloop/engine/internal/fingerprint"
)

// Name identifies an event by the chain of offers that led to it, so it is the same in every run that has it.
type Name uint64

// Script tells a run what to do.
type Script struct {
	// Given are its first events. Hint is followed after them, for as long as that is possible.
	Given, Hint []Name
	// Avoid holds the events to put off.
	Avoid map[Name]bool
	// Lateness bounds how long the work and the stalls of a whole run can hold an event up.
	Lateness time.Duration
}

// Offer is what an Order needs to know of an event that has become possible.
type Offer struct {
	Thread int
	// Least and Most bound when it is ready, and Worked is the most that the running event has taken up to then.
	Least, Most, Worked time.Duration
	// Typical is a time since the run began. The earliest goes first where the script is silent.
	Typical time.Duration
	Lane    *Lane
	Rank    int64
	Behind  []*Lane
	Opens   *Lane
}

// Lane is a queue that is first in, first out. The zero value is ready to use.
type Lane struct{ members []*Node }

// Node is an offer in an Order.
type Node struct {
	Offer
	Name Name
	span
	// Event is its index in the run, or -1 while it waits. madeBy is that of the event that offered it.
	Event, madeBy int
	// IsOptional says that a loop may end without it.
	IsOptional bool
	// FindsLoopAlive says that the loop could not have ended just before it. So it may be what lets the loop end.
	FindsLoopAlive bool

	// It waits for so many blockers. after holds those that have run.
	blockers  int
	followers []*Node
	after     set
	// first is the first part of the callback that it continues, or nil.
	first *Node
	// isIdle marks an offer that would only do again what its maker did, until something changes.
	isIdle, wasIdle bool
}

// Event is a node that has run.
type Event struct {
	*Node
	// Enabled are the events that could have come in its place.
	Enabled []Name
	// past holds all that happens before it.
	past  set
	races []race
	// Displaced could not run any more after it.
	Displaced []Name
}

// FollowsNoMoreThan reports whether all that happens before it also does so before the same event of another run.
func (e *Event) FollowsNoMoreThan(other *Event) bool {
	for i := range e.past.backward() {
		if !other.past.has(i) {
			return false
		}
	}
	return true
}

// race is a conflict with an earlier event that nothing else puts in order.
type race struct {
	with int
	// isDirect says that the later event depends on nothing in between.
	isDirect bool
}

// Order chooses the events of one run, and works out which happen before which.
type Order struct {
	Events []*Event

	script           Script
	nodes            []*Node
	waiting, dropped []*Node
	// made are the offers of the running event.
	made []*Node
	// joins counts those that it has named.
	joins int
	// busy holds the threads that are in the middle of a callback, and starts the first event of each.
	busy   map[int]bool
	starts map[int]*Node
}

// NewOrder begins the first event, which is that of thread 0.
func NewOrder(script Script) *Order {
	root := &Node{Name: 1}
	return &Order{
		Events: []*Event{{Node: root}}, script: script, nodes: []*Node{root}, busy: map[int]bool{}, starts: map[int]*Node{0: root},
	}
}

// Running returns the event that is running, or ran last.
func (o *Order) Running() *Event { return o.Events[len(o.Events)-1] }

// Waiting returns the offers that have not run. The slice must not be changed.
func (o *Order) Waiting() []*Node { return o.waiting }

// Made returns the offers of the running event.
func (o *Order) Made() []*Node { return o.made }

// Add takes an offer of the running event's. The first for a thread is its start.
func (o *Order) Add(offer Offer) *Node {
	maker := o.Running()
	n := &Node{Offer: offer, Name: maker.Name.child(len(o.made)), IsOptional: maker.IsOptional}
	n.span = maker.extend(offer)
	if start := o.starts[offer.Thread]; start == nil {
		o.starts[offer.Thread] = n
	} else {
		n.follow(start)
	}
	n.follow(maker.Node)
	o.made = append(o.made, n)
	return o.admit(n)
}

// Continue offers the rest of a callback. Its thread runs nothing else until then.
func (o *Order) Continue(part *Node, offer Offer) *Node {
	n := o.Add(offer)
	n.Name, n.first, n.IsOptional = part.Name.child(-1), cmp.Or(part.first, part), part.IsOptional
	n.follow(part)
	return n
}

// Resume is Continue for a callback that has waited for the running event.
func (o *Order) Resume(part *Node, offer Offer) { o.Continue(part, offer).wasIdle = true }

// IsBusy reports whether a thread is in the middle of a callback.
func (o *Order) IsBusy(thread int) bool { return o.busy[thread] }

// Hold says that the running event has stopped in the middle of its callback.
func (o *Order) Hold() { o.busy[o.Running().Thread] = true }

// AddEnd offers the end of a thread's loop, which follows all of its events that are not optional.
func (o *Order) AddEnd(thread int) *Node {
	return o.admit(o.endAfter(thread, func(e *Event) bool { return e.Thread == thread && !e.IsOptional }))
}

// AddLastEnd offers the end of the run, which follows every event, and has it come next.
func (o *Order) AddLastEnd() *Node {
	n := o.endAfter(0, func(*Event) bool { return true })
	n.least = 0 // The optional events need not have run.
	o.dropped, o.waiting = o.waiting, []*Node{n}
	return n
}

func (o *Order) endAfter(thread int, isAwaited func(*Event) bool) *Node {
	start := o.starts[thread]
	n := &Node{Offer: Offer{Thread: thread}, Name: start.Name.child(-2), span: start.extend(Offer{}), Event: -1}
	for _, e := range o.Events {
		if isAwaited(e) {
			n.await(e.Node)
		}
	}
	return n
}

// NameJoin names an event that the running one foresees, and that several others will cause.
func (o *Order) NameJoin() Name {
	o.joins++
	return o.Running().Name.child(-2 - o.joins)
}

// AddJoin offers that event.
func (o *Order) AddJoin(name Name, thread int, causes []*Node) *Node {
	shared := &causes[0].span
	for _, cause := range causes {
		a, b := shared.partingFrom(&cause.span)
		if shared = a; a != b {
			shared = a.parent
		}
	}
	n := &Node{Offer: Offer{Thread: thread}, Name: name, span: shared.extend(Offer{})}
	for _, cause := range causes {
		n.await(cause)
		n.IsOptional = n.IsOptional || cause.IsOptional
	}
	return o.admit(n)
}

// await is for a node with several causes.
func (n *Node) await(cause *Node) {
	n.follow(cause)
	n.cover(&cause.span)
	n.Typical = max(n.Typical, cause.Typical)
}

// Dropped returns the offers that AddLastEnd has left out.
func (o *Order) Dropped() []*Node { return o.dropped }

// Idle says that an offer would only repeat the running event, which has changed nothing. It then waits for a change.
func (o *Order) Idle(n *Node) { n.isIdle, n.wasIdle, n.Lane = true, true, nil }

func (n Name) child(ordinal int) Name { return Name(fingerprint.Mix(uint64(n), uint64(ordinal))) }

func (o *Order) admit(n *Node) *Node {
	n.Event, n.madeBy = -1, len(o.Events)-1
	if o.script.Lateness < Endless {
		for _, other := range o.nodes {
			if other.precedes(&n.span, o.script.Lateness) {
				n.follow(other)
			} else if other.Event < 0 && n.precedes(&other.span, o.script.Lateness) {
				other.follow(n)
			}
		}
	}
	o.nodes, o.waiting = append(o.nodes, n), append(o.waiting, n)
	return n
}

func (n *Node) follow(leader *Node) {
	if leader.Event >= 0 {
		n.after.add(leader.Event)
	} else {
		n.blockers, leader.followers = n.blockers+1, append(leader.followers, n)
	}
}

// End ends the running event, given the earlier ones that it conflicts with, in order.
func (o *Order) End(conflicts []int) {
	e := o.Running()
	e.past = o.pastOf(e.after, nil)
	for _, i := range slices.Backward(conflicts) {
		if !e.past.has(i) {
			o.noteRace(e, o.Events[i], conflicts)
			o.include(&e.past, i)
		}
	}
	for _, n := range o.waiting {
		n.isIdle = n.isIdle && !e.past.has(n.madeBy)
	}
	for _, n := range o.made {
		o.joinLane(n)
	}
	o.made, o.joins = nil, 0
}

// noteRace moves a race with a later part of a callback to its first part, if the two events are of one thread.
func (o *Order) noteRace(e, rival *Event, conflicts []int) {
	first := rival.Node
	if rival.Thread == e.Thread {
		first = cmp.Or(rival.first, first)
	}
	others := o.pastOf(e.after, slices.DeleteFunc(slices.Clone(conflicts), func(i int) bool {
		return i < first.Event || i == rival.Event || first != rival.Node && cmp.Or(o.Events[i].first, o.Events[i].Node) == first
	}))
	if !others.has(first.Event) {
		e.races = append(e.races, race{first.Event, others.last() < first.Event})
	}
}

func (o *Order) pastOf(some set, more []int) (past set) {
	for i := range some.backward() {
		o.include(&past, i)
	}
	for _, i := range slices.Backward(more) {
		o.include(&past, i)
	}
	return past
}

func (o *Order) include(past *set, i int) {
	if !past.has(i) {
		past.join(o.Events[i].past)
		past.add(i)
	}
}

// joinLane waits for the end of the offer's maker, whose past says which of the lane's members were made before it.
func (o *Order) joinLane(n *Node) {
	follow := func(lane *Lane) {
		for _, ahead := range lane.members {
			if ahead.Rank <= n.Rank && (ahead.madeBy == n.madeBy || o.Running().past.has(ahead.madeBy)) {
				n.follow(ahead)
			}
		}
	}
	if n.Opens != nil {
		n.Opens.members = append(n.Opens.members, n)
	}
	for _, lane := range n.Behind {
		follow(lane)
	}
	if n.Lane != nil {
		follow(n.Lane)
		n.Lane.members = append(n.Lane.members, n)
	}
}

func (o *Order) isEnabled(n *Node) bool {
	return n.blockers == 0 && !n.isIdle && (n.first != nil || !o.busy[n.Thread])
}

// IsAfterEnd reports whether an offer is sure to come after all events that its loop may wait for.
func (o *Order) IsAfterEnd(n *Node) bool {
	return !slices.ContainsFunc(o.Events, func(e *Event) bool {
		return e.Thread == n.Thread && (!e.IsOptional || e.FindsLoopAlive) && !e.precedes(&n.span, o.script.Lateness)
	})
}

// Next begins an event, and returns nil if none is enabled or the script does not fit.
func (o *Order) Next() *Node {
	enabled := slices.DeleteFunc(slices.Clone(o.waiting), func(n *Node) bool { return !o.isEnabled(n) })
	n := o.choose(enabled)
	if n == nil {
		return nil
	}
	e := &Event{Node: n, Enabled: make([]Name, len(enabled))}
	for i, each := range enabled {
		e.Enabled[i] = each.Name
	}
	o.waiting = slices.DeleteFunc(o.waiting, func(other *Node) bool { return other == n })
	n.Event, o.Events, o.busy[n.Thread] = len(o.Events), append(o.Events, e), false
	for _, follower := range n.followers {
		follower.blockers--
		follower.after.add(n.Event)
	}
	return n
}

func (o *Order) choose(enabled []*Node) *Node {
	named := func(name Name) *Node {
		if i := slices.IndexFunc(enabled, func(n *Node) bool { return n.Name == name }); i >= 0 {
			return enabled[i]
		}
		return nil
	}
	if step := len(o.Events); step < len(o.script.Given) {
		return named(o.script.Given[step])
	}
	if hint := o.script.Hint; len(hint) > 0 {
		if n := named(hint[0]); n != nil {
			o.script.Hint = hint[1:]
			return n
		}
		o.script.Hint = nil
	}
	if len(enabled) == 0 {
		return nil
	}
	turn := func(n *Node) time.Duration {
		if o.script.Avoid[n.Name] {
			return n.Typical + Endless
		}
		return n.Typical
	}
	return slices.MinFunc(enabled, func(a, b *Node) int {
		return cmp.Compare(turn(a), turn(b))
	})
}

// Withdraw takes out the offers that the running event keeps from ever running. A search tries each in that event's place,
// unless it is sure to come too late.
func (o *Order) Withdraw(isLost, isTooLate func(*Node) bool) {
	e := o.Running()
	first := o.Events[cmp.Or(e.first, e.Node).Event]
	o.waiting = slices.DeleteFunc(o.waiting, func(n *Node) bool {
		if !isLost(n) {
			return false
		}
		for _, each := range []*Event{first, e} {
			if slices.Contains(each.Enabled, n.Name) && !isTooLate(n) {
				each.Displaced = append(each.Displaced, n.Name)
			}
		}
		for _, follower := range n.followers {
			follower.blockers--
		}
		return true
	})
}

// Omissible returns the optional events of the running thread that none of its others depends on.
func (o *Order) Omissible() (events []int) {
	var needed set
	running := o.Running()
	for i, e := range slices.Backward(o.Events[:running.Event]) {
		if e.IsOptional && !needed.has(i) {
			events = append(events, i)
		} else if e.Thread == running.Thread {
			needed.join(e.past)
		}
	}
	return events
}

// LeastGap bounds the time from the end of one event to the start of another, in any order of the events. It may be negative.
func (o *Order) LeastGap(from, to int) time.Duration {
	return o.Events[from].leastGap(&o.Events[to].span, o.script.Lateness)
}
