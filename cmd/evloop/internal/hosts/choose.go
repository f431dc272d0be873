package hosts

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
	"evloop/engine/packages"
)

// Request is what bears on the choice of a host, besides the snippet's path and text. The zero value leaves it to those.
type Request struct {
	Spec Spec
	// Origin says where Spec was given.
	Origin string
	// AnyScript lets a Spec of "browser" run a module script too.
	AnyScript bool
	// PageFlag names a flag that needs a page, if one was given.
	PageFlag string
	// Name is what the user calls the snippet.
	Name     string
	Manifest Manifest
}

// Manifest is what the nearest package.json says about the module format.
type Manifest struct {
	File, Type string
	// Fault says why it cannot be read.
	Fault string
}

// Choice is the host for one snippet.
type Choice struct {
	Spec Spec
	// Reason says why, such as "the .mjs extension".
	Reason string
}

// RequestFor reads the snippet's package.json if that may matter.
func RequestFor(spec Spec, origin string, snippet input.Snippet, pageFlag string) Request {
	r := Request{Spec: spec, Origin: origin, PageFlag: pageFlag, Name: snippet.Name}
	// Node asks no package.json about stdin and -e.
	if snippet.OnDisk && r.infersNode(snippet.Source) && formatByExtension[extensionOf(snippet.Source)] == "" {
		r.Manifest = nearestManifest(snippet.Folder())
	}
	return r
}

var (
	formatByExtension = map[string]string{".mjs": nodeESM, ".mts": nodeESM, ".cjs": nodeCJS, ".cts": nodeCJS}
	formatByType      = map[string]string{"module": nodeESM, "commonjs": nodeCJS}
)

func (r Request) needsPage(entry engine.Source) bool {
	return input.IsPage(entry.Path) || r.PageFlag != ""
}

func (r Request) infersNode(entry engine.Source) bool {
	return !r.needsPage(entry) && (r.Spec.Name == "" && !engine.IsJSX(entry) || r.Spec.Name == nodeFamily)
}

// MayBeBrowser reports whether it is left to the text to tell Node from a browser.
func (r Request) MayBeBrowser(entry engine.Source) bool {
	return r.Spec.Name == "" && r.infersNode(entry) && formatByExtension[extensionOf(entry)] != nodeCJS
}

// Validate finds the faults that no text would mend.
func (r Request) Validate(entry engine.Source) error {
	switch {
	case r.Manifest.Fault != "":
		return fmt.Errorf("%s, which decides the module format of %s, is not valid (%s); "+
			"mend it, or give --host=%s or --host=%s", r.Manifest.File, r.Name, r.Manifest.Fault, nodeCJS, nodeESM)
	case !r.needsPage(entry) || r.Spec.Name == "" || r.Spec.IsBrowser():
		return nil
	case input.IsPage(entry.Path):
		return fmt.Errorf("%s is a web page, which %s cannot run; use --host=%s", r.Name, r.Spec, browser)
	}
	return fmt.Errorf("%s needs a page, which %s does not have; use --host=%s", r.PageFlag, r.Spec, browser)
}

// Choose picks the host. It parses untrusted text, which can overflow the stack, so it belongs where the snippet runs.
func (r Request) Choose(config engine.Config) (Choice, error) {
	entry := config.Entry
	if err := r.Validate(entry); err != nil {
		return Choice{}, err
	}
	c, mayBeModule := r.withoutText(entry)
	if r.MayBeBrowser(entry) {
		if name := browserGlobalIn(config); name != "" {
			c, mayBeModule = Choice{Spec{Name: browser}, "it uses " + name}, true
		}
	}
	switch {
	case !mayBeModule:
	case !c.Spec.IsBrowser():
		if engine.HasModuleSyntax(entry) {
			c.Spec.Name, c.Reason = nodeESM, "it has module syntax"
		}
	case formatByExtension[extensionOf(entry)] == nodeESM:
		c.Spec.Name, c.Reason = browserModule, c.Reason+", and the "+extensionOf(entry)+" extension"
	case engine.HasModuleSyntax(entry):
		c.Spec.Name, c.Reason = browserModule, c.Reason+", and it has module syntax"
	}
	if obstacle := c.obstacleTo(entry); obstacle != "" {
		c.Reason += "; plain Node would not run it, since " + obstacle
	}
	return c, c.Validate()
}

