package hostbrowser

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"evloop/engine"
)

const byteOrderMark = "\ufeff"

// DecodePage turns the bytes of a page into a source without a path.
func DecodePage(data []byte) (engine.Source, error) {
	found, name := PageEncoding(data)
	text, err := found.NewDecoder().Bytes(data)
	return engine.Source{Text: strings.TrimPrefix(string(text), byteOrderMark), Charset: name}, err
}

// PageEncoding goes by a page's byte order mark, else by the charset that it declares, and else is UTF-8.
func PageEncoding(data []byte) (found encoding.Encoding, name string) {
	found, name, hasMark := charset.DetermineEncoding(data, "")
	if !hasMark {
		// Left alone, the library takes a page that starts in ASCII and declares nothing for windows-1252.
		found, name, _ = charset.DetermineEncoding([]byte("é"+strings.ToValidUTF8(string(data), "")), "")
	}
	return found, name
}

// pageCharset reads the text of a page that had no file of its own, such as a fence of Markdown.
func (l *loop) pageCharset() string {
	name := l.page.source.Charset
	if name == "" {
		_, name = PageEncoding([]byte(l.page.source.Text))
	}
	return name
}

// decodeClassicScript is https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-classic-script
func (l *loop) decodeClassicScript(element *html.Node, file pageFile) string {
	if file.body == "" || file.address.Opaque != "" || l.isEntry(file.address) {
		return file.Text
	}
	found, _ := charset.Lookup(attributeOf(element, "charset"))
	if found == nil {
		found, _ = charset.Lookup(l.pageCharset())
	}
	text, _, err := transform.String(unicode.BOMOverride(found.NewDecoder()), file.body)
	must(err)
	return text
}

// characterSet is the name of the page's encoding as the Encoding standard writes it.
func (l *loop) characterSet() string {
	name := l.pageCharset()
	if strings.HasPrefix(name, "windows-") {
		return name
	}
	if !strings.HasPrefix(name, "utf-") && !strings.HasPrefix(name, "iso-") {
		l.Refuse("document.characterSet of a page in " + name)
	}
	return strings.ToUpper(name)
}
