package viewer

// placePaints moves each paint before the stops that came later. A page that waits for a worker tells of its paint
// only once it wakes.
func (t *tracer) placePaints() {
	// order holds the old index of each stop.
	order, hasMoved := make([]int, 0, len(t.Stops)), map[int]bool{}
	for index, s := range t.Stops {
		order = append(order, index)
		for at := index; s.Kind == paints && at > 0 && t.Stops[order[at-1]].Time > s.Time; at-- {
			order[at-1], order[at], hasMoved[index] = index, order[at-1], true
		}
	}
	if len(hasMoved) == 0 {
		return
	}
	stops, renumbered, latest := make([]stop, len(order)), make([]int, len(order)), 0
	for at, index := range order {
		stops[at], renumbered[index] = t.Stops[index], at
		if stops[at].Kind == begins {
			latest = stops[at].Step
		} else if hasMoved[index] {
			stops[at].Step = latest
		}
	}
	// What joined or left a queue just before such a paint stays behind. The last stop is the end, which never moves.
	for index := len(order) - 2; index >= 0; index-- {
		if hasMoved[index] {
			renumbered[index] = renumbered[index+1]
		}
	}
	t.Stops = stops
	t.renumberStops(renumbered)
}

func (t *tracer) renumberStops(renumbered []int) {
	renumber := func(index *int) {
		if *index >= 0 {
			*index = renumbered[*index]
		}
	}
	for i := range t.Steps {
		renumber(&t.Steps[i].Stop)
	}
	for i := range t.Items {
		renumber(&t.Items[i].From)
		renumber(&t.Items[i].Until)
	}
	for _, each := range t.Lines {
		for i := range each.Parts {
			renumber(&each.Parts[i].Stop)
		}
	}
}
