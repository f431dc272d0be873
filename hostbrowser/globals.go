package hostbrowser

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/surface"
)

// libraryGlobals says which library exports each global of that name.
var libraryGlobals = withDOMGlobals(map[string]string{
	"CustomEvent": "engine/event", "Event": "engine/event", "EventTarget": "window",
	"AbortController": "engine/abort", "AbortSignal": "engine/abort",
	"DOMException": "engine/dom-exception", "structuredClone": "messaging",

	"Window": "window", "reportError": "internal/error-reports",
	"ErrorEvent": "window/events", "PromiseRejectionEvent": "window/events", "HashChangeEvent": "window/events",
	"performance": "window/performance", "Performance": "window/performance", "PerformanceEntry": "engine/user-timing",
	"PerformanceMark": "engine/user-timing", "PerformanceMeasure": "engine/user-timing",
	"location": "window/location", "Location": "window/location", "origin": "window/location",
	"history": "window/history", "History": "window/history", "PopStateEvent": "window/events",
	"navigator": "window/navigator", "Navigator": "window/navigator", "crypto": "window/crypto", "Crypto": "window/crypto",
	"localStorage": "window/storage", "sessionStorage": "window/storage", "Storage": "window/storage",

	"MessageChannel": "messaging", "MessagePort": "messaging", "MessageEvent": "engine/message-event",
	"BroadcastChannel": "messaging", "postMessage": "messaging", "Worker": "workers/worker",
	"scheduler": "scheduler", "Scheduler": "scheduler",
	"TaskController": "task-signal", "TaskSignal": "task-signal", "TaskPriorityChangeEvent": "task-signal",
	"IdleDeadline": "internal/idle-deadline",

	"ResizeObserver": "observers/resize", "ResizeObserverEntry": "observers/resize", "ResizeObserverSize": "observers/resize",
	"IntersectionObserver": "observers/intersection", "IntersectionObserverEntry": "observers/intersection",

	"URL": "engine/url/url", "URLSearchParams": "engine/url/search-params", "atob": "engine/base64", "btoa": "engine/base64",
	"TextDecoder": "engine/text-codecs", "TextEncoder": "engine/text-codecs", "Blob": "engine/blob", "File": "engine/blob",
	"fetch": "engine/fetch/fetch", "Headers": "engine/fetch/headers", "Request": "engine/fetch/request",
	"Response": "engine/fetch/response", "FormData": "dom/form-data",
	"XMLHttpRequest": "network/xhr", "XMLHttpRequestEventTarget": "network/xhr", "XMLHttpRequestUpload": "network/xhr",
	"FileReader": "network/file-reader", "FileReaderSync": "network/file-reader-sync", "ProgressEvent": "network/progress",
})

// installGlobals runs no library.
func (l *loop) installGlobals() {
	l.installWindow()
	l.adaptConsole()
	own, _ := l.surface().Object("globalThis")
	own.Extend(l.Runtime(), func(member surface.Member) { l.defineGlobal(l.Runtime().GlobalObject(), member) })
	if inherited, ok := l.surface().Object("WorkerGlobalScope"); ok {
		for _, member := range inherited.Members() {
			l.defineGlobal(l.window.prototype, member)
		}
	}
}

// schedulingFunction returns nil for any other global.
func (l *loop) schedulingFunction(name string) goja.Value {
	for _, function := range schedulingFunctions() {
		if function.name == name && (l.worker == nil || !slices.Contains(windowOnlyFunctions, name)) {
			return l.scopeMethod(name, function.length, func(c call) goja.Value { return function.body(l, c) })
		}
	}
	return nil
}
