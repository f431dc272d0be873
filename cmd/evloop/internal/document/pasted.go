package document

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/input"
)

// openingFence matches what no working script has outside a comment. Tildes count only at the start, since a template may hold them.
var openingFence = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?m)^[ \t>]*```+[^`\n]*$|\\A\\s*~~~+[ \t]*\\w*\\s*$")
})

func isPastedMarkdown(text string) bool {
	at := openingFence().FindStringIndex(text)
	if at == nil {
		return false
	}
	before := text[:at[0]]
	return strings.LastIndex(before, "/*") <= strings.LastIndex(before, "*/")
}

// Unfence returns the code of a snippet without a file that was pasted with its Markdown fence. Any other is left alone.
func Unfence(pasted input.Snippet) (input.Snippet, error) {
	if !isPastedMarkdown(pasted.Text) {
		return pasted, nil
	}
	name := strings.TrimSuffix(pasted.Name, path.Ext(pasted.Name))
	text, err := newText(name, pasted.Path, []byte(pasted.Text))
	if err != nil {
		return input.Snippet{}, err
	}
	d := &Document{Text: text}
	if d.parseMarkdown(); len(d.Snippets) > 1 {
		return input.Snippet{}, fmt.Errorf("%s has %d fences of JavaScript; give one at a time", name, len(d.Snippets))
	}
	if len(d.Snippets) == 0 {
		// A fence that is given to be run needs no sign of being JavaScript.
		blocks := blocksOf(d.Text)
		i := slices.IndexFunc(blocks, func(b block) bool { return b.kind == fence && (b.language == "" || extensions[b.language] != "") })
		if i < 0 {
			return input.Snippet{}, fmt.Errorf("%s is Markdown, and has no fence of JavaScript", name)
		}
		s, _ := d.snippetOf(blocks[i], cmp.Or(extensions[blocks[i].language], ".js"))
		d.Snippets = []*Snippet{s}
	}
	code := d.Snippets[0].Snippet
	code.Name = name + path.Ext(code.Path)
	code.Path = path.Join(path.Dir(code.Path), code.Name)
	return code, nil
}
