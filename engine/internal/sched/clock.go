package sched

import (
	"time"

	"evloop/engine/internal/loose"
	"evloop/engine/internal/timeline"
	"evloop/engine/internal/trace"
)

const (
	// workSpread is the factor by which JavaScript may run faster or slower than is typical.
	workSpread = 4
	// noticeableWork is the least work whose duration is a choice. Under ideal timing, less is free.
	noticeableWork = 20 * time.Microsecond
	// LongestWork keeps a sum of durations from overflowing. A regular expression can ask for more.
	LongestWork = float64(100 * time.Hour)
)

// Rate is how many nanoseconds one unit of work takes, such as parsing a byte or making a node.
type Rate struct{ Min, Typical, Max float64 }

// Work is how long some JavaScript takes. Its bounds are in nanoseconds.
type Work struct {
	Typical     time.Duration
	Least, Most float64
}

// BusyWait is a running loop whose condition reads the clock. How often it turns is made up, so its time is no sum of work.
type BusyWait interface {
	// Duration says how long some work within it takes.
	Duration(Work) time.Duration
	// Interrupt ends it, because an iteration does something that takes a time of its own.
	Interrupt()
	// Iterations counts those of the running step.
	Iterations() int
}

// Clock is a thread's place on the virtual timeline. JavaScript moves it by its typical cost, and how long that
// really took becomes one choice only when something asks for the time. It implements engine.Clock.
type Clock struct {
	thread *Thread
	now    timeline.Instant
	// unsettled is the part of now for which no choice has been made yet.
	unsettled Work
	// BusyWait is nil outside one.
	BusyWait BusyWait
	// LoadingLibraries counts those that are running their top level. What that costs is the host's to say.
	LoadingLibraries int
}

func (c *Clock) Now() timeline.Instant {
	if c.BusyWait != nil {
		c.BusyWait.Interrupt()
	}
	c.Settle()
	return c.now
}

// Peek returns the present without making a choice.
func (c *Clock) Peek() timeline.Instant { return c.now }

func (c *Clock) Spend(cost Cost) {
	c.thread.Run.noteWork(cost.Max)
	end := c.thread.Run.Choices.After(c.Now(), cost)
	if observer := c.thread.Observer; observer != nil {
		observer.Spends(cost.Name, end.Elapsed())
	}
	c.MoveTo(end)
}

func (c *Clock) Sleep(deadline timeline.Instant) {
	c.thread.Run.noteWork(loose.Endless)
	end := c.thread.Run.Choices.Later(c.Now(), deadline)
	if observer := c.thread.Observer; observer != nil {
		observer.Sleeps(end.Elapsed())
	}
	c.MoveTo(end)
}

// MoveTo sets the present. Past Until it stops the run, once the other threads have got as far.
func (c *Clock) MoveTo(instant timeline.Instant) {
	c.now = instant
	if until := c.thread.Run.Until; until > 0 && instant.Elapsed() > until {
		c.now = instant.Add(until - instant.Elapsed())
		c.thread.Turns.block(pastUntil)
		c.thread.Halt(trace.Result{Status: trace.Stopped})
	}
}

// Advance charges for loops and calls. Weight is the nanoseconds that the operations within them may add.
func (c *Clock) Advance(by time.Duration, weight int64) {
	c.add(Work{Least: float64(by) / workSpread, Typical: by, Most: float64(by)*workSpread + float64(weight)})
}

func (c *Clock) Work(rate Rate, units int) {
	if size := float64(units); c.LoadingLibraries == 0 {
		c.thread.Run.BuiltInCalls++
		c.add(Work{Least: rate.Min * size, Typical: time.Duration(min(rate.Typical*size, LongestWork)), Most: rate.Max * size})
	}
}

func (c *Clock) add(more Work) {
	if c.BusyWait != nil {
		c.thread.Offers.GiveUpProof("a loop waits for the clock")
		more.Typical = c.BusyWait.Duration(more)
	} else {
		c.thread.Run.Worked += more.Typical
	}
	c.thread.Run.noteWork(time.Duration(min(more.Most, LongestWork)))
	end := c.now.Add(more.Typical)
	if observer := c.thread.Observer; observer != nil {
		observer.Computes(end.Elapsed())
	}
	c.unsettled = Work{c.unsettled.Typical + more.Typical, c.unsettled.Least + more.Least, c.unsettled.Most + more.Most}
	c.MoveTo(end)
}

// Settle chooses how long the work since the last choice took, if that could be noticed.
func (c *Clock) Settle() {
	work, run := c.unsettled, c.thread.Run
	c.unsettled = Work{}
	switch {
	case work.Typical < noticeableWork && run.IsIdeal:
		c.now = c.now.Add(-work.Typical)
	case work.Most >= float64(noticeableWork*workSpread) && !run.IsIdeal:
		c.MoveTo(run.Choices.After(c.now.Add(-work.Typical), Cost{
			Min: time.Duration(min(work.Least, float64(work.Typical))), Typical: work.Typical,
			Max: max(time.Duration(min(work.Most, LongestWork)), work.Typical),
		}))
	}
}

// TakeAsTypical settles that work with no choice.
func (c *Clock) TakeAsTypical() { c.unsettled = Work{} }

// Rebase derives the settled part of the present anew, so that it depends on other choices.
func (c *Clock) Rebase(derive func(timeline.Instant) timeline.Instant) {
	c.now = derive(c.now.Add(-c.unsettled.Typical)).Add(c.unsettled.Typical)
}

// settleAmongThreads gives an event a certain place among those of other threads.
func (c *Clock) settleAmongThreads() {
	if c.thread.Run.Threads > 1 {
		c.Now()
	}
}

// leastPresent leaves out the work that may yet turn out to be quicker.
func (c *Clock) leastPresent() time.Duration { return c.now.Elapsed() - c.unsettled.Typical }
