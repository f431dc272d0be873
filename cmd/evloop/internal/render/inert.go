package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// WriteJSON writes a whole value, indented.
func WriteJSON(to io.Writer, whole any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(whole)
	if err == nil {
		_, err = to.Write(InertJSON(text.Bytes()))
	}
	return err
}

// InertJSON escapes the characters that JSON allows in a string and a terminal would act on. The value stays the same.
func InertJSON(encoded []byte) []byte {
	active := func(r rune) bool { return r >= '\x7f' && isDisruptive(r) }
	if !bytes.ContainsFunc(encoded, active) {
		return encoded
	}
	var inert []byte
	for _, r := range string(encoded) {
		if active(r) {
			inert = fmt.Appendf(inert, `\u%04x`, r)
		} else {
			inert = append(inert, string(r)...)
		}
	}
	return inert
}

// forTerminal keeps a write's line ends, tabs and colours, and shows any other control character as an escape.
func forTerminal(text string) (shown string, coloured bool) {
	var out strings.Builder
	for text != "" {
		kept := colourCodeLength(text)
		coloured = coloured || kept > 0
		if strings.HasPrefix(text, "\r\n") || text[0] == '\n' || text[0] == '\t' {
			kept = 1
		}
		if kept > 0 {
			out.WriteString(text[:kept])
			text = text[kept:]
			continue
		}
		end := len(text)
		if next := strings.IndexAny(text[1:], "\x1b\r\n\t"); next >= 0 {
			end = 1 + next
		}
		out.WriteString(harmless(text[:end]))
		text = text[end:]
	}
	return out.String(), coloured
}
