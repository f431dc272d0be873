package resolve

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

	"evloop/engine/packages"
	"evloop/engine/web"
	"evloop/hostnode/internal/jserror"
)

// The suffixes that LOAD_AS_FILE and LOAD_INDEX try: https://nodejs.org/api/modules.html#all-together
var (
	asFile   = []string{"", ".js", ".json", ".node"}
	asFolder = []string{"/index.js", "/index.json", "/index.node"}
)

// joinKeepingSlash ends in a slash if the specifier can only mean a folder.
func joinKeepingSlash(folder, specifier string) string {
	if path.IsAbs(specifier) {
		folder = "/"
	}
	joined := path.Join(folder, specifier)
	if last := specifier[strings.LastIndex(specifier, "/")+1:]; joined != "/" && (last == "" || last == "." || last == "..") {
		joined += "/"
	}
	return joined
}

// FindRequired returns the real path that require, in the file from, finds for a specifier from a folder. That may
// also be the name of a built-in module, or "" if there is no such file.
func (r *Resolver) FindRequired(specifier, from, folder string) string {
	var result packageResult
	switch {
	case r.isBuiltin(specifier):
		return specifier
	case specifier == "", strings.HasPrefix(specifier, "node:"), strings.HasPrefix(specifier, "file:"):
		return ""
	case packages.IsPath(specifier):
		result.path = joinKeepingSlash(folder, specifier)
	default:
		result = packageQuery{r, "require", from, packages.Folders(folder)}.resolve(specifier)
	}
	found := ""
	switch {
	case result.builtin, result.path == "":
		return result.path
	case !result.exact:
		found = r.findFileOrFolder(result.path)
	case r.IsFile(result.path):
		found = result.path
	}
	if found == "" && packages.IsPath(specifier) {
		found = r.findTypeScript(result.path, from)
	}
	if found == "" {
		return ""
	}
	return r.Realpath(found)
}

// findTypeScript is for a path that names no file. TypeScript names a file as it will be once compiled, or by its stem.
// Node finds neither, but the tools that run such a project do.
func (r *Resolver) findTypeScript(name, from string) string {
	if !IsTypeScript(from) {
		return ""
	}
	extension := path.Ext(name)
	found := r.findFile(strings.TrimSuffix(name, "/"), []string{".ts", "/index.ts", ".js", "/index.js"})
	if source := strings.TrimSuffix(name, extension) + strings.Replace(extension, "js", "ts", 1); IsTypeScript(source) && r.IsFile(source) {
		found = source
	}
	if found != "" {
		r.agent.Note("imports in TypeScript are found as its compiler finds them; Node alone would need each file's full name")
	}
	return found
}

func (r *Resolver) findFileOrFolder(name string) string {
	if !strings.HasSuffix(name, "/") {
		if found := r.findFile(name, asFile); found != "" {
			return found
		}
	}
	if !r.isFolder(name) {
		return ""
	}
	return r.findMain(path.Clean(name))
}

// findFile returns the first file of that name, with one of the suffixes, or "".
func (r *Resolver) findFile(name string, suffixes []string) string {
	for _, suffix := range suffixes {
		if r.IsFile(name + suffix) {
			return name + suffix
		}
	}
	return ""
}

func (r *Resolver) findMain(folder string) string {
	if m := r.manifestIn(folder); m != nil && m.Main != "" {
		if found := r.findFile(path.Join(folder, m.Main), slices.Concat(asFile, asFolder)); found != "" {
			return found
		}
	}
	return r.findFile(strings.TrimSuffix(folder, "/"), asFolder)
}

// Location is a resolved specifier.
type Location struct {
	URL string
	// File is the path of a file: URL.
	File   string
	Format Format
	// SpelledAsURL is set for a built-in module that was named with "node:".
	SpelledAsURL bool
}

// IsData reports whether it is a data: URL.
func (where Location) IsData() bool { return strings.HasPrefix(where.URL, "data:") }

