package supervise

import (
	"bufio"
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"evloop/cmd/evloop/internal/runner"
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
			if !v.Field(i).CanSet() {
				t.Fatalf("the codec would lose an unexported field of %s", v.Type())
			}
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
	case reflect.Float64:
		v.SetFloat(float64(*next) + 0.5)
	case reflect.Uint8, reflect.Uint32, reflect.Uint64:
		v.SetUint(uint64(*next | 1))
	case reflect.Func, reflect.Interface: // These belong to one process.
	case reflect.Bool:
		v.SetBool(true)
	default:
		t.Fatalf("the codec and this test do not know the type %s", v.Type())
	}
}

func pipe() (*encoder, *decoder) {
	var buffer bytes.Buffer
	return &encoder{Writer: bufio.NewWriter(&buffer)}, &decoder{Reader: bufio.NewReader(&buffer)}
}

func checkSurvival[T any](t *testing.T, values ...T) {
	var full T
	fill(t, reflect.ValueOf(&full).Elem(), new(int64))
	out, in := pipe()
	for _, sent := range append(values, full) {
		var received T
		out.encode(&sent)
		if err := errors.Join(out.Flush(), in.decode(&received)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(sent, received); diff != "" {
			t.Error(diff)
		}
	}
}

func TestEveryFieldSurvivesThePipe(t *testing.T) {
	checkSurvival(t, order{})
	replies := []reply{{}, {End: &ending{}}}
	for _, event := range []engine.Event{{}, {Step: &engine.Step{Time: -1}}, {Output: &engine.Output{}}, {Dropped: 3}} {
		replies = append(replies, reply{Message: runner.Message{Event: &event}})
	}
	checkSurvival(t, replies...)
}

func BenchmarkStepThroughCodec(b *testing.B) {
	event := engine.Event{Step: &engine.Step{
		ID: 500_000, Agent: "main", Time: time.Second, Phase: "main", Queue: "microtask",
		Label: "load() resumes after await", Place: engine.Place{File: "quiz.js", Line: 3}, QueuedBy: 499_999,
	}}
	out, in := pipe()
	for b.Loop() {
		out.encode(&reply{Message: runner.Message{Event: &event}})
		if err := errors.Join(out.Flush(), in.decode(&reply{})); err != nil {
			b.Fatal(err)
		}
	}
}
