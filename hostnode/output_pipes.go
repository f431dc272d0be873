package hostnode

import "evloop/engine"

// pipeSize is what a pipe holds on Linux. Beyond it, a write waits for the reader, and is lost if the process exits first.
const pipeSize = 64 << 10

// outputPipes counts the bytes that have gone to stdout and stderr.
type outputPipes struct{ stdout, stderr int }

func (p *outputPipes) add(stream engine.Stream, bytes int) {
	if stream == engine.Stderr {
		p.stderr += bytes
	} else {
		p.stdout += bytes
	}
}

func (p *outputPipes) mayBeFull(stderr bool) bool {
	if stderr {
		return p.stderr > pipeSize
	}
	return p.stdout > pipeSize
}
