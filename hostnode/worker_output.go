package hostnode

import (
	"strings"

	"evloop/engine"
)

// workerOutput is a worker's stdout and stderr. Its parent prints for it, and each stream sends
// nothing more until the parent has asked for more.
type workerOutput struct {
	streams [2]outputStream
	// requests counts those that are still to come from the parent.
	requests int
}

type outputStream struct {
	held    []string
	waiting bool
	// captured: the parent reads it as a stream, and asks for more only as it does.
	captured bool
	// origin is the line that wrote the first of what is held.
	origin engine.Origin
}

var (
	outputStreams = [...]engine.Stream{engine.Stdout, engine.Stderr}
	outputNames   = [...]string{"stdout", "stderr"}
)

// askForOutput is the parent's first request, which it makes in a tick.
func (w *worker) askForOutput() {
	var printed []int
	for index, s := range w.output.streams {
		if !s.captured {
			printed = append(printed, index)
		}
	}
	w.output.requests++
	w.parent.nextTick("ask for "+w.name+"'s output", func() { w.request(printed...) })
}

func (w *worker) capture(index int) { w.output.streams[index].captured = true }

// readOutput is the request of a captured stream.
func (w *worker) readOutput(index int) {
	w.output.requests++
	w.request(index)
}

func (w *worker) request(streams ...int) {
	if w.orders.peer == nil {
		return
	}
	w.parent.send(w.orders, message{action: func() {
		w.output.requests--
		for _, stream := range streams {
			w.resume(stream)
		}
	}})
}

func (w *worker) write(stream engine.Stream, text string) {
	index := 0
	if stream == engine.Stderr {
		index = 1
	}
	s := &w.output.streams[index]
	if len(s.held) == 0 {
		s.origin = w.thread.Here()
	}
	if s.held = append(s.held, text); !s.waiting {
		w.resume(index)
	}
}

// resume sends what a stream holds.
func (w *worker) resume(index int) {
	t, o, s := w.thread, &w.output, &w.output.streams[index]
	chunks, text := s.held, strings.Join(s.held, "")
	s.held, s.waiting = nil, text != "" && !t.exiting
	if text != "" && s.captured {
		w.passOn(index, chunks)
	} else if text != "" {
		o.requests++
		task := w.parent.Queue("message", "print "+w.name+"'s output", s.origin, 0)
		t.send(w.reports, message{task: task, action: func() {
			w.parent.hear(w, callback{task, func() {
				w.parent.Hooks.Print(outputStreams[index], text)
				w.request(index)
			}})
		}})
	}
	// The loop need not look out for a request that can change nothing, as it would if none is to come.
	w.orders.receiving = o.requests > 0 || o.streams[0].captured || o.streams[1].captured
	w.orders.referenced = o.streams[0].waiting || o.streams[1].waiting
}

func (w *worker) passOn(index int, chunks []string) {
	label, origin := w.name+"'s output", w.output.streams[index].origin
	task := w.parent.Queue("message", label, origin, 0)
	w.thread.send(w.reports, message{task: task, action: func() {
		step := w.parent.SubTask(task, label, origin.In(w.reports.context))
		w.parent.hear(w, callback{step, func() { w.tell(outputNames[index], w.parent.Runtime().ToValue(chunks)) }})
	}})
}

// flush comes as the worker exits.
func (w *worker) flush() {
	for index := range outputStreams {
		w.resume(index)
	}
}
