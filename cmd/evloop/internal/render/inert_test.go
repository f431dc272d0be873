package render

import (
	"encoding/json"
	"strings"
	"testing"

	"evloop/engine"
)

func TestPlainOutputCannotCommandATerminal(t *testing.T) {
	const text = "\x1b[8mé\tb\r\n\x1b[2J\x1b]0;t\a\rc\u009b\u202e\n\x1b"
	var terminal, pipe strings.Builder
	p := Plain(Options{Stdout: &terminal, StdoutIsTerminal: true, Stderr: &pipe})
	for _, stream := range []engine.Stream{engine.Stdout, engine.Stderr} {
		p.Event(engine.Event{Output: &engine.Output{Stream: stream, Text: text}})
	}
	p.End(engine.Result{})
	want := "\x1b[8mé\tb\r\n" + `\x1b[2J\x1b]0;t\x07\rc\x9b\u202e` + "\n" + `\x1b` + "\x1b[0m"
	if err := p.Flush(); err != nil || terminal.String() != want || pipe.String() != text {
		t.Errorf("the terminal got %q and the pipe %q, %v", &terminal, &pipe, err)
	}
}

func TestInertJSONKeepsTheValue(t *testing.T) {
	const text = "é\x7f\u009b\u202e😀"
	inert := InertJSON([]byte(`"` + text + `"`))
	var back string
	if err := json.Unmarshal(inert, &back); err != nil || back != text || string(inert) != `"é\u007f\u009b\u202e😀"` {
		t.Errorf("%s reads as %q, %v", inert, back, err)
	}
}
