package loader

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/dop251/goja"
)

// location is a resolved specifier.
type location struct {
	url string
	// file is the path of a file: URL.
	file   string
	format format
	// spelledAsURL is set for a built-in module that was named with "node:".
	spelledAsURL bool
}

func (where location) isData() bool { return strings.HasPrefix(where.url, "data:") }

var urlScheme = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`) })

func fileURL(file string) string {
	var b strings.Builder
	b.WriteString("file://")
	for _, c := range []byte(file) {
		if c <= ' ' || c >= 0x7f || strings.IndexByte("\"#%<>?\\`{}", c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// locate turns a specifier into a URL. A file need not exist, and has no format yet.
func (l *Loader) locate(specifier string, parent location) location {
	switch scheme := strings.ToLower(urlScheme().FindString(specifier)); scheme {
	case "":
	case "node:":
		return location{url: specifier, format: builtinModule, spelledAsURL: true}
	case "file:":
		return l.locateFile("/", "/"+strings.TrimLeft(strings.TrimPrefix(specifier[len(scheme):], "//localhost/"), "/"))
	case "data:":
		return location{url: specifier, format: formatOfData(specifier)}
	default:
		return location{url: specifier, format: unknownFormat}
	}
	if _, ok := l.host.Builtin(specifier); ok {
		return location{url: "node:" + specifier, format: builtinModule}
	}
	if parent.file == "" {
		l.agent.Refuse(fmt.Sprintf("an import of %q from a data: URL", specifier))
	}
	folder := path.Dir(parent.file)
	if isPath(specifier) {
		return l.locateFile(folder, specifier)
	}
	result := packageQuery{l, "import", parent.file, packageFolders(folder)}.resolve(specifier)
	if result.builtin {
		return l.locate(result.path, parent)
	}
	if _, subpath := splitPackage(specifier); !result.exact && (subpath == "." || specifier[0] == '#') {
		if main := l.findMain(path.Clean(result.path)); main != "" {
			result.path = main
		}
	}
	return location{url: fileURL(result.path), file: result.path}
}

func (l *Loader) locateFile(folder, reference string) location {
	end := strings.IndexAny(reference+"?", "?#")
	name, err := url.PathUnescape(strings.ReplaceAll(reference[:end], `\`, "/"))
	if err != nil || strings.Contains(strings.ToLower(reference[:end]), "%2f") {
		l.agent.Refuse(fmt.Sprintf("the malformed module URL %q", reference))
	}
	file := joinKeepingSlash(folder, name)
	return location{url: fileURL(file) + reference[end:], file: file}
}

// withRealFile keeps the query and the fragment, which make a module of their own.
func (l *Loader) withRealFile(where location) location {
	suffix := strings.TrimPrefix(where.url, fileURL(where.file))
	where.file = l.realpath(where.file)
	where.url = fileURL(where.file) + suffix
	return where
}

// resolveImport is ESM_RESOLVE.
func (l *Loader) resolveImport(specifier string, parent location) location {
	where := l.locate(specifier, parent)
	if where.file == "" {
		return where
	}
	from := parent.file
	if from == "" {
		from = parent.url
	}
	var thrown *goja.Object
	switch info := l.stat(where.file); {
	case info == nil:
		thrown = l.coded("Error", "ERR_MODULE_NOT_FOUND",
			fmt.Sprintf("Cannot find module '%s' imported from %s%s", where.file, from, l.importHint(specifier, where, parent)))
	case info.IsDir():
		thrown = l.coded("Error", "ERR_UNSUPPORTED_DIR_IMPORT", fmt.Sprintf(
			"Directory import '%s' is not supported resolving ES modules imported from %s%s", where.file, from, l.importHint(specifier, where, parent)))
	default:
		where = l.withRealFile(where)
		where.format = l.formatOf(where.file)
		return where
	}
	l.put(thrown, "url", l.text(where.url))
	panic(thrown)
}

// importHint names the file that require would have found.
func (l *Loader) importHint(specifier string, where, parent location) string {
	found := l.findFileOrFolder(where.file)
	rest, ok := strings.CutPrefix(found, strings.TrimSuffix(where.file, "/"))
	if !ok || parent.file == "" {
		return ""
	}
	meant := strings.TrimSuffix(specifier, "/") + rest
	if l.profile.quotesImportHint {
		return "\nDid you mean to import \"" + meant + "\"?"
	}
	if isPath(specifier) {
		meant = path.Join("..", meant)
	}
	return "\nDid you mean to import " + meant + "?"
}

// importMeta makes import.meta.
func (l *Loader) importMeta(compiledAs string) goja.Value {
	where, meta := l.referrer(compiledAs), l.vm.CreateObject(nil)
	if l.profile.metaHasPaths && where.file != "" {
		l.put(meta, "dirname", l.text(path.Dir(where.file)))
		l.put(meta, "filename", l.text(where.file))
	}
	if l.profile.metaHasMain {
		l.put(meta, "main", l.vm.ToValue(l.entryJob != nil && where.url == l.entryJob.url))
	}
	l.put(meta, "resolve", l.agent.Function("resolve", 1, func(c goja.FunctionCall) goja.Value {
		resolved := l.locate(c.Argument(0).String(), where)
		// No file need be there, so one outside the root keeps its name.
		if info, err := l.agent.Files().Stat(resolved.file); resolved.file != "" && err == nil && !info.IsDir() {
			resolved = l.withRealFile(resolved)
		}
		return l.text(resolved.url)
	}))
	l.put(meta, "url", l.text(where.url))
	return meta
}

// referrer is the location of the code that the engine knows by that path.
func (l *Loader) referrer(compiledAs string) location {
	if where, ok := l.compiledAs[compiledAs]; ok {
		return where
	}
	if !path.IsAbs(compiledAs) {
		compiledAs = l.entry.Path
	}
	return location{url: fileURL(compiledAs), file: compiledAs, format: commonJS}
}
