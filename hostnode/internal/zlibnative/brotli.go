package zlibnative

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/andybalholm/brotli"
)

// brotliDecompressor uses a port of the real decoder, which gives its output as early as that does.
type brotliDecompressor struct {
	input  bytes.Reader
	reader *brotli.Reader
}

func newBrotliDecompressor() *brotliDecompressor {
	d := &brotliDecompressor{}
	d.reader = brotli.NewReader(&d.input)
	return d
}

func (*brotliDecompressor) renewed() codec { return newBrotliDecompressor() }

func (d *brotliDecompressor) process(in, out []byte, mode flush) (p progress) {
	d.input.Reset(in)
	var err error
	// Once out is full, one more read tells whether the input has run out.
	for wasFull := false; err == nil && !wasFull; {
		var count int
		wasFull = p.Written == len(out)
		count, err = d.reader.Read(out[p.Written:])
		p.Written += count
	}
	p.Read, p.WorkMs = len(in)-d.input.Len(), unbrotliMs*float64(p.Written)
	// The library's errors for faulty data are the real decoder's numbers, of a type that it does not export.
	switch number := reflect.ValueOf(err); {
	case err == nil, errors.Is(err, io.EOF):
	case errors.Is(err, io.ErrUnexpectedEOF):
		if mode == finish {
			p.Fault = new(unexpectedEnd)
		}
	case number.CanInt():
		code := "ERR__ERROR_FORMAT_" + strings.TrimPrefix(err.Error(), "brotli: ")
		p.Fault = &fault{Errno: int(number.Int()), Code: code, Message: "Decompression failed", IsInBody: true}
	default:
		p.Unmodelled = "data behind the end of a brotli stream"
	}
	return p
}
