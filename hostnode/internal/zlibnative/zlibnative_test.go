package zlibnative

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/andybalholm/brotli"
)

func processAll(t *testing.T, c codec, in []byte, mode flush) (all []byte) {
	t.Helper()
	for out := make([]byte, 1000); ; {
		p := c.process(in, out, mode)
		if p.Fault != nil || p.Unmodelled != "" {
			t.Fatal(p.Fault, p.Unmodelled)
		}
		if in, all = in[p.Read:], append(all, out[:p.Written]...); p.Written < len(out) {
			return all
		}
	}
}

func TestEveryWorldHasOtherBytesForTheSameData(t *testing.T) {
	var text []byte
	for i := range 20000 {
		text = fmt.Appendf(text, "line %d\n", i*i)
	}
	readers := map[string]func(io.Reader) (io.Reader, error){
		"gzip":   func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		"brotli": func(r io.Reader) (io.Reader, error) { return brotli.NewReader(r), nil },
	}
	for format, open := range readers {
		for _, data := range [][]byte{nil, text[:10], text} {
			var lengths []int
			for world := range highWorld + 1 {
				c := newCompressor(compressorOptions{Format: format, Level: 4, WindowBits: 15, MemLevel: 8, World: world})
				third := len(data) / 3
				packed := slices.Concat(
					processAll(t, c, data[:third], syncFlush), processAll(t, c, data[third:2*third], noFlush), processAll(t, c, data[2*third:], finish))
				reader, err := open(bytes.NewReader(packed))
				if err != nil {
					t.Fatal(err)
				}
				if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data) {
					t.Errorf("%s of %d bytes in world %d: %d bytes, %v", format, len(data), world, len(got), err)
				}
				if format == "gzip" && !bytes.Equal(processAll(t, newInflater(format, 0), packed, finish), data) {
					t.Errorf("%d bytes in world %d: the inflater gives others", len(data), world)
				}
				if slices.Contains(lengths, len(packed)) || len(packed) > c.total.most {
					t.Errorf("%s of %d bytes in world %d has the length %d, after %v and with at most %d", format, len(data), world, len(packed), lengths, c.total.most)
				}
				lengths = append(lengths, len(packed))
			}
		}
	}
}
