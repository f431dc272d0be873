// Package footprint notes what each event of a loose run reads and writes, and so which earlier events it conflicts
// with. Two events conflict unless their order provably makes no difference to either of them, or to what they leave behind.
package footprint

import (
	"slices"

	"evloop/engine/internal/fingerprint"
)

// Cell is one piece of state, such as a variable, a property or a socket's buffer. The zero value is ready to use.
type Cell struct{ *history }

// history keeps the last two groups of events that have touched a cell. Those of a group commute with each other.
type history struct {
	earlier, group []int
	manner         manner
	// sites are where the cell was appended to, and isShuffled means that two events of one group have done so.
	sites      []Site
	isShuffled bool
	// use is that of the running event.
	use use
}

// Site names a place in the code. It is the same in every run.
type Site uint64

// manner is equal for two uses that commute, but for writing.
type manner uint64

const (
	writing manner = iota
	reading
	adding
	appending
)

type kinds uint8

const (
	read kinds = 1 << iota
	written
	added
	tested
	stored
	appended
	borrowed
)

// use sums up what one event does to a cell. Its signature covers each add, test and store, in order.
type use struct {
	kinds     kinds
	signature uint64
	// loans counts those that have not been repaid.
	loans int
}

func (u use) manner() manner {
	if u.loans > 0 || u.kinds&(borrowed|stored) == borrowed|stored {
		u.kinds |= read
	}
	switch u.kinds &^ borrowed {
	case read, tested, read | tested:
		return reading
	case added, 0:
		return adding
	case appended:
		return appending
	case added | tested, stored:
		return manner(u.signature | 1<<63)
	}
	return writing
}

// Recorder follows the events of one run, which it counts from 0. A nil Recorder notes nothing.
type Recorder struct {
	// Ordered holds the sites whose appends are known to be looked at, and so conflict like writes.
	// A run that adds to it has to be made again, and so have those before it.
	Ordered map[Site]bool
	// Paused counts the reasons to note nothing, such as a library that is setting itself up.
	Paused int

	event      int
	touched    []*history
	touchesAll bool
	// shuffled holds the cells whose order something unknown could look at.
	shuffled []*history
	// guards counts the calls under Guard, and isAccounted is for the innermost.
	guards      int
	isAccounted bool
	// barrier is the last event that has touched everything, plus 1.
	barrier int
}

func (r *Recorder) note(c *Cell, kind kinds, detail uint64) *history {
	if r == nil || r.Paused > 0 {
		return nil
	}
	if c.history == nil {
		c.history = &history{}
	}
	if c.use.kinds == 0 {
		r.touched = append(r.touched, c.history)
	}
	if c.use.kinds |= kind; kind != borrowed {
		c.use.signature = fingerprint.Mix(c.use.signature+uint64(kind), detail)
	}
	return c.history
}

// Read notes that the running event depends on a cell's value.
func (r *Recorder) Read(c *Cell) { r.lookAt(r.note(c, read, 0)) }

// Write notes any change, and covers reading too.
func (r *Recorder) Write(c *Cell) { r.lookAt(r.note(c, written, 0)) }

// Add notes a change that commutes with every other Add to the cell, and that shows the event nothing, as x += 2 does
// for an integer.
func (r *Recorder) Add(c *Cell, amount int64) { r.note(c, added, uint64(amount)) }

// Test notes that the event learns only one fact of a counter. The hash covers the question and its answer. Events that
// add the same and learn the same can take each other's places, so of n callbacks that count down only the last stands out.
func (r *Recorder) Test(c *Cell, hash uint64) { r.note(c, tested, hash) }

// Loan is a read whose value may yet turn out to serve only an Add or a Test.
type Loan struct {
	history *history
	event   int
}

// Borrow is Read for a cell that may be a counter, unless the same event repays the loan.
func (r *Recorder) Borrow(c *Cell) Loan {
	h := r.note(c, borrowed, 0)
	if h == nil {
		return Loan{}
	}
	h.use.loans++
	return Loan{h, r.event}
}

// Repay says, once for a loan, that the value is an integer and that its every use has been noted as an Add or a Test.
func (r *Recorder) Repay(loan Loan) {
	if loan.history != nil && loan.event == r.event && r.Paused == 0 {
		loan.history.use.loans--
	}
}

