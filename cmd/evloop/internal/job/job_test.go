package job

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"evloop/cmd/evloop/internal/supervise"
	"evloop/engine"
)

// fill gives every field below v its own value that is not zero.
func fill(t *testing.T, v reflect.Value, next *int64) {
	*next += 100
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), next)
	case reflect.Struct:
		for i := range v.NumField() {
			fill(t, v.Field(i), next)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(t, v.Index(0), next)
		fill(t, v.Index(1), next)
	case reflect.String:
		v.SetString(strings.Repeat("x", int(*next/100)) + "输出\xff")
	case reflect.Int, reflect.Int64:
		v.SetInt(*next)
	case reflect.Bool:
		v.SetBool(true)
	default:
		t.Fatalf("the codec and this test do not know the type %s", v.Type())
	}
}

func TestEventsSurviveThePipe(t *testing.T) {
	var full engine.Event
	fill(t, reflect.ValueOf(&full).Elem(), new(int64))
	for _, event := range []engine.Event{full, {}, {Step: &engine.Step{Time: -1}}, {Output: &engine.Output{}}, {Dropped: 3}} {
		if diff := cmp.Diff(event, decodeEvent(appendEvent(nil, event))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAFailureNamesItsLimitAndFlag(t *testing.T) {
	limits := supervise.Limits{Wall: 2 * time.Minute, MemoryBytes: 1 << 30}
	for _, c := range []struct {
		reason supervise.Reason
		status engine.Status
		cause  string
	}{
		{supervise.OutOfTime, engine.Limit, "120s of real time (--timeout)"},
		{supervise.OutOfMemory, engine.Limit, "1GiB (--max-memory)"},
		{supervise.OutOfStack, engine.Limit, "1GiB (--max-memory)"},
		{supervise.Killed, engine.Limit, "1GiB (--max-memory)"},
		{supervise.Bug, engine.Refused, "Internal error of evloop, not of the snippet: detail."},
	} {
		status, cause := explain(&supervise.Failure{Reason: c.reason, Detail: "detail"}, limits)
		if status != c.status || !strings.Contains(cause, c.cause) {
			t.Errorf("%s: got %s, %q; want %s, %q", c.reason, status, cause, c.status, c.cause)
		}
	}
}

func BenchmarkStepThroughCodec(b *testing.B) {
	event := engine.Event{Step: &engine.Step{
		ID: 500_000, Agent: "main", Time: time.Second, Phase: "main", Queue: "microtask",
		Label: "load() resumes after await", Place: engine.Place{File: "quiz.js", Line: 3}, QueuedBy: 499_999,
	}}
	var packet []byte
	for b.Loop() {
		packet = appendEvent(packet[:0], event)
		decodeEvent(packet)
	}
}
