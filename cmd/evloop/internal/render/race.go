package render

import (
	"cmp"

	"evloop/engine"
)

// jsonRival is one of the two callbacks of a race. The last three fields say how it uses what they share.
type jsonRival struct {
	Label   string `json:"label"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	UseFile string `json:"use_file,omitzero"`
	UseLine int    `json:"use_line,omitzero"`
	Writes  bool   `json:"writes,omitzero"`
}

func jsonRace(race *engine.RacingPair) (rivals []jsonRival) {
	for _, r := range []engine.Rival{race.First, race.Second} {
		rivals = append(rivals, jsonRival{r.Label, r.Place.File, r.Place.Line, r.Use.File, r.Use.Line, r.Writes})
	}
	return rivals
}

// Race words the two callbacks that decide an outcome, each on a line. Places in the file entry go by their lines alone.
func Race(race *engine.RacingPair, entry string) (first, second string) {
	word := func(r engine.Rival, what string) string {
		callback := describe(r.Label, r.Place, entry).String()
		if r.Caller.Line > 0 {
			callback += " (called from " + describe("", r.Caller, entry).place + ")"
		}
		if r.Use.Line == 0 {
			return callback
		}
		verb := "reads "
		if r.Writes {
			verb = "changes "
		}
		return callback + ", which " + verb + what + " at " + describe("", r.Use, entry).place
	}
	return word(race.First, harmless(cmp.Or(race.Shared, "a shared value"))), word(race.Second, "it")
}

func (p *printer) writeRace(indent int, o *engine.Outcome) {
	if o.Race != nil {
		first, second := Race(o.Race, p.options.Entry)
		p.writeLabelled(indent, "First: ", dim, first+".")
		p.writeLabelled(indent, "Then:  ", dim, second+".")
	}
}
