package sched

// VectorClock holds, for each thread by index, the last of its epochs that happened before. It is never changed in place.
type VectorClock []int32

// Of returns 0 for a thread that nothing is known of.
func (v VectorClock) Of(index int) int32 {
	if index < len(v) {
		return v[index]
	}
	return 0
}

func (v VectorClock) join(other VectorClock) VectorClock {
	joined := make(VectorClock, max(len(v), len(other)))
	for i := range joined {
		joined[i] = max(v.Of(i), other.Of(i))
	}
	return joined
}

// HappensBefore follows which parts of other threads' lives are sure to precede a thread's present.
type HappensBefore struct {
	index int
	// Ended counts the thread's own epochs that are over.
	Ended int32
	Known VectorClock
}

// Release ends the thread's epoch, and returns what a thread that hears from it acquires.
func (h *HappensBefore) Release() VectorClock {
	h.Ended++
	released := h.Known.join(make(VectorClock, h.index+1))
	released[h.index] = h.Ended
	return released
}

// Acquire accepts nil.
func (h *HappensBefore) Acquire(released VectorClock) {
	if released != nil {
		h.Known = h.Known.join(released)
	}
}
