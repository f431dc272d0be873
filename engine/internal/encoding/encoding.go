// Package encoding converts between bytes and text for Buffer, StringDecoder and TextDecoder.
package encoding

import (
	"bytes"
	"unicode/utf8"

	"github.com/dop251/goja"
)

// Exports returns the module engine/encoding. Its functions take Uint8Arrays, and encodings by their canonical names.
func Exports(rt *goja.Runtime, charge func(bytes int)) goja.Value {
	return rt.ToValue(map[string]any{
		"encode": func(text goja.Value, name string) goja.ArrayBuffer {
			data := codecs[name].encode(text.ToString().(goja.String))
			charge(len(data))
			return rt.NewArrayBuffer(data)
		},
		"decode": func(data []byte, name string) goja.Value {
			charge(len(data))
			return codecs[name].decode(data)
		},
		"compare":     bytes.Compare,
		"indexOf":     bytes.Index,
		"lastIndexOf": bytes.LastIndex,
		"isUtf8":      utf8.Valid,
	})
}
