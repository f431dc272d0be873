package playground

import (
	"encoding/json"
	"strings"
	"testing"

	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/runner"
)

func practised(t *testing.T, sitting string) (reply practiceReply, err error) {
	t.Helper()
	whole, err := practise(t.Context(), oracle.Oracle{Runner: runner.InProcess{}}, Request{Practice: json.RawMessage(sitting)})
	if err == nil {
		err = json.Unmarshal(whole.JSON, &reply)
	}
	return reply, err
}

func TestPracticeGradesOnlyAnAttempt(t *testing.T) {
	for answer, holds := range map[string]func(practiceReply) bool{
		`null`:   func(r practiceReply) bool { return r.Graded == nil && r.Slip == "" && r.Summary.Score == "" },
		`"help"`: func(r practiceReply) bool { return r.Graded == nil && strings.Contains(r.Slip, "A to E") },
		`"baecd"`: func(r practiceReply) bool {
			return r.Graded.Result.Missed == "" && r.Summary.Score == "You got 1 of 1 right."
		},
		`"baced"`: func(r practiceReply) bool { return r.Graded.Trap != "" && r.Summary.Open[0].Name == "await-pauses" },
		`""`:      func(r practiceReply) bool { return r.Graded.GaveUp && r.Graded.Result.Missed == "await-pauses" },
	} {
		if reply, err := practised(t, `{"seed": 12, "answer": `+answer+`}`); err != nil || !holds(reply) {
			t.Errorf("the answer %s gives %+v, %v", answer, reply, err)
		}
	}
}

func TestADamagedSittingIsAProblem(t *testing.T) {
	for _, sitting := range []string{
		`{"seed": -1}`, `{"results": 3}`, `{"results": [null]}`, `{"results": [{"asked": "executor", "missed": "gone"}]}`,
		`{"topics": ["gone"]}`, `{"level": "gone"}`, `{"host": "gone"}`,
	} {
		if _, err := practised(t, sitting); err == nil {
			t.Errorf("%s is accepted", sitting)
		}
	}
}
