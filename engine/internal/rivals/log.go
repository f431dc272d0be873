// Package rivals explains a race in the user's terms. Two runs with different outcomes are each made once more, with a log of
// what the user's own code reads and writes. From the first line that differs, it follows the values back to a read that
// sees another write, because two callbacks have changed places. It only explains: no verdict rests on it.
package rivals

import (
	"cmp"
	"slices"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/trace"
)

// mostEntries bounds a log. A longer run is explained by its start.
const mostEntries = 200_000

// Log is what the callbacks of one run have done.
type Log struct {
	// steps has every step, by its ID less 1.
	steps []*step
	// byKey has the steps that ran the user's code.
	byKey   map[uint64]*step
	byLook  map[look][]*step
	shown   []shown
	entries int
	// registrations holds the stack of each, by its number less 1.
	registrations [][]trace.Frame
}

type step struct {
	trace.Step
	// isOwn says that it has run the user's code. Its Place is then in that.
	isOwn bool
	// key is the same for the same callback in another run. It follows from parent, the nearest own step among those that
	// have registered it. Cause is the nearest among those that have queued it.
	key           uint64
	parent, cause *step
	accesses      []*access
}

// look is what a reader knows a callback by.
type look struct {
	label string
	place trace.Place
}

func (s *step) look() look { return look{s.Label, s.Place} }

// shown is a piece of output, or a change to the page.
type shown struct {
	text string
	step *step
	// after is how many accesses the step had made.
	after int
}

type access struct {
	*site
	at    location
	step  *step
	stack []trace.Frame
	// index is its place in the step's.
	index         int
	reads, writes bool
	value         uint64
	// source is the write that a read has seen, or nil.
	source *access
	// parts are the writes that a read of a whole object has seen, one for each key.
	parts []*access
	// history sums up a write and, if that has read too as a push does, those before it.
	history uint64
}

// seesTheSameAs compares a read with its twin: by value where that is known, and otherwise by the writes behind it.
func (a *access) seesTheSameAs(twin *access) bool {
	if a.value != twin.value || a.value != 0 && !a.writes {
		return a.value == twin.value
	}
	return a.source.historyOrNone() == twin.source.historyOrNone()
}

// ofKey is the part of a read of a whole object that concerns one key.
func (a *access) ofKey(key string) *access {
	part := *a
	if i := slices.IndexFunc(a.parts, func(write *access) bool { return write.at.key == key }); i >= 0 {
		part.source, part.value = a.parts[i], a.parts[i].value
	}
	return &part
}

func (a *access) historyOrNone() uint64 {
	if a == nil {
		return 0
	}
	return a.history
}

// site is an instruction, with the name that the code has for what it uses.
type site struct {
	id    uint64
	name  string
	place trace.Place
}

// NewLog returns an empty one, which is to be given the events of a run with steps.
func NewLog() *Log { return &Log{} }

func (l *Log) isFull() bool { return l.entries >= mostEntries || len(l.steps) == 0 }

// Record takes the run's next event, in the order of running rather than of time.
func (l *Log) Record(event trace.Event) {
	if event.Step != nil && l.entries < mostEntries {
		l.steps, l.entries = append(l.steps, &step{Step: *event.Step}), l.entries+1
		if !event.Step.Internal {
			l.own(event.Step.ID, event.Step.Place)
		}
	}
	switch {
	case l.isFull():
	case event.Entered != nil:
		l.own(len(l.steps), event.Entered.Place)
	case event.Output != nil:
		l.show(event.Output.Step, event.Output.Text)
	case event.Effect != nil && event.Effect.Kind != trace.Paint:
		l.show(event.Effect.Step, event.Effect.Text)
	}
}

// Register is called as a callback is handed over.
func (l *Log) Register(step int, stack []trace.Frame) trace.Registration {
	l.registrations = append(l.registrations, stack)
	return trace.Registration{Step: step, Number: len(l.registrations)}
}

func (l *Log) show(id int, text string) {
	if running := l.nearestOwn(id); running != nil {
		l.shown, l.entries = append(l.shown, shown{text, running, len(running.accesses)}), l.entries+1
	}
}

// own returns a step that has reached the user's code at a place.
func (l *Log) own(id int, place trace.Place) *step {
	s := l.steps[id-1]
	if !s.isOwn {
		s.isOwn, s.Place = true, place
	}
	return s
}

// name gives the own steps their keys, once the run is over. Those of one parent and place go by the order in which the
// parent has started what led to them, which a race between them does not change.
func (l *Log) name() {
	if l.byKey != nil {
		return
	}
	l.byKey, l.byLook = map[uint64]*step{}, map[look][]*step{}
	children, started, parentOf := map[*step][]*step{}, map[*step]int{}, map[*step]*step{}
	for _, s := range l.steps {
		started[s] = s.Registered.Number
		if by := cmp.Or(s.Registered.Step, s.QueuedBy); by > 0 && by < s.ID {
			if parentOf[s] = l.steps[by-1]; !parentOf[s].isOwn {
				started[s], parentOf[s] = started[parentOf[s]], parentOf[parentOf[s]]
			}
		}
		if s.isOwn {
			s.parent, s.cause = parentOf[s], l.nearestOwn(s.QueuedBy)
			children[s.parent], l.byLook[s.look()] = append(children[s.parent], s), append(l.byLook[s.look()], s)
		}
	}
	for parents := []*step{nil}; len(parents) > 0; parents = parents[1:] {
		family := children[parents[0]]
		slices.SortStableFunc(family, func(a, b *step) int { return cmp.Compare(started[a], started[b]) })
		taken := map[uint64]uint64{}
		for _, s := range family {
			alike := fingerprint.Mix(fingerprint.MixText(0, s.Place.File), uint64(s.Place.Line))
			if s.parent != nil {
				alike = fingerprint.Mix(alike, s.parent.key)
			}
			s.key = fingerprint.Mix(alike, taken[alike])
			l.byKey[s.key], taken[alike] = s, taken[alike]+1
		}
		parents = append(parents, family...)
	}
	for _, s := range l.steps {
		for _, a := range s.accesses {
			a.history = fingerprint.Mix(fingerprint.Mix(a.source.historyOrNone(), s.key), fingerprint.Mix(a.id, a.value))
		}
	}
}

func (l *Log) nearestOwn(id int) *step {
	for id > 0 && id <= len(l.steps) && !l.steps[id-1].isOwn {
		id = l.steps[id-1].QueuedBy
	}
	if id <= 0 || id > len(l.steps) {
		return nil
	}
	return l.steps[id-1]
}

func (l *Log) add(id int, a *access) {
	a.step = l.own(id, a.place)
	a.index, a.step.accesses, l.entries = len(a.step.accesses), append(a.step.accesses, a), l.entries+1
}
