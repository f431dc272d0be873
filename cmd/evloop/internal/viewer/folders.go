package viewer

import (
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"evloop/engine"
)

// folderHider keeps the place of a snippet on its author's disk, and so their name, out of a page that is to be shared.
type folderHider struct {
	// paths is nil if there is nothing to hide.
	paths *regexp.Regexp
}

// newFolderHider hides the entry's folder and those above it. It spares a top folder that the entry
// spells out, since "/app" may be a route.
func newFolderHider(config engine.Config) folderHider {
	var folders []string
	own := path.Dir(config.Entry.Path)
	for folder := own; folder != path.Dir(folder); folder = path.Dir(folder) {
		isTop, isProject := strings.Count(folder, "/") == 1, folder == own || folder == filepath.ToSlash(config.Root)
		if !isTop || isProject && !strings.Contains(config.Entry.Text, folder) {
			inURL := (&url.URL{Path: folder}).EscapedPath()
			folders = append(folders, regexp.QuoteMeta(strings.ToValidUTF8(folder, "\uFFFD")), regexp.QuoteMeta(inURL))
		}
	}
	if folders == nil {
		return folderHider{}
	}
	// A path may follow a colour code, which ends in a letter.
	return folderHider{regexp.MustCompile(`(^|\[[\d;]*m|[^\w.-])(?:` + strings.Join(folders, "|") + `)($|[^\w-])`)}
}

func (h folderHider) hide(text string) string {
	if h.paths == nil || !strings.Contains(text, "/") {
		return text
	}
	// One match takes up the character with which the next may begin.
	return h.paths.ReplaceAllString(h.paths.ReplaceAllString(text, "$1…$2"), "$1…$2")
}

// hideInEvent comes before any text is clipped, which could leave a part of a path.
func (h folderHider) hideInEvent(e engine.Event) engine.Event {
	switch {
	case e.Output != nil:
		e.Output = new(*e.Output)
		e.Output.Text = h.hide(e.Output.Text)
	case e.Effect != nil:
		e.Effect = new(*e.Effect)
		e.Effect.Text = h.hide(e.Effect.Text)
	case e.Step != nil:
		e.Step = new(*e.Step)
		e.Step.Label = h.hide(e.Step.Label)
	case e.Queued != nil:
		e.Queued = new(*e.Queued)
		e.Queued.Label = h.hide(e.Queued.Label)
	}
	return e
}

// hideInSentences covers what does not come from events.
func (h folderHider) hideInSentences(page *Page) {
	texts := []*string{&page.Remark}
	if filepath.IsAbs(page.Title) {
		page.Title = filepath.Base(page.Title)
	}
	for i := range page.Runs {
		run := &page.Runs[i]
		texts = append(texts, &run.Verdict.Meaning, &run.Note, &run.Rejection, &run.Ending.Rest)
		for j := range run.Ending.Notes {
			texts = append(texts, &run.Ending.Notes[j])
		}
		for j := range run.Race {
			texts = append(texts, &run.Race[j])
		}
		for j := range run.Diagnoses {
			texts = append(texts, &run.Diagnoses[j].Text)
		}
		for j := range run.Forks {
			texts = append(texts, &run.Forks[j].Text, &run.Forks[j].Why)
		}
		for j := range run.Steps {
			texts = append(texts, &run.Steps[j].Why)
		}
	}
	for _, text := range texts {
		*text = h.hide(*text)
	}
}
