package search

import (
	"reflect"
	"testing"

	"evloop/engine/internal/timeline"
)

// FuzzToken holds that whatever parses as a token is a plan that a run can follow, and is written back to the same effect.
func FuzzToken(f *testing.F) {
	f.Add(scheduleToken{}.String())
	f.Add(scheduleToken{tokenHeader{Flags: 1}, timeline.Plan{{Choice: 0, Value: 1}, {Choice: 300, Value: 25e6}}}.String())
	f.Add("2AAAAAAAAAAAAAAAA")
	f.Fuzz(func(t *testing.T, text string) {
		token, err := parseToken(text)
		if err != nil {
			return
		}
		last := -1
		for _, deviation := range token.plan {
			if deviation.Choice <= last || deviation.Value < 0 {
				t.Fatalf("the plan %v is out of order or range", token.plan)
			}
			last = deviation.Choice
		}
		if again, err := parseToken(token.String()); err != nil || !reflect.DeepEqual(again, token) {
			t.Errorf("%+v reads back as %+v, %v", token, again, err)
		}
	})
}