// Presume names a host for the report on a snippet that did not get as far as a choice. It reads no text.
func (r Request) Presume(entry engine.Source) Choice {
	if r.Validate(entry) != nil {
		return Choice{r.Spec, r.Origin}
	}
	c, _ := r.withoutText(entry)
	return c
}

func (r Request) withoutText(entry engine.Source) (c Choice, mayBeModule bool) {
	extension, isPage := extensionOf(entry), input.IsPage(entry.Path)
	name, reason := r.Spec.Name, r.Origin
	switch {
	case name == "" && isPage:
		name, reason = browser, "the "+extension+" extension"
	case name == "" && engine.IsJSX(entry):
		name, reason, mayBeModule = browser, "the "+extension+" extension", true
	case name == "" && r.PageFlag != "":
		name, reason, mayBeModule = browser, r.PageFlag, true
	case !r.infersNode(entry):
		mayBeModule = (r.AnyScript || engine.IsJSX(entry)) && r.Spec.IsBrowser() && !isPage
	case formatByExtension[extension] != "":
		name, reason = formatByExtension[extension], "the "+extension+" extension"
	case formatByType[r.Manifest.Type] != "":
		name, reason = formatByType[r.Manifest.Type], fmt.Sprintf(`"type": %q in %s`, r.Manifest.Type, r.Manifest.File)
	default:
		name, reason, mayBeModule = nodeCJS, "no module syntax", true
	}
	return Choice{Spec{name, cmp.Or(r.Spec.Version, kindOf(name).Default)}, reason}, mayBeModule
}

// withoutTypeScript are the versions of Node that cannot strip types.
var withoutTypeScript = []string{"10", "18", "20"}

// obstacleTo says why real Node, given no flags, rejects TypeScript that evloop runs.
func (c Choice) obstacleTo(entry engine.Source) string {
	if !c.Spec.IsBrowser() && engine.IsJSX(entry) {
		return "it has JSX"
	}
	if c.Spec.IsBrowser() || !slices.Contains([]string{".ts", ".mts", ".cts"}, extensionOf(entry)) {
		return ""
	}
	if slices.Contains(withoutTypeScript, c.Spec.Version) {
		return "version " + c.Spec.Version + " has no TypeScript"
	}
	if feature := engine.TypeScriptTransform(entry); feature != "" {
		return "it has " + feature
	}
	return ""
}

func extensionOf(source engine.Source) string { return strings.ToLower(path.Ext(source.Path)) }

// Validate fails if the host has no such version.
func (c Choice) Validate() error {
	if kind := kindOf(c.Spec.Name); c.Spec.Version != kind.Default && !slices.Contains(kind.Versions, c.Spec.Version) {
		return fmt.Errorf("the snippet needs %s (%s), whose version must be %s, not %s",
			kind.Name, c.Reason, units.OneOf(kind.Versions), c.Spec.Version)
	}
	return nil
}

// Host makes the host of a valid choice.
func (c Choice) Host() engine.Host {
	host, err := kindOf(c.Spec.Name).build(c.Spec.Version)
	if err != nil {
		panic(err)
	}
	return host
}

func nearestManifest(folder string) (m Manifest) {
	scope, found := input.NearestPackage(folder)
	if !found {
		return m
	}
	manifest := filepath.Join(scope, "package.json")
	relative, err := filepath.Rel(folder, manifest)
	if m.File = filepath.ToSlash(relative); err == nil {
		m.Type, err = packageType(manifest)
	}
	if err != nil {
		m.Fault = err.Error()
	}
	return m
}

func packageType(manifest string) (string, error) {
	data, err := input.Whole(manifest)
	if err != nil {
		return "", err
	}
	text, err := input.Decode(data)
	if err != nil {
		return "", err
	}
	parsed, err := packages.Parse("", []byte(text))
	if err != nil {
		return "", err
	}
	return parsed.Type, nil
}
