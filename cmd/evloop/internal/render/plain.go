package render

import (
	"bufio"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/engine"
)

// plain passes on the snippet's two streams.
type plain struct {
	stdout, stderr plainStream
}

// plainStream gives every byte to a file or a pipe. A terminal gets none that could move its cursor or change its state.
type plainStream struct {
	*bufio.Writer
	terminal, coloured bool
}

// Plain writes the snippet's stdout and stderr as the real host would, and nothing else.
func Plain(o Options) Renderer {
	return &plain{
		stdout: plainStream{Writer: bufio.NewWriterSize(o.Stdout, 64<<10), terminal: o.StdoutIsTerminal},
		stderr: plainStream{Writer: bufio.NewWriter(o.Stderr), terminal: o.StderrIsTerminal},
	}
}

func (*plain) Detail() engine.Detail { return engine.OutputOnly }

func (*plain) Start(hosts.Choice) {}

func (p *plain) Event(event engine.Event) {
	if event.Output == nil {
		return
	}
	to, other := &p.stdout, &p.stderr
	if event.Output.Stream == engine.Stderr {
		to, other = other, to
	}
	text := event.Output.Text
	if to.terminal {
		var coloured bool
		text, coloured = forTerminal(text)
		to.coloured = to.coloured || coloured
	}
	// Both streams may lead to one place, where their order shows. A bufio.Writer keeps its error for Flush.
	_ = other.Flush()
	_, _ = to.WriteString(text)
}

func (p *plain) Flush() error {
	if err := p.stdout.Flush(); err != nil {
		return err
	}
	return p.stderr.Flush()
}

// End resets the colours, which may have been left so as to hide whatever follows.
func (p *plain) End(engine.Result) {
	for _, stream := range []plainStream{p.stdout, p.stderr} {
		if stream.coloured {
			_, _ = stream.WriteString("\x1b[0m")
		}
	}
}

func (p *plain) Conclude(engine.Verdict) error { return p.Flush() }
