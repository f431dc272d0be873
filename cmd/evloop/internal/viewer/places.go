package viewer

import (
	"fmt"
	"slices"

	"evloop/engine"
)

// places numbers the files that a run mentions. Their texts are looked up at the end, since a worker's script is
// queued before it is read.
type places struct {
	mentions     []mention
	mentionIndex map[mention]int
	listings     []engine.Listing
}

// mention is a file's name, and the two agents whose file of that name may be meant, the likelier first.
type mention struct{ file, agent, otherAgent string }

func newPlaces() places { return places{mentionIndex: map[mention]int{}} }

func (p *places) list(l engine.Listing) { p.listings = append(p.listings, l) }

func (p *places) place(at engine.Place, agent, otherAgent string) place {
	m := mention{at.File, agent, otherAgent}
	index, known := p.mentionIndex[m]
	if !known {
		index, p.mentions = len(p.mentions), append(p.mentions, m)
		p.mentionIndex[m] = index
	}
	return place{index, at.Line}
}

// resolve adds the run's files to a page's, and returns the index there of each mention, or -1.
func (p *places) resolve(page *Page) []int {
	onPage, byAgent, byName := map[listing]int{}, map[mention]int{}, map[string]int{}
	for index, known := range page.Listings {
		onPage[known] = index
	}
	for _, l := range p.listings {
		file := listing{l.File, l.Text}
		index, known := onPage[file]
		if !known {
			index, page.Listings = len(page.Listings), append(page.Listings, file)
			onPage[file] = index
		}
		byAgent[mention{file: l.File, agent: l.Agent}], byName[l.File] = index, index
	}
	indexes := slices.Repeat([]int{-1}, len(p.mentions))
	for i, m := range p.mentions {
		if index, ok := byAgent[mention{file: m.file, agent: m.agent}]; ok {
			indexes[i] = index
		} else if index, ok := byAgent[mention{file: m.file, agent: m.otherAgent}]; ok {
			indexes[i] = index
		} else if index, ok := byName[m.file]; ok {
			indexes[i] = index
		}
	}
	return indexes
}

// internStack keeps one copy of the stacks that a loop repeats.
func (t *tracer) internStack(from *engine.Stack) int {
	if len(from.Frames) == 0 {
		return 0
	}
	s := stack{Cut: from.Cut}
	for _, f := range from.Frames {
		s.Frames = append(s.Frames, frame{clip(f.Function, longestQuote), t.place(f.Place, from.Agent, from.Agent)})
	}
	key := fmt.Sprint(s)
	index, known := t.stackIndex[key]
	if !known {
		index, t.Stacks = len(t.Stacks), append(t.Stacks, s)
		t.stackIndex[key] = index
		t.textBytes += len(key)
		t.full = t.full || t.textBytes > mostTextBytes
	}
	return index
}
