package document

import (
	"errors"
	"slices"
	"strings"

	"evloop/cmd/evloop/internal/expect"
	"evloop/engine"
)

// Correction is what a claim should say.
type Correction struct {
	Snippet  *Snippet
	Claim    Claim
	Outcomes []engine.Outcome
	Rules    expect.Rules
}

// AddBlankAnswer gives a script or a page that has no answer an empty one at its end, for Update to fill.
func (d *Document) AddBlankAnswer() (*Document, error) {
	blank := "// Output:"
	if d.Snippets[0].IsPage() {
		blank = "<!-- Output:\n-->"
	}
	if blank = "\n" + blank + "\n"; !strings.HasSuffix(d.Plain, "\n") {
		blank = "\n" + strings.TrimSuffix(blank, "\n")
	}
	end := expect.Span{Start: len(d.Plain), End: len(d.Plain)}
	text, err := d.edited([]expect.Edit{{Span: end, Text: blank}})
	if err != nil {
		return nil, err
	}
	draft := &Document{Text: text, saved: d.Text}
	draft.parse()
	return draft, nil
}

// Unsaved reports whether the document has a blank answer that its file lacks.
func (d *Document) Unsaved() bool { return d.saved != nil }

var errAwkward = errors.New("it cannot be written in this form; put a // Output: comment at the end of the snippet in its place")

// Update writes the corrections of one document, and returns an error or nil for each.
func (d *Document) Update(corrections []Correction) []error {
	errs := make([]error, len(corrections))
	revised, err := d.revise(corrections)
	if err != nil {
		// Those that work on their own are still made.
		var sound []Correction
		for i, c := range corrections {
			if _, errs[i] = d.revise(corrections[i : i+1]); errs[i] == nil {
				sound = append(sound, c)
			}
		}
		revised, err = d.revise(sound)
	}
	if onDisk := d.onDisk(); err == nil && revised.Plain != onDisk.Plain {
		err = onDisk.replace(revised.Text)
	}
	if err == nil && d.Out != nil && revised.Out.Plain != d.Out.Plain {
		err = d.Out.replace(revised.Out)
	}
	for i := range errs {
		if errs[i] == nil {
			errs[i] = err
		}
	}
	return errs
}

func (d *Document) onDisk() *Text {
	if d.saved != nil {
		return d.saved
	}
	return d.Text
}

// revise makes corrections in memory, and reads the result back: its code must be the same, and its answers right.
func (d *Document) revise(corrections []Correction) (revised *Document, err error) {
	if len(corrections) == 0 {
		return &Document{Text: d.onDisk(), Out: d.Out}, nil
	}
	edits := map[*Text][]expect.Edit{}
	for _, c := range corrections {
		own, ok := c.Claim.Rewrite(c.Outcomes, c.Rules)
		if !ok {
			return nil, errAwkward
		}
		edits[c.Claim.In] = append(edits[c.Claim.In], own...)
	}
	revised = &Document{Text: d.Text, Out: d.Out}
	for _, text := range []**Text{&revised.Text, &revised.Out} {
		if own := edits[*text]; own != nil {
			if *text, err = (*text).edited(own); err != nil {
				return nil, err
			}
		}
	}
	revised.parse()
	sameCode := func(a, b *Snippet) bool { return a.code == b.code && len(a.Claims) == len(b.Claims) }
	highlights := func(t *Text) []string { return highlight().FindAllString(t.Plain, -1) }
	if !slices.EqualFunc(d.Snippets, revised.Snippets, sameCode) || !slices.Equal(highlights(d.Text), highlights(revised.Text)) {
		return nil, errAwkward
	}
	for _, c := range corrections {
		claim := revised.Snippets[slices.Index(d.Snippets, c.Snippet)].Claims[slices.Index(c.Snippet.Claims, c.Claim)]
		if slices.ContainsFunc(c.Outcomes, func(o engine.Outcome) bool { return !claim.Allows(&o, c.Rules) }) {
			return nil, errAwkward
		}
	}
	return revised, nil
}
