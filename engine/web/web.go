// Package web is what hosts share: the web's libraries, such as EventTarget, URL and fetch, and the bookkeeping of
// message ports, broadcasts and rejected promises. When any of that happens is up to each host.
package web

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// globals says which shared library exports each global of that name.
var globals = map[string]string{
	"AbortController": "engine/abort", "AbortSignal": "engine/abort",
	"CustomEvent": "engine/event", "Event": "engine/event", "EventTarget": "engine/event-target",
	"MessageEvent": "engine/message-event", "DOMException": "engine/dom-exception", "structuredClone": "engine/structured-clone",
	"atob": "engine/base64", "btoa": "engine/base64", "TextDecoder": "engine/text-codecs", "TextEncoder": "engine/text-codecs",
	"URL": "engine/url/url", "URLSearchParams": "engine/url/search-params", "Blob": "engine/blob", "File": "engine/blob",
	"fetch": "engine/fetch/fetch", "Headers": "engine/fetch/headers", "FormData": "engine/fetch/form-data",
	"Request": "engine/fetch/request", "Response": "engine/fetch/response",
	"PerformanceEntry": "engine/user-timing", "PerformanceMark": "engine/user-timing", "PerformanceMeasure": "engine/user-timing",
	"ReadableStream": "engine/streams/readable", "ReadableStreamDefaultReader": "engine/streams/readers",
	"ReadableStreamBYOBReader": "engine/streams/readers", "ReadableStreamDefaultController": "engine/streams/controllers",
	"ReadableByteStreamController": "engine/streams/controllers", "ReadableStreamBYOBRequest": "engine/streams/controllers",
	"WritableStream": "engine/streams/writable", "WritableStreamDefaultWriter": "engine/streams/writable",
	"WritableStreamDefaultController": "engine/streams/writable", "TransformStream": "engine/streams/transform",
	"TransformStreamDefaultController": "engine/streams/transform", "CountQueuingStrategy": "engine/streams/strategies",
	"ByteLengthQueuingStrategy": "engine/streams/strategies", "TextDecoderStream": "engine/streams/text", "TextEncoderStream": "engine/streams/text",
}

// Globals says which of a host's own libraries exports each global of that name.
type Globals map[string]string

// LibraryOf returns the host's own library for a global, or else the shared one.
func (own Globals) LibraryOf(name string) (library string, ok bool) {
	if library, ok = own[name]; !ok {
		library, ok = globals[name]
	}
	return library, ok
}

// LatencyOf reads the latency of an answer to a request. That of a stub is opaque to libraries, and any other is 0.
func LatencyOf(value goja.Value) engine.Latency {
	latency, _ := value.Export().(engine.Latency)
	return latency
}
