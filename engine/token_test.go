package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"evloop/engine"
)

func replay(host engine.Host, config engine.Config, token string) ([]string, error) {
	var printed strings.Builder
	config.Schedule = token
	_, err := engine.Run(host, config, func(event engine.Event) { printed.WriteString(event.Output.Text) })
	return strings.Fields(printed.String()), err
}

func TestATokenFitsOnlyItsOwnRun(t *testing.T) {
	race, host := snippet(timerAgainstImmediate), nodeHost(t, 24)
	token := explore(t, race).Outcomes[1].Schedule
	seeded, stopped := race, race
	seeded.Seed, stopped.Until = 1, time.Second
	for _, c := range []struct {
		host         engine.Host
		config       engine.Config
		token, cause string
	}{
		{host, snippet(timerAgainstImmediate + "//"), token, "another file"},
		{nodeHost(t, 22), race, token, "another host"},
		{host, seeded, token, "--seed"},
		{host, stopped, token, "--until"},
		{host, race, token[:6], "cut short"},
		{host, race, "1!", "not a token"},
		{host, race, "2" + token[1:], "newer evloop"},
	} {
		if printed, err := replay(c.host, c.config, c.token); err == nil || !strings.Contains(err.Error(), c.cause) || len(printed) > 0 {
			t.Errorf("%s gives %q, %v; want an error with %q", c.token, printed, err, c.cause)
		}
	}
}

func TestATokenSurvivesLineEndsAndAPlanThatNoLongerFits(t *testing.T) {
	other := explore(t, snippet(timerAgainstImmediate)).Outcomes[1]
	for token, text := range map[string]string{
		other.Schedule:                   "\uFEFF" + strings.ReplaceAll(timerAgainstImmediate+"\n", "\n", "\r\n"),
		engine.SpoilPlan(other.Schedule): timerAgainstImmediate,
	} {
		if got, err := replay(nodeHost(t, 24), snippet(text), token); err != nil || !slices.Equal(got, other.Output) {
			t.Errorf("%s gives %q, %v; want %q", token, got, err, other.Output)
		}
	}
}

func TestADamagedTokenNeverReplaysAnotherOrder(t *testing.T) {
	race := snippet(timerAgainstImmediate)
	other := explore(t, race).Outcomes[1]
	for i := 1; i < len(other.Schedule); i++ {
		for _, token := range []string{other.Schedule[:i], other.Schedule[:i] + "_" + other.Schedule[i+1:]} {
			if got, err := replay(nodeHost(t, 24), race, token); err == nil && !slices.Equal(got, other.Output) {
				t.Errorf("%s gives %q", token, got)
			}
		}
	}
}
