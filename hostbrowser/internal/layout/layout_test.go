package layout

import (
	"fmt"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"evloop/hostbrowser/internal/dom"
)

func open(t *testing.T, markup string) (page *Page, target *html.Node) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	tree := dom.New()
	tree.Root = root
	for _, link := range cascadia.QueryAll(root, cascadia.MustCompile("link")) {
		tree.Details(link).SheetIsUnknown = true
	}
	return New(tree), cascadia.Query(root, cascadia.MustCompile("#it"))
}

func TestVisibleText(t *testing.T) {
	page, _ := open(t, `<title>no</title><style>.off { display: none } #on { display: block }</style>
		<p>one <b>line</b></p><p hidden>no<p class=off>no<p class=off id=on>two</p>
		<div style="visibility: hidden">no <i style="visibility: visible">three</i></div><script>no</script>`)
	if got := strings.Join(page.VisibleText(), "|"); got != "one line|two|three" {
		t.Error(got)
	}
}

func TestASizeIsKnownOnlyIfStylesStateIt(t *testing.T) {
	for markup, want := range map[string]string{
		`<div id=it style="width: 10px; height: 5px; padding: 1px 2px; border: solid"></div>`: "10 5 20 13",
		`<div id=it style="width: 50%">text</div>`:                                            "NaN NaN NaN NaN",
		`<div style="display: flex"><div id=it style="width: 10px; height: 5px"></div></div>`: "NaN NaN NaN NaN",
		`<div id=it></div>`: "NaN 0 NaN 0",
		`<div hidden><div id=it style="width: 10px"></div></div>`: "0 0 0 0",
	} {
		page, target := open(t, markup)
		if box := page.BoxOf(target); fmt.Sprint(box.Width, box.Height, box.BorderWidth, box.BorderHeight) != want {
			t.Errorf("%s: got %+v, want %s", markup, box, want)
		}
	}
}

func TestOnlyASmallPlainPageFitsTheViewport(t *testing.T) {
	for markup, want := range map[string]bool{
		`<p>text<div style="height: 100px"></div>`: true,
		`<div style="height: 2000px"></div>`:       false,
		`<div style="margin-top: 100vh"></div>`:    false,
		`<div style="position: absolute"></div>`:   false,
		`<link rel=stylesheet href=unknown>`:       false,
	} {
		if page, _ := open(t, markup); page.FitsViewport() != want {
			t.Errorf("%s: want %v", markup, want)
		}
	}
}
