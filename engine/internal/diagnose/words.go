package diagnose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"evloop/engine/internal/sched"
	"evloop/engine/internal/trace"
)

// diagnose words a hold-up, unless it did no harm. To block is what a worker is for, as long as nothing waits for it.
func (h *holdUp) diagnose(r *sched.Run) (d diagnosis, ok bool) {
	victims := slices.DeleteFunc(h.victims, func(v victim) bool { return v.step != 0 && r.ShownStep(v.step) == 0 })
	harmful := len(victims) > 0 || h.ending == trace.Limit || h.endless && h.ending != "" || h.ending == trace.Stopped && h.recurs != nil
	d.Agents = []string{h.thread.Name}
	switch {
	case h.recurs != nil && harmful:
		d.Kind, d.Text = "starvation", h.describeRecursion(r, &d)
	case h.culprits != nil && (harmful || h.thread.Index == 0):
		d.Kind, d.Text = "blocking", h.describeBlock(r, &d)
	default:
		return d, false
	}
	if r.Threads > 1 {
		d.Text = "in " + h.thread.Name + ", " + d.Text
	}
	for _, v := range victims {
		d.Text += "; " + v.describe(r)
		d.addStep(r.ShownStep(v.step))
		d.addPlace(r, v.at)
	}
	if h.unnamed > 0 {
		d.Text += "; " + counted(h.unnamed, "more callback") + " had to wait"
	}
	return d, len(d.Steps) > 0
}

func (h *holdUp) describeRecursion(r *sched.Run, d *diagnosis) string {
	d.addStep(r.ShownStep(h.recurs.firstStep))
	d.addPlace(r, h.recurs.at)
	kind, count := "microtask", counted(h.recurs.count, "time")
	if h.recurs.queue != sched.MicrotaskQueue {
		kind = h.recurs.queue
	}
	text := kind + " recursion at " + r.Describe(h.recurs.at) + " starved the event loop"
	switch {
	case h.ending != "":
		return text + ": it had run " + count + " when the run " + verb(h.ending)
	case h.times > 1:
		return text + " " + counted(h.times, "time") + ": it ran up to " + count + " in a row"
	case h.culprits != nil:
		text += " for about " + roughly(h.took)
	}
	return text + ": it ran " + count + " in a row"
}

func (h *holdUp) describeBlock(r *sched.Run, d *diagnosis) string {
	var names []string
	for _, c := range h.culprits {
		name := c.words(r)
		if c.detail != "" {
			name += " (" + c.detail + ")"
		}
		names = append(names, name)
		d.addStep(r.ShownStep(c.step))
		d.addPlace(r, c.at)
	}
	text := listed(names)
	switch {
	case h.endless:
		text += " blocks for good"
	case h.times > 1:
		text += " blocked " + counted(h.times, "time") + ", for up to about " + roughly(h.took)
	case h.ending != "":
		text += " had blocked for about " + roughly(h.took) + " when the run " + verb(h.ending)
	default:
		text += " blocked for about " + roughly(h.took)
	}
	if h.chain > 1 {
		text += ", over a chain of " + grouped(h.chain) + " steps"
	}
	return text
}

func (v victim) describe(r *sched.Run) string {
	text := v.words(r)
	late := grouped(int(v.late.Round(time.Millisecond).Milliseconds())) + " ms late"
	switch {
	case v.step == 0:
		return text + " never ran"
	case v.late > 0 && v.count > 1:
		return text + " ran up to " + late + ", " + counted(v.count, "time")
	case v.late > 0:
		return text + " ran " + late
	case v.count > 1:
		return text + " had to wait, " + counted(v.count, "time")
	}
	return text + " had to wait"
}

func verb(ending trace.Status) string {
	if ending == trace.Stopped {
		return "was stopped"
	}
	return "was cut short"
}

// roughly keeps two digits.
func roughly(d time.Duration) string {
	unit := time.Millisecond
	for d >= 100*unit {
		unit *= 10
	}
	if d = d.Round(unit); d >= time.Second {
		return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + " s"
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// listed joins a few items as prose does.
func listed(items []string) string {
	const most = 5
	if len(items) > most {
		items = append(slices.Clone(items[:most-1]), grouped(len(items)-most+1)+" more")
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
