// Package encoding converts between bytes and text for Buffer, StringDecoder and TextDecoder.
package encoding

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/unicode"

	"evloop/engine/internal/js"
)

// Exports returns the module engine/encoding. Its functions take Uint8Arrays, and encodings by their canonical names.
func Exports(rt *goja.Runtime, charge func(bytes int)) goja.Value {
	exports := rt.NewObject()
	set := func(name string, function any) { js.Must(exports.Set(name, function)) }
	set("encode", func(text goja.Value, name string) goja.ArrayBuffer {
		data := codecs[name].encode(text.ToString().(goja.String))
		charge(len(data))
		return rt.NewArrayBuffer(data)
	})
	set("decode", func(data []byte, name string) goja.Value {
		charge(len(data))
		return codecs[name].decode(data)
	})
	set("compare", bytes.Compare)
	set("indexOf", bytes.Index)
	set("lastIndexOf", bytes.LastIndex)
	set("isUtf8", utf8.Valid)
	return exports
}

// A codec works on UTF-16 code units, since Node's utf16le and latin1 let lone surrogates through.
type codec struct {
	encode func(goja.String) []byte
	decode func([]byte) goja.String
}

var codecs = map[string]codec{
	"utf8":      {encodeUTF8, decodeUTF8},
	"utf16le":   {encodeUTF16, decodeUTF16},
	"latin1":    {lowBytes, widen(0xff)},
	"ascii":     {lowBytes, widen(0x7f)},
	"hex":       {parseHex, spell(hex.EncodeToString)},
	"base64":    {parseBase64, spell(base64.StdEncoding.EncodeToString)},
	"base64url": {parseBase64, spell(base64.RawURLEncoding.EncodeToString)},
}

func jsString(text string) goja.String {
	return goja.StringFromUTF16(utf16.Encode([]rune(text)))
}

func encodeUTF8(text goja.String) []byte {
	return []byte(text.String())
}

func decodeUTF8(data []byte) goja.String {
	text, _ := unicode.UTF8.NewDecoder().Bytes(data) // It cannot fail: bad sequences become U+FFFD.
	return jsString(string(text))
}

func encodeUTF16(text goja.String) []byte {
	data := make([]byte, 0, 2*text.Length())
	for i := range text.Length() {
		data = binary.LittleEndian.AppendUint16(data, text.CharAt(i))
	}
	return data
}

func decodeUTF16(data []byte) goja.String {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return goja.StringFromUTF16(units)
}

func lowBytes(text goja.String) []byte {
	data := make([]byte, text.Length())
	for i := range data {
		data[i] = byte(text.CharAt(i))
	}
	return data
}

func widen(mask byte) func([]byte) goja.String {
	return func(data []byte) goja.String {
		units := make([]uint16, len(data))
		for i, b := range data {
			units[i] = uint16(b & mask)
		}
		return goja.StringFromUTF16(units)
	}
}

func spell(format func([]byte) string) func([]byte) goja.String {
	return func(data []byte) goja.String { return jsString(format(data)) }
}

func parseHex(text goja.String) []byte {
	data, _ := hex.AppendDecode([]byte{}, lowBytes(text)) // Node keeps what precedes the first bad pair.
	return data
}

// parseBase64 is as lenient as Node: it takes both alphabets, skips other characters and stops at padding.
func parseBase64(text goja.String) []byte {
	unpadded, _, _ := strings.Cut(string(lowBytes(text)), "=")
	digits := strings.Map(standardBase64Digit, unpadded)
	data, _ := base64.RawStdEncoding.DecodeString(digits) // A lone last digit holds no whole byte.
	return data
}

func standardBase64Digit(r rune) rune {
	switch {
	case r == '-':
		return '+'
	case r == '_':
		return '/'
	case r == '+', r == '/', '0' <= r && r <= '9', 'A' <= r && r <= 'Z', 'a' <= r && r <= 'z':
		return r
	}
	return -1
}
