package hostnode

import (
	"slices"
	"strings"
	"testing"

	"evloop/engine"
)

const withZlib = "const z = require('zlib'), done = () => {}, log = console.log;"

// No snippet can print these counts. They were measured in Node 24, by wrapping the method that makes a request.
func TestZlibMakesItsRealRequests(t *testing.T) {
	for code, want := range map[string]int{
		"z.gzip('a', done)":                                                                 2,
		"z.brotliCompress('', done)":                                                        2,
		"z.gunzip(z.gzipSync(Buffer.alloc(16383)), done)":                                   2,
		"z.gunzip(z.gzipSync(Buffer.alloc(16384)), done)":                                   3,
		"z.inflate(z.deflateSync(Buffer.alloc(1e5)), { chunkSize: 1000 }, done)":            102,
		"z.brotliDecompress(z.brotliCompressSync(Buffer.alloc(32768)), done)":               4,
		"z.gunzip('plain', done)":                                                           1,
		"const s = z.createGzip().resume(); s.write('a'); s.flush(); s.write('b'); s.end()": 4,
	} {
		_, labels, _ := runBesideSecret(t, 24, 0, withZlib+code)
		if got := slices.DeleteFunc(labels, func(label string) bool { return !strings.HasSuffix(label, " result") }); len(got) != want {
			t.Errorf("%s: %d requests, want %d", code, len(got), want)
		}
	}
}

func TestZlibRefusesWhatItDoesNotModel(t *testing.T) {
	for code, cause := range map[string]string{
		"z.zstdCompressSync('a')":                              "zlib.zstdCompressSync",
		"z.deflateSync('a', { dictionary: Buffer.from('a') })": "dictionary",
		"z.createGzip().flush(z.constants.Z_BLOCK)":            "a flush of kind 5",
		"z.brotliDecompressSync(Buffer.from([6, 1]))":          "behind the end",
	} {
		output, _, result := runBesideSecret(t, 24, 0, withZlib+"try { "+code+" } catch { log('caught') }")
		if result.Status != engine.Refused || !strings.Contains(result.Cause, cause) || output != "" {
			t.Errorf("%s: %v, %q, printed %q; want a refusal with %q", code, result.Status, result.Cause, output, cause)
		}
	}
}

func TestCompressedBytesAreMadeUp(t *testing.T) {
	const exact, marked, steers = "exact", "marked", "steers"
	const noise = "const noise = (n) => crypto.hkdfSync('sha512', 'a', '', '', n), text = Array.from({ length: 3000 }, (_, i) => i * i).join();"
	host, err := New(CommonJS, 24)
	if err != nil {
		t.Fatal(err)
	}
	for code, want := range map[string]string{
		"z.gzip('a', (_, packed) => z.gunzip(packed, (_, data) => log(data)))": exact,
		"log(z.brotliDecompressSync(z.brotliCompressSync('a')))":               exact,
		"log(z.gzipSync('a')[0] === 0x1f)":                                     exact,
		"z.gzip(text, () => log('end'))":                                       exact,
		"z.createGzip().on('data', () => log('data')).end('a'.repeat(1e5))":    exact,
		"log(z.gzipSync('a').length)":                                          marked,
		"log(z.deflateRawSync('a').subarray(-2))":                              marked,
		"log(z.brotliCompressSync('a').toString('hex'))":                       marked,
		"log(z.gzipSync('a').length < 1000)":                                   steers,
		"z.gzip(noise(16300), () => log('end'))":                               steers,
		"z.createGzip().on('data', () => log('data')).end(text)":               steers,
	} {
		entry := engine.Source{Path: "/main.js", Text: "const crypto = require('crypto');" + withZlib + noise + code}
		explorer, err := engine.NewExplorer(host, engine.Config{Entry: entry}, nil)
		if err != nil {
			t.Fatal(err)
		}
		found, got := explorer.Explore(engine.DefaultBounds()), exact
		switch {
		case !found.Complete && strings.Contains(found.Reason, "compressed data"):
			got = steers
		case !found.Complete || len(found.Outcomes) != 1:
			got = "open: " + found.Reason
		case len(found.Outcomes[0].Approximate) > 0:
			got = marked
		}
		if got != want {
			t.Errorf("%s is %s, want %s", code, got, want)
		}
	}
}
