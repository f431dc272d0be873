package render

import (
	"bufio"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/engine"
)

// plain passes on the snippet's two streams.
type plain struct {
	stdout, stderr *bufio.Writer
}

// Plain writes the snippet's stdout and stderr as the real host would, and nothing else.
func Plain(o Options) Renderer {
	return &plain{stdout: bufio.NewWriterSize(o.Stdout, 64<<10), stderr: bufio.NewWriter(o.Stderr)}
}

func (*plain) Detail() engine.Detail { return engine.OutputOnly }

func (*plain) Start(hosts.Choice) {}

func (p *plain) Event(event engine.Event) {
	if event.Output == nil {
		return
	}
	to, other := p.stdout, p.stderr
	if event.Output.Stream == engine.Stderr {
		to, other = other, to
	}
	// Both streams may lead to one place, where their order shows. A bufio.Writer keeps its error for Flush.
	_ = other.Flush()
	_, _ = to.WriteString(event.Output.Text)
}

func (p *plain) Flush() error {
	if err := p.stdout.Flush(); err != nil {
		return err
	}
	return p.stderr.Flush()
}

func (*plain) End(engine.Result) {}

func (p *plain) Conclude(engine.Verdict) error { return p.Flush() }
