package page

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/network"
)

// Decode turns the bytes of a page into a source without a path.
func Decode(data []byte) (engine.Source, error) {
	found, name := encodingOf(data)
	text, err := found.NewDecoder().Bytes(data)
	return engine.Source{Text: strings.TrimPrefix(string(text), "\ufeff"), Charset: name}, err
}

// encodingOf goes by a page's byte order mark, else by the charset that it declares, and else is UTF-8.
func encodingOf(data []byte) (found encoding.Encoding, name string) {
	found, name, hasMark := charset.DetermineEncoding(data, "")
	if !hasMark {
		// Left alone, the library takes a page that starts in ASCII and declares nothing for windows-1252.
		found, name, _ = charset.DetermineEncoding([]byte("é"+strings.ToValidUTF8(string(data), "")), "")
	}
	return found, name
}

// charsetOf reads the text of a page that had no file of its own, such as a fence of Markdown.
func charsetOf(page engine.Source) string {
	name := page.Charset
	if name == "" {
		_, name = encodingOf([]byte(page.Text))
	}
	return name
}

// decodeClassicScript is https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-classic-script
func decodeClassicScript(site *network.Site, element *html.Node, file network.File) string {
	if file.Body == "" || file.Address.Opaque != "" || site.IsEntry(file.Address) {
		return file.Text
	}
	found, _ := charset.Lookup(dom.TrimmedAttribute(element, "charset"))
	if found == nil {
		found, _ = charset.Lookup(charsetOf(site.Markup))
	}
	text, _, err := transform.String(unicode.BOMOverride(found.NewDecoder()), file.Body)
	web.Must(err)
	return text
}
