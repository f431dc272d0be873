package expect

import (
	"strings"

	"golang.org/x/net/html"
)

// page scans the comments of the markup and of its scripts. Only scripts count as code, so that an answer
// before "</body>" is still at the end.
func (s *scanner) page() {
	tokenizer := html.NewTokenizer(strings.NewReader(s.text))
	inScript := false
	for at := 0; ; {
		kind := tokenizer.Next()
		end := at + len(tokenizer.Raw())
		switch raw := s.text[at:end]; {
		case kind == html.ErrorToken:
			return
		case kind == html.TextToken && inScript:
			s.script(at, end)
		case kind == html.CommentToken && strings.HasPrefix(raw, "<!--") && strings.HasSuffix(raw[len("<!--"):], "-->"):
			s.blockComment(at, at+len("<!--"), end-len("-->"))
		default:
			s.literals = append(s.literals, raw)
		}
		name, _ := tokenizer.TagName()
		inScript, at = kind == html.StartTagToken && string(name) == "script", end
	}
}
