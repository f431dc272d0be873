package engine

import "slices"

// mostNotes keeps a snippet that does one thing in a loop, such as fetching ever new URLs, from burying its answer.
const mostNotes = 20

// Note adds a sentence to Result.Notes, such as what was assumed, unless it is there already.
func (a *agent) Note(sentence string) {
	switch notes := &a.run.result.Notes; {
	case len(*notes) > mostNotes || slices.Contains(*notes, sentence):
	case len(*notes) == mostNotes:
		*notes = append(*notes, "further notes are left out")
	default:
		*notes = append(*notes, sentence)
	}
}

// Assume names something that the run takes for granted and no search varies, as a clause such as
// "every request succeeds". A verdict lists these.
func (a *agent) Assume(clause string) {
	if assumed := &a.run.assumed; len(*assumed) < mostNotes && !slices.Contains(*assumed, clause) {
		*assumed = append(*assumed, clause)
	}
}
