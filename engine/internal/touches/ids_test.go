package touches

import (
	"testing"

	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/gojax"
)

func TestAnIDGivesUpTheProofOnlyIfItsNumberCouldShow(t *testing.T) {
	for code, givesUp := range map[string]bool{
		"id && id === same && id !== other && id != null && id != other && id !== 0 && id !== -1": false,
		"({ id }).id === [same][0] && (() => id)() === id":                                        false,

		"typeof id": true, "id + 1": true, "`${id}`": true, "id > 0": true, "id == 1": true, "id === 1": true, "id.x": true,
		"({})[id]": true, "[id].join()": true, "({ ...id })": true, "Number(id)": true, "show([{ id }])": true,
	} {
		runtime, reason := goja.New(), ""
		tracker := New(&footprint.Recorder{}, runtime, func(given string) { reason = given }, func(goja.Value) bool { return false })
		for name, value := range map[string]any{
			"id": tracker.ID("an id", 1), "same": tracker.ID("an id", 1), "other": tracker.ID("an id", 2), "show": tracker.Read,
		} {
			if err := runtime.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
		program := goja.MustCompile("test", code, false)
		gojax.Watch(program, "test", false)
		result, err := runtime.RunProgram(program)
		if givesUp != (reason == "the snippet looks at an id") || !givesUp && (err != nil || !result.ToBoolean()) {
			t.Errorf("%s gives %v, %v and the reason %q", code, result, err, reason)
		}
		if number, isID := tracker.NumberOf(runtime.Get("other")); number != 2 || !isID {
			t.Errorf("the number is %d", number)
		}
	}
}
