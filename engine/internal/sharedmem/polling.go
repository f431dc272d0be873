package sharedmem

import (
	"slices"
	"time"

	"evloop/engine/internal/sched"
)

// A loop that spins on shared memory would turn millions of times before another agent writes. If an iteration has no
// effect and the memory that it read is unchanged, the next would be the same. So the agent waits for a write instead.

var noticeCost = sched.Cost{Name: "noticing a write to shared memory", Typical: 50 * time.Nanosecond, Max: time.Microsecond}

// mostPolled bounds the accesses of one iteration.
const mostPolled = 16

// poll is the running iteration of a loop that lower finds to only poll.
type poll struct {
	isOpen bool
	// loop is its position in its file, and charges is the meter's count as the iteration began.
	loop, charges int64
	seen          []sighting
}

type sighting struct {
	block  *sharedBlock
	offset int
	bytes  string
}

func (p *poll) note(block *sharedBlock, offset, length int) {
	if p.isOpen = p.isOpen && len(p.seen) < mostPolled; p.isOpen {
		p.seen = append(p.seen, sighting{block, offset, string(block.bytes[offset : offset+length])})
	}
}

// firstChanged returns nil if all that the iteration saw is still there.
func (p *poll) firstChanged() *sharedBlock {
	for _, s := range p.seen {
		if string(s.block.bytes[s.offset:][:len(s.bytes)]) != s.bytes {
			return s.block
		}
	}
	return nil
}

// Poll is told as each iteration of such a loop begins. Charges counts the agent's iterations and calls, this one included.
func (t *Accessor) Poll(loop, charges int64) {
	p := &t.poll
	if p.isOpen && p.loop == loop && p.charges+1 == charges && len(p.seen) > 0 && p.firstChanged() == nil {
		t.awaitChange()
	}
	*p = poll{isOpen: true, loop: loop, charges: charges, seen: p.seen[:0]}
}

func (t *Accessor) awaitChange() {
	for what := "a write to the shared memory that " + t.Where() + " spins on"; t.poll.firstChanged() == nil; {
		for _, s := range t.poll.seen {
			if !slices.Contains(s.block.pollers, t.Thread) {
				s.block.pollers = append(s.block.pollers, t.Thread)
			}
		}
		if !t.Turns.Wait(what) {
			t.Turns.Hang()
		}
		for _, s := range t.poll.seen {
			t.Run.Footprint.Read(&s.block.cell)
		}
	}
	t.Clock.Sleep(t.Run.Choices.After(t.poll.firstChanged().writtenAt, noticeCost))
	for _, s := range t.poll.seen {
		s.block.pollers = slices.DeleteFunc(s.block.pollers, func(other *sched.Thread) bool { return other == t.Thread })
	}
}

// wakePollers comes before a write. They get their turn after it, and before the writer's next access.
func (b *sharedBlock) wakePollers(writer *sched.Thread) {
	for _, poller := range b.pollers {
		b.writtenAt = writer.Clock.Now()
		poller.Turns.Wake()
	}
}
