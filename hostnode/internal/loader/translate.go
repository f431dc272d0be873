package loader

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine"
)

// wholeObject is the export that stands for module.exports.
const wholeObject = "module.exports"

var (
	dataURL = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)^data:([^/]+/[^;,]+)[^,]*?(;base64)?,([^?#]*)`)
	})
	javaScriptType = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\s*(text|application)/javascript\s*$`)
	})
)

func formatOfData(address string) format {
	switch parts := dataURL().FindStringSubmatch(address); {
	case parts == nil:
	case javaScriptType().MatchString(parts[1]):
		return esModule
	case parts[1] == "application/json":
		return jsonModule
	}
	return unknownFormat
}

func (l *Loader) decodeData(address string) string {
	parts := dataURL().FindStringSubmatch(address)
	// A URL's parser drops line breaks and tabs.
	text, err := url.PathUnescape(strings.NewReplacer("\n", "", "\r", "", "\t", "").Replace(parts[3]))
	if err != nil {
		panic(l.agent.NewError("URIError", "URI malformed"))
	}
	if parts[2] == "" {
		return text
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		l.agent.Refuse("a data: URL with malformed base64")
	}
	return string(data)
}

// checkScheme throws for a URL that nothing can load.
func (l *Loader) checkScheme(where location) {
	if scheme := strings.ToLower(urlScheme().FindString(where.url)); scheme != "file:" && scheme != "data:" && scheme != "node:" {
		panic(l.coded("Error", "ERR_UNSUPPORTED_ESM_URL_SCHEME", fmt.Sprintf(
			"Only URLs with a scheme in: %s are supported by the default ESM loader. Received protocol '%s'", l.profile.schemes, scheme)))
	}
}

// checkFormat throws for a format that is unknown or at odds with the "type" attribute.
func (l *Loader) checkFormat(where location, attribute string) {
	switch {
	case where.format == unknownFormat && where.file != "":
		panic(l.coded("TypeError", "ERR_UNKNOWN_FILE_EXTENSION", fmt.Sprintf(`Unknown file extension "%s" for %s`, path.Ext(where.file), where.file)))
	case where.format == unknownFormat:
		parts := dataURL().FindStringSubmatch(where.url)
		if parts == nil || parts[1] == "application/wasm" {
			l.agent.Refuse("an import of this data: URL")
		}
		panic(l.coded("RangeError", "ERR_UNKNOWN_MODULE_FORMAT", fmt.Sprintf("Unknown module format: %s for URL %s", parts[1], where.url)))
	case attribute != "" && attribute != "json":
		l.agent.Refuse(fmt.Sprintf("the import type %q", attribute))
	case where.format == jsonModule && attribute == "":
		panic(l.coded("TypeError", l.profile.missingTypeCode, fmt.Sprintf(`Module "%s" needs an import attribute of %s`, where.url, l.profile.missingTypeText)))
	case where.format != jsonModule && attribute != "":
		panic(l.coded("TypeError", l.profile.wrongTypeCode, fmt.Sprintf(`Module "%s" is not of type "json"`, where.url)))
	}
}

// readSource gets a job's text, and settles a format that hangs on it.
func (l *Loader) readSource(j *job) {
	switch {
	case j.format == builtinModule, j.format == unknownFormat:
	case j.file == "":
		j.text = l.decodeData(j.url)
	default:
		j.text = l.read(j.file)
		l.host.Loading(len(j.text))
	}
	if j.format != undecided {
		return
	}
	j.format = l.formatBySyntax(engine.Source{Path: j.file, Text: j.text})
	scope, _ := l.scopeOf(j.file)
	if j.format == esModule && l.profile.detectsModuleSyntax && scope != nil && !scope.warned && !strings.Contains(j.file, "/node_modules/") {
		scope.warned = true
		l.host.Warn("Module type of "+j.url+" is not specified and it doesn't parse as CommonJS.\n"+
			"Reparsing as ES module because module syntax was detected. This incurs a performance overhead.\n"+
			`To eliminate this warning, add "type": "module" to `+scope.path()+".", "Warning", "MODULE_TYPELESS_PACKAGE_JSON")
	}
}

// translate makes a job's module from its text.
func (l *Loader) translate(j *job) {
	switch j.format {
	case builtinModule:
		j.module = l.translateBuiltin(j.url)
	case jsonModule:
		j.module = l.translateJSON(j)
	case commonJS:
		j.module = l.translateCommonJS(j)
	default:
		j.module = l.compileModule(j.location, j.text)
	}
}

func (l *Loader) compileModule(where location, text string) *engine.Module {
	// The engine keeps one import.meta for each path, so a query goes into the path. TypeScript goes by extension.
	name := where.url
	if where.file != "" {
		name = where.file
		if suffix := strings.TrimPrefix(where.url, fileURL(where.file)); suffix != "" {
			name += strings.ReplaceAll(suffix, "/", "%2F")
			if isTypeScript(where.file) {
				name += path.Ext(where.file)
			}
		}
	}
	l.compiledAs[name] = where
	module, err := l.agent.Compiler.CompileModule(engine.Source{Path: name, Text: text})
	l.throwIfUncompiled(where.url, err)
	return module
}

// translateBuiltin leaves each accessor unread until its export is used, as it may load a library or refuse.
func (l *Loader) translateBuiltin(address string) *engine.Module {
	load, ok := l.host.Builtin(address)
	if !ok {
		panic(l.unknownBuiltin(address))
	}
	exports := load().ToObject(l.vm)
	l.host.Importing(strings.TrimPrefix(address, "node:"))
	names := slices.DeleteFunc(exports.Keys(), func(name string) bool { return name == "default" })
	values := make([]goja.Value, len(names), len(names)+1)
	for i, name := range names {
		values[i] = l.invoke(l.vm.Get("Reflect"), "getOwnPropertyDescriptor", exports, l.text(name)).ToObject(l.vm).Get("value")
	}
	names, values = append(names, "default"), append(values, exports)
	return l.agent.Compiler.SyntheticModule(names, func() func(int) goja.Value {
		return func(index int) goja.Value {
			if values[index] == nil {
				values[index] = exports.Get(names[index])
			}
			return values[index]
		}
	})
}

// translateJSON shares the value with require, unless the URL has a query.
func (l *Loader) translateJSON(j *job) *engine.Module {
	var value goja.Value
	if j.url == fileURL(j.file) {
		value = l.requireFile(j.file, nil)
	} else {
		value = l.parseJSON(j.url, j.text)
	}
	return l.agent.Compiler.SyntheticModule([]string{"default"}, func() func(int) goja.Value {
		return func(int) goja.Value { return value }
	})
}

func (l *Loader) translateCommonJS(j *job) *engine.Module {
	whole := []string{"default"}
	if l.profile.exportsWholeObject {
		whole = append(whole, wholeObject)
	}
	names := append(l.exportNamesOf(j.file, j.text, map[string]bool{}), whole...)
	slices.Sort(names)
	names = slices.Compact(names)
	return l.agent.Compiler.SyntheticModule(names, func() func(int) goja.Value {
		exports := l.requireFile(j.file, nil)
		object, _ := exports.(*goja.Object)
		var own []string
		if object != nil {
			own = object.GetOwnPropertyNames()
		}
		values := make([]goja.Value, len(names))
		for i, name := range names {
			if slices.Contains(whole, name) {
				values[i] = exports
			} else if slices.Contains(own, name) {
				l.agent.Try(func() { values[i] = object.Get(name) }) // A getter that throws exports undefined.
			}
		}
		return func(index int) goja.Value { return values[index] }
	})
}

// exportNamesOf follows re-exports to other files.
func (l *Loader) exportNamesOf(file, text string, seen map[string]bool) []string {
	seen[file] = true
	names, reexports := scanExports(text)
	for _, specifier := range reexports {
		var found string
		l.agent.Try(func() { found = l.findRequired(specifier, file, path.Dir(file)) })
		if path.IsAbs(found) && !seen[found] && !slices.Contains(extensions[1:], path.Ext(found)) {
			names = append(names, l.exportNamesOf(found, l.read(found), seen)...)
		}
	}
	return names
}
