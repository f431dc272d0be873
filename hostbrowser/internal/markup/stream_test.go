package markup

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// build drains a stream into a tree. Each script writes its own text.
func build(s *Stream, root *html.Node) error {
	for {
		item, err := s.Next()
		if item == nil {
			return err
		}
		if item.Parent == nil {
			item.Parent = root
		}
		item.Parent.AppendChild(item.Node)
		if item.Script == nil {
			continue
		}
		s.Enter(item.Script)
		for piece := range strings.SplitSeq(item.Script.Text, "|") {
			s.Write(piece)
			if err := build(s, root); err != nil {
				return err
			}
		}
		s.Leave()
	}
}

func TestWritingGivesTheTreeOfTheJoinedText(t *testing.T) {
	for page, joined := range map[string]string{
		"<p a=1>x<br/>y":                            "<p a=1>x<br/>y",
		"<body><script>a|b</script>c":               "<body><script></script>abc",
		"<body><script><ul>|<l|i>1</script><li>2":   "<body><script></script><ul><li>1<li>2",
		"<script><meta></script><body class=late>x": "<script></script><meta><body class=late>x",
	} {
		got := &html.Node{Type: html.DocumentNode}
		if err := build(NewStream(page), got); err != nil {
			t.Fatal(page, err)
		}
		want, _ := html.Parse(strings.NewReader(joined))
		var gotText, wantText strings.Builder
		if err := errors.Join(html.Render(&gotText, got), html.Render(&wantText, want)); err != nil || gotText.String() != wantText.String() {
			t.Errorf("%s: got %s, want %s (%v)", page, &gotText, &wantText, err)
		}
	}
}

func TestWritingThatMovesEarlierNodesFails(t *testing.T) {
	if err := build(NewStream("<table><script>text</script></table>"), &html.Node{}); !errors.Is(err, ErrRearranged) {
		t.Errorf("got %v", err)
	}
}

func TestScriptsKnowTheirPlace(t *testing.T) {
	scripts := Scripts("<!-- <script>no</script> -->\r\n<p>\r<b><script\nid=a>one</script>\n  <script>two</script><script>open")
	if len(scripts) != 2 {
		t.Fatalf("got %d scripts", len(scripts))
	}
	for i, want := range []Script{{Text: "one", Line: 4, Column: 5}, {Text: "two", Line: 5, Column: 10}} {
		if want.End = scripts[i].Script.End; *scripts[i].Script != want {
			t.Errorf("got %+v, want %+v", *scripts[i].Script, want)
		}
	}
}
