// Package zlibnative compresses and decompresses for Node's zlib library, a buffer at a time as zlib itself does.
package zlibnative

import (
	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
)

// flush says how much of its input a codec must answer for. Each does more than the one before.
type flush int

const (
	noFlush flush = iota
	syncFlush
	fullFlush
	finish
)

// codec is one stream's compressor or decompressor.
type codec interface {
	// process fills out as far as it can. If it fills it, it is called again with the input that it has not read.
	process(in, out []byte, mode flush) progress
	// renewed returns one that starts another stream.
	renewed() codec
}

// progress is the result of one request.
type progress struct {
	Read, Written int
	// WorkMs is the time that the real library takes. Made-up lengths have no part in it.
	WorkMs float64
	Fault  *fault
	// Unmodelled names what the run must be refused for.
	Unmodelled string
	// IsUnsure is set where the real library might take other requests, or give other chunks.
	IsUnsure bool
}

// fault is what is wrong with compressed data.
type fault struct {
	Errno         int
	Code, Message string
	// IsInBody is unset for the faults of a header, and for an early end.
	IsInBody bool
}

var unexpectedEnd = fault{Errno: -5, Code: "Z_BUF_ERROR", Message: "unexpected end of file"}

// What a byte of decompressed output takes.
const inflateMs, unbrotliMs = 2.4e-6, 1.4e-6

// handle is a codec that JavaScript holds.
type handle struct {
	codec
	cell engine.Cell
}

// Exports returns the module native/zlib. A format is "gzip", "zlib", "raw" or "brotli"; a decompressor may also
// take "either" of the first two. All arguments have been checked.
func Exports(a *engine.Agent) web.Native {
	return web.Native{
		"newCompressor": func(settings *goja.Object) *handle {
			a.Touches.Read(settings)
			return &handle{codec: newCompressor(optionsOf(settings))}
		},
		"newDecompressor": func(format string, windowBits int) *handle {
			if format == "brotli" {
				return &handle{codec: newBrotliDecompressor()}
			}
			return &handle{codec: newInflater(format, windowBits)}
		},
		"reset": func(h *handle) {
			a.Footprint.Write(&h.cell)
			h.codec = h.renewed()
		},
		"setLevel": func(h *handle, level, strategy int) {
			if c, ok := h.codec.(*compressor); ok {
				a.Footprint.Write(&h.cell)
				c.setLevel(level, strategy)
			}
		},
		"process": func(h *handle, in goja.Value, from int, out goja.Value, at int, mode flush) *goja.Object {
			a.Footprint.Write(&h.cell)
			a.Touches.Read(in)
			a.Touches.Write(out)
			return h.process(in.Export().([]byte)[from:], out.Export().([]byte)[at:], mode).object(a.Runtime())
		},
		"crc32": func(data goja.Value, initial uint32) uint32 {
			a.Touches.Read(data)
			return crc(initial, data.Export().([]byte))
		},
	}.Accounted(a.Footprint, "newCompressor", "newDecompressor", "reset", "setLevel", "process", "crc32")
}

func optionsOf(settings *goja.Object) compressorOptions {
	number := func(name string) int { return int(settings.Get(name).ToInteger()) }
	return compressorOptions{
		Format: settings.Get("format").String(), Level: number("level"), Strategy: number("strategy"), WindowBits: number("windowBits"),
		MemLevel: number("memLevel"), World: number("world"), ChunkSize: number("chunkSize"), IsCollected: settings.Get("isCollected").ToBoolean(),
	}
}

func (p progress) object(rt *goja.Runtime) *goja.Object {
	object := rt.CreateObject(nil)
	set := func(name string, value any) { web.Must(object.Set(name, value)) }
	set("read", p.Read)
	set("written", p.Written)
	set("workMs", p.WorkMs)
	set("unmodelled", p.Unmodelled)
	set("isUnsure", p.IsUnsure)
	if f := p.Fault; f != nil {
		set("errno", f.Errno)
		set("code", f.Code)
		set("message", f.Message)
		set("isInBody", f.IsInBody)
	}
	return object
}