// Store notes a write that does not depend on the old value. Those of one value commute.
func (r *Recorder) Store(c *Cell, hashOfValue uint64) { r.note(c, stored, hashOfValue) }

// IsUnchanged reports whether the running event has at most read a cell.
func (r *Recorder) IsUnchanged(c *Cell) bool {
	return c.history == nil || c.use.kinds&^(read|tested|borrowed) == 0
}

// Restore says that the running event has put back the value that it found in a cell, and so has only read it.
// Stores that need no read at all stay as they are.
func (r *Recorder) Restore(c *Cell) {
	if r.Paused == 0 && c.history != nil && c.use.kinds&^stored != 0 {
		c.use.kinds = read
	}
}

// Append notes a change to a cell that holds only an order, such as that of a map's keys. Appends commute for as long as
// no run reads or writes a cell that two of them have shuffled.
func (r *Recorder) Append(c *Cell, site Site) {
	if r != nil && r.Ordered[site] {
		r.Write(c)
	} else if h := r.note(c, appended, 0); h != nil && !slices.Contains(h.sites, site) {
		h.sites = append(h.sites, site)
	}
}

func (r *Recorder) lookAt(h *history) {
	if h != nil && h.isShuffled {
		for _, site := range h.sites {
			r.Ordered[site] = true
		}
	}
}

// TouchAll is for something whose effects are not known. The running event then conflicts with every other.
func (r *Recorder) TouchAll() {
	if r != nil && r.Paused == 0 {
		r.touchesAll = true
		for _, h := range r.shuffled {
			r.lookAt(h)
		}
	}
}

// EndEvent returns the earlier events that the running one conflicts with, in order. It may leave out one that another
// of them conflicts with in turn.
func (r *Recorder) EndEvent() (conflicts []int) {
	for _, h := range r.touched {
		if manner := h.use.manner(); manner == writing || manner != h.manner {
			h.earlier, h.group, h.manner = h.group, nil, manner
		}
		h.group, h.use, conflicts = append(h.group, r.event), use{}, append(conflicts, h.earlier...)
		if !h.isShuffled && h.manner == appending && len(h.group) > 1 {
			h.isShuffled, r.shuffled = true, append(r.shuffled, h)
		}
	}
	if r.barrier > 0 {
		conflicts = append(conflicts, r.barrier-1)
	}
	if r.touchesAll {
		for event := r.barrier; event < r.event; event++ {
			conflicts = append(conflicts, event)
		}
		r.barrier = r.event + 1
	}
	r.event, r.touched, r.touchesAll = r.event+1, r.touched[:0], false
	slices.Sort(conflicts)
	return slices.Compact(conflicts)
}

// Accounted is called by a function written in Go, to say that this call of it notes all the state that it touches.
func (r *Recorder) Accounted() {
	if r != nil {
		r.isAccounted = true
	}
}

// Guard makes a call of such a function. Unless that calls Accounted, the running event touches everything.
func (r *Recorder) Guard(call func()) {
	outer := r.isAccounted
	r.isAccounted, r.guards = false, r.guards+1
	defer func() {
		if !r.isAccounted {
			r.TouchAll()
		}
		r.isAccounted, r.guards = outer, r.guards-1
	}()
	call()
}

// HasChanged reports whether the running event has done more than read so far.
func (r *Recorder) HasChanged() bool {
	return r.touchesAll || slices.ContainsFunc(r.touched, func(h *history) bool { return h.use.manner() != reading })
}

// Suspend is for a thread that lets others run. It returns what the thread calls when it goes on.
func (r *Recorder) Suspend() (resume func()) {
	if r == nil {
		return func() {}
	}
	if r.guards > 0 && !r.isAccounted {
		r.TouchAll()
	}
	paused, guards, isAccounted := r.Paused, r.guards, r.isAccounted
	r.Paused, r.guards = 0, 0
	return func() { r.Paused, r.guards, r.isAccounted = paused, guards, isAccounted }
}

// Trusts reports whether a shortcut may be taken, because no run has shown that it does not hold at a site.
func (r *Recorder) Trusts(site Site) bool { return !r.Ordered[site] }

// Distrust says that the running one has, so the proof has to start again.
func (r *Recorder) Distrust(site Site) {
	if r != nil {
		r.Ordered[site] = true
	}
}
