package render

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
)

func TestJSONSplitsChunksIntoLines(t *testing.T) {
	r := begin(JSON, Options{})
	r.step("f")
	r.write(engine.Stdout, "one\n\ntw")
	r.write(engine.Stderr, "oops\n")
	r.step("g")
	r.report("a warning\n")
	r.step("h")
	r.write(engine.Stdout, "o\xe4\xb8")
	r.write(engine.Stdout, "\xad\r\nlast")

	type lines struct{ Output []string }
	type run struct {
		Stdout, Stderr, Output []string
		Steps                  []lines
	}
	var got run
	if err := json.Unmarshal([]byte(r.end(t, engine.Finished)), &got); err != nil {
		t.Fatal(err)
	}
	want := run{
		Stdout: []string{"one", "", "two中\r", "last"},
		Stderr: []string{"oops", "a warning"},
		Output: []string{"one", "", "oops", "two中\r", "last"},
		Steps:  []lines{{[]string{"one", "", "oops", "tw"}}, {[]string{}}, {[]string{"o中\r", "last"}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestJSONOfAnEmptyRunHasNoNull(t *testing.T) {
	if text := begin(JSON, Options{}).end(t, engine.Finished); !json.Valid([]byte(text)) || strings.Contains(text, "null") {
		t.Error(text)
	}
}

func TestQueuesAgreeWithASortedList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var q queues
	var model []*engine.Waiting
	for id := 1; id < 2000; id++ {
		if len(model) > 1 && random.IntN(3) == 0 {
			at := random.IntN(len(model))
			events := []engine.Event{{Dropped: model[at].ID}, {Step: &engine.Step{Task: model[at].ID}}}
			q.apply(events[id%2], nil)
			model = slices.Delete(model, at, at+1)
		} else {
			waiting := &engine.Waiting{ID: id, Queue: "timer", Due: time.Duration(random.IntN(20))}
			q.apply(engine.Event{Queued: waiting}, &Turn{due: waiting.Due, arrival: id})
			model = append(model, waiting)
			slices.SortStableFunc(model, func(a, b *engine.Waiting) int { return int(a.Due - b.Due) })
		}
		if got := q.snapshot(10)[0]; got.size != len(model) || !slices.Equal(got.front, model[:min(10, len(model))]) {
			t.Fatalf("the queue differs after event %d", id)
		}
	}
}