var urlScheme = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`) })

// FileURL escapes a path as Node does.
func FileURL(file string) string {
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
func (r *Resolver) locate(specifier string, parent Location) Location {
	switch scheme := strings.ToLower(urlScheme().FindString(specifier)); scheme {
	case "":
	case "node:":
		return Location{URL: specifier, Format: Builtin, SpelledAsURL: true}
	case "file:":
		return r.locateFile("/", "/"+strings.TrimLeft(strings.TrimPrefix(specifier[len(scheme):], "//localhost/"), "/"))
	case "data:":
		return Location{URL: specifier, Format: formatOfData(specifier)}
	default:
		return Location{URL: specifier, Format: Unknown}
	}
	if r.isBuiltin(specifier) {
		return Location{URL: "node:" + specifier, Format: Builtin}
	}
	if parent.File == "" {
		r.agent.Refuse(fmt.Sprintf("an import of %q from a data: URL", specifier))
	}
	folder := path.Dir(parent.File)
	if packages.IsPath(specifier) {
		return r.locateFile(folder, specifier)
	}
	result := packageQuery{r, "import", parent.File, packages.Folders(folder)}.resolve(specifier)
	if result.builtin {
		return r.locate(result.path, parent)
	}
	if _, subpath := packages.Split(specifier); !result.exact && (subpath == "." || specifier[0] == '#') {
		if main := r.findMain(path.Clean(result.path)); main != "" {
			result.path = main
		}
	}
	return Location{URL: FileURL(result.path), File: result.path}
}

func (r *Resolver) locateFile(folder, reference string) Location {
	end := strings.IndexAny(reference+"?", "?#")
	name, err := url.PathUnescape(strings.ReplaceAll(reference[:end], `\`, "/"))
	if err != nil || strings.Contains(strings.ToLower(reference[:end]), "%2f") {
		r.agent.Refuse(fmt.Sprintf("the malformed module URL %q", reference))
	}
	file := joinKeepingSlash(folder, name)
	return Location{URL: FileURL(file) + reference[end:], File: file}
}

// withRealFile keeps the query and the fragment, which make a module of their own.
func (r *Resolver) withRealFile(where Location) Location {
	suffix := strings.TrimPrefix(where.URL, FileURL(where.File))
	where.File = r.Realpath(where.File)
	where.URL = FileURL(where.File) + suffix
	return where
}

// FindImported is ESM_RESOLVE.
func (r *Resolver) FindImported(specifier string, parent Location) Location {
	where := r.locate(specifier, parent)
	if where.File == "" {
		return where
	}
	from := parent.File
	if from == "" {
		from = parent.URL
	}
	if packages.IsPath(specifier) && IsTypeScript(from) && !r.IsFile(where.File) {
		if found := r.findTypeScript(where.File, from); found != "" {
			where = Location{URL: FileURL(found), File: found}
		}
	}
	var thrown *goja.Object
	switch info := r.Stat(where.File); {
	case info == nil:
		thrown = jserror.Coded(r.agent, "Error", "ERR_MODULE_NOT_FOUND",
			fmt.Sprintf("Cannot find module '%s' imported from %s%s", where.File, from, r.importHint(specifier, where, parent)))
	case info.IsDir():
		thrown = jserror.Coded(r.agent, "Error", "ERR_UNSUPPORTED_DIR_IMPORT", fmt.Sprintf(
			"Directory import '%s' is not supported resolving ES modules imported from %s%s", where.File, from, r.importHint(specifier, where, parent)))
	default:
		where = r.withRealFile(where)
		where.Format = r.FormatOf(where.File)
		return where
	}
	web.Must(thrown.DefineDataProperty("url", r.agent.Runtime().ToValue(where.URL), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	panic(thrown)
}

// importHint names the file that require would have found.
func (r *Resolver) importHint(specifier string, where, parent Location) string {
	found := r.findFileOrFolder(where.File)
	rest, ok := strings.CutPrefix(found, strings.TrimSuffix(where.File, "/"))
	if !ok || parent.File == "" {
		return ""
	}
	meant := strings.TrimSuffix(specifier, "/") + rest
	if r.profile.QuotesImportHint {
		return "\nDid you mean to import \"" + meant + "\"?"
	}
	if packages.IsPath(specifier) {
		meant = path.Join("..", meant)
	}
	return "\nDid you mean to import " + meant + "?"
}

// Guess is import.meta.resolve, for which no file need be there. So one outside the root keeps its name.
func (r *Resolver) Guess(specifier string, parent Location) (address string) {
	where := r.locate(specifier, parent)
	if info, err := r.agent.Modules().Stat(where.File); where.File != "" && err == nil && !info.IsDir() {
		where = r.withRealFile(where)
	}
	return where.URL
}

var (
	dataURL = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)^data:([^/]+/[^;,]+)[^,]*?(;base64)?,([^?#]*)`)
	})
	javaScriptType = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\s*(text|application)/javascript\s*$`)
	})
)

func formatOfData(address string) Format {
	switch parts := dataURL().FindStringSubmatch(address); {
	case parts == nil:
	case javaScriptType().MatchString(parts[1]):
		return ESModule
	case parts[1] == "application/json":
		return JSON
	}
	return Unknown
}

// DecodeData returns the text of a data: URL.
func (r *Resolver) DecodeData(address string) string {
	parts := dataURL().FindStringSubmatch(address)
	// A URL's parser drops line breaks and tabs.
	text, err := url.PathUnescape(strings.NewReplacer("\n", "", "\r", "", "\t", "").Replace(parts[3]))
	if err != nil {
		panic(r.agent.NewError("URIError", "URI malformed"))
	}
	if parts[2] == "" {
		return text
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		r.agent.Refuse("a data: URL with malformed base64")
	}
	return string(data)
}

// CheckScheme throws for a URL that nothing can load.
func (r *Resolver) CheckScheme(where Location) {
	if scheme := strings.ToLower(urlScheme().FindString(where.URL)); scheme != "file:" && scheme != "data:" && scheme != "node:" {
		panic(jserror.Coded(r.agent, "Error", "ERR_UNSUPPORTED_ESM_URL_SCHEME", fmt.Sprintf(
			"Only URLs with a scheme in: %s are supported by the default ESM loader. Received protocol '%s'", r.profile.Schemes, scheme)))
	}
}

// CheckFormat throws for a format that is unknown or at odds with the "type" attribute.
func (r *Resolver) CheckFormat(where Location, attribute string) {
	switch {
	case where.Format == Unknown && where.File != "":
		panic(jserror.Coded(r.agent, "TypeError", "ERR_UNKNOWN_FILE_EXTENSION", fmt.Sprintf(`Unknown file extension "%s" for %s`, path.Ext(where.File), where.File)))
	case where.Format == Unknown:
		parts := dataURL().FindStringSubmatch(where.URL)
		if parts == nil || parts[1] == "application/wasm" {
			r.agent.Refuse("an import of this data: URL")
		}
		panic(jserror.Coded(r.agent, "RangeError", "ERR_UNKNOWN_MODULE_FORMAT", fmt.Sprintf("Unknown module format: %s for URL %s", parts[1], where.URL)))
	case attribute != "" && attribute != "json":
		r.agent.Refuse(fmt.Sprintf("the import type %q", attribute))
	case where.Format == JSON && attribute == "":
		panic(jserror.Coded(r.agent, "TypeError", r.profile.MissingTypeCode, fmt.Sprintf(`Module "%s" needs an import attribute of %s`, where.URL, r.profile.MissingTypeText)))
	case where.Format != JSON && attribute != "":
		panic(jserror.Coded(r.agent, "TypeError", r.profile.WrongTypeCode, fmt.Sprintf(`Module "%s" is not of type "json"`, where.URL)))
	}
}
