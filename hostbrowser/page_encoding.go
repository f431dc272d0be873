package hostbrowser

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// DecodePage turns the bytes of a page into its source: by its byte order mark, else by the charset that it declares,
// else as UTF-8. The mark stays, since it also decides how the page's scripts are read.
func DecodePage(data []byte) (string, error) {
	found, _ := encodingOf(string(data))
	return found.NewDecoder().String(string(data))
}

// encodingOf gives the same for a page's bytes and for its source.
func encodingOf(page string) (found encoding.Encoding, name string) {
	found, name, hasMark := charset.DetermineEncoding([]byte(page), "")
	if !hasMark {
		// Left alone, the library takes a page that starts in ASCII and declares nothing for windows-1252.
		found, name, _ = charset.DetermineEncoding([]byte("é"+strings.ToValidUTF8(page, "")), "")
	}
	return found, name
}

// decodeClassicScript is https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-classic-script
func (l *loop) decodeClassicScript(element *html.Node, file pageFile) string {
	if file.body == "" || file.address.Opaque != "" || l.isEntry(file.address) {
		return file.Text
	}
	found, _ := charset.Lookup(attributeOf(element, "charset"))
	if found == nil {
		found, _ = encodingOf(l.page.source.Text)
	}
	text, _, err := transform.String(unicode.BOMOverride(found.NewDecoder()), file.body)
	must(err)
	return text
}

// characterSet is the name of the page's encoding as the Encoding standard writes it.
func (l *loop) characterSet() string {
	_, name := encodingOf(l.page.source.Text)
	if strings.HasPrefix(name, "windows-") {
		return name
	}
	if !strings.HasPrefix(name, "utf-") && !strings.HasPrefix(name, "iso-") {
		l.Refuse("document.characterSet of a page in " + name)
	}
	return strings.ToUpper(name)
}
