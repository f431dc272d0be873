package render

import (
	"cmp"
	"slices"
	"strings"

	"evloop/engine"
)

// jsonRival is one of the two callbacks of a race. The fields from UseFile on say how it uses what they share.
type jsonRival struct {
	Label     string       `json:"label"`
	File      string       `json:"file"`
	Line      int          `json:"line"`
	Callers   []jsonCaller `json:"callers,omitzero"`
	UseFile   string       `json:"use_file,omitzero"`
	UseLine   int          `json:"use_line,omitzero"`
	Writes    bool         `json:"writes,omitzero"`
	StaleRead *jsonCaller  `json:"stale_read,omitzero"`
}

type jsonCaller struct {
	Function string `json:"function,omitzero"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

func jsonRace(race *engine.RacingPair) (rivals []jsonRival) {
	for _, r := range []engine.Rival{race.First, race.Second} {
		rival := jsonRival{Label: r.Label, File: r.Place.File, Line: r.Place.Line, UseFile: r.Use.File, UseLine: r.Use.Line, Writes: r.Writes}
		for _, caller := range r.Callers {
			rival.Callers = append(rival.Callers, jsonCaller{caller.Function, caller.Place.File, caller.Place.Line})
		}
		rivals = append(rivals, rival)
	}
	if read := race.StaleRead; read.Line > 0 {
		rivals[1].StaleRead = &jsonCaller{File: read.File, Line: read.Line}
	}
	return rivals
}

// Race words the two callbacks that decide an outcome, without a last full stop. Places in the file entry go by their lines alone.
func Race(race *engine.RacingPair, entry string) (first, second string) {
	first = describeRival(race.First, harmless(cmp.Or(race.Shared, "a shared value")), entry)
	second = describeRival(race.Second, "it", entry)
	if race.StaleRead.Line > 0 {
		second += ", having read it at " + describe("", race.StaleRead, entry).place + " before that change"
	}
	if first += describeCallers(race.First.Callers, entry); len(race.Second.Callers) > 1 && slices.Equal(race.First.Callers, race.Second.Callers) {
		return first, second + ". Called from the same lines"
	}
	return first, second + describeCallers(race.Second.Callers, entry)
}

func describeRival(r engine.Rival, shared, entry string) string {
	callback := describe(r.Label, r.Place, entry).String()
	if r.Use.Line == 0 {
		return callback
	}
	verb := "reads "
	if r.Writes {
		verb = "changes "
	}
	return callback + ", which " + verb + shared + " at " + describe("", r.Use, entry).place
}

func describeCallers(callers []engine.Frame, entry string) string {
	if len(callers) == 0 {
		return ""
	}
	var calls []string
	for _, caller := range callers {
		call := describe("", caller.Place, entry).place
		if caller.Function != "" {
			call += " in " + harmless(caller.Function) + "()"
		}
		calls = append(calls, call)
	}
	return ". Called from " + strings.Join(calls, ", ")
}

func (p *printer) writeRace(indent int, o *engine.Outcome) {
	if o.Race != nil {
		first, second := Race(o.Race, p.options.Entry)
		p.writeLabelled(indent, "First: ", dim, first+".")
		p.writeLabelled(indent, "Then:  ", dim, second+".")
	}
}
