package markup

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// marker is an attribute that carries a tag's index through the parser, which keeps no positions.
const marker = "evloop-tag-index"

// node is a parsed node in a list that is in tree order.
type node struct {
	*html.Node
	// parent is an index in the list, or -1.
	parent int
	// tag is nil for all but the elements that have a start tag.
	tag *tag
}

// tag holds offsets: of a start tag, of what follows it and, for a script that is closed, of what follows its end tag.
type tag struct{ start, content, end int }

func (n node) isScript() bool {
	return n.Type == html.ElementNode && n.DataAtom == atom.Script && n.Namespace != "math"
}

func (n node) isBlank() bool { return n.Type == html.TextNode && strings.TrimSpace(n.Data) == "" }

// parse lists a document's nodes. If more text is to come, it leaves out the body that only the end implies.
func parse(text string, isPartial bool) ([]node, error) {
	marked, tags := mark(text)
	root, err := html.Parse(strings.NewReader(marked))
	if err != nil {
		return nil, errors.New("markup that is nested so deeply")
	}
	var nodes []node
	var list func(*html.Node, int)
	list = func(parent *html.Node, index int) {
		for child := range parent.ChildNodes() {
			n := node{child, index, takeMark(child, tags)}
			if nodes = append(nodes, n); !n.isScript() || n.tag == nil || n.tag.end == 0 {
				list(child, len(nodes)-1)
			}
		}
	}
	list(root, -1)
	if last := nodes[len(nodes)-1]; isPartial && last.DataAtom == atom.Body && last.tag == nil {
		nodes = nodes[:len(nodes)-1]
	}
	return nodes, nil
}

func mark(text string) (string, []tag) {
	var marked strings.Builder
	var tags []tag
	tokens, offset, script := html.NewTokenizer(strings.NewReader(text)), 0, -1
	for {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return marked.String() + text[offset:], tags
		}
		raw := text[offset : offset+len(tokens.Raw())]
		start := offset
		offset += len(raw)
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			nameEnd := strings.IndexAny(raw, " \t\r\n\f/>")
			if strings.EqualFold(raw[1:nameEnd], "script") {
				script = len(tags)
			}
			raw = raw[:nameEnd] + " " + marker + `="` + strconv.Itoa(len(tags)) + `"` + raw[nameEnd:]
			tags = append(tags, tag{start: start, content: offset})
		} else if kind == html.EndTagToken && script >= 0 {
			tags[script].end, script = offset, -1
		}
		marked.WriteString(raw)
	}
}

func takeMark(n *html.Node, tags []tag) *tag {
	i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == marker })
	if i < 0 {
		return nil
	}
	index, err := strconv.Atoi(n.Attr[i].Val)
	n.Attr = slices.Delete(slices.Clone(n.Attr), i, i+1)
	if err != nil || index < 0 || index >= len(tags) {
		return nil
	}
	return &tags[index]
}
