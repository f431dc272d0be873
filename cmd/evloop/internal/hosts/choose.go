package hosts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/suggest"
	"evloop/engine"
)

// Choice is the host for one snippet.
type Choice struct {
	Spec Spec
	// Reason says why, such as "the .mjs extension".
	Reason string
	// MayBeModule and MayBeBrowser mean that the snippet's text may still change the choice: see Settle.
	MayBeModule, MayBeBrowser bool
}

// Choose picks a host without parsing the snippet. Origin says where spec was given, and pageFlag names a flag
// that needs a page, if one was given.
func Choose(spec Spec, origin string, snippet input.Snippet, pageFlag string) (Choice, error) {
	choice := Choice{Spec: spec, Reason: origin}
	switch {
	case snippet.IsPage() || pageFlag != "":
		return chooseForPage(choice, snippet, pageFlag)
	case spec.Name == "" || spec.Name == nodeFamily:
		var err error
		if choice, err = infer(snippet); err != nil {
			return Choice{}, err
		}
		choice.MayBeBrowser = spec.Name == "" && !slices.Contains([]string{".cjs", ".cts"}, extensionOf(snippet.Source))
	}
	choice.Spec.Version = cmp.Or(spec.Version, kindOf(choice.Spec.Name).Default)
	return choice, nil
}

func chooseForPage(given Choice, snippet input.Snippet, pageFlag string) (Choice, error) {
	switch {
	case given.Spec.Name == "" && snippet.IsPage():
		return Choice{Spec: Spec{Name: browser}, Reason: "the " + extensionOf(snippet.Source) + " extension"}, nil
	case given.Spec.Name == "":
		return Choice{Spec: Spec{Name: browser}, Reason: pageFlag, MayBeModule: true}, nil
	case given.Spec.IsBrowser():
		return given, nil
	case snippet.IsPage():
		return Choice{}, fmt.Errorf("%s is a web page, which %s cannot run; use --host=%s", snippet.Name, given.Spec, browser)
	}
	return Choice{}, fmt.Errorf("%s needs a page, which %s does not have; use --host=%s", pageFlag, given.Spec, browser)
}

// Settle lets the snippet's text decide what Choose left open. It parses untrusted text, which can
// overflow the stack, so it belongs in the supervised child.
func (c Choice) Settle(config engine.Config) Choice {
	entry := config.Entry
	if c.MayBeBrowser {
		if name := browserGlobalIn(config); name != "" {
			c = Choice{Spec: Spec{Name: browser}, Reason: "it uses " + name, MayBeModule: true}
		}
	}
	switch {
	case !c.MayBeModule || (input.Snippet{Source: entry}).IsPage():
	case !c.Spec.IsBrowser():
		if engine.HasModuleSyntax(entry) {
			c.Spec.Name, c.Reason = nodeESM, "it has module syntax"
		}
	case slices.Contains([]string{".mjs", ".mts"}, extensionOf(entry)):
		c.Spec.Name, c.Reason = browserModule, c.Reason+", and the "+extensionOf(entry)+" extension"
	case engine.HasModuleSyntax(entry):
		c.Spec.Name, c.Reason = browserModule, c.Reason+", and it has module syntax"
	}
	c.MayBeModule, c.MayBeBrowser = false, false
	if obstacle := c.obstacleTo(entry); obstacle != "" {
		c.Reason += "; plain Node would not run it, since " + obstacle
	}
	return c
}

// withoutTypeScript are the versions of Node that cannot strip types.
var withoutTypeScript = []string{"10", "18", "20"}

// obstacleTo says why real Node, given no flags, rejects TypeScript that evloop runs.
func (c Choice) obstacleTo(entry engine.Source) string {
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

// Host makes the chosen host.
func (c Choice) Host() (engine.Host, error) {
	kind := kindOf(c.Spec.Name)
	if c.Spec.Version != kind.Default && !slices.Contains(kind.Versions, c.Spec.Version) {
		return nil, fmt.Errorf("the snippet needs %s (%s), whose version must be %s, not %s",
			kind.Name, c.Reason, suggest.OneOf(kind.Versions), c.Spec.Version)
	}
	return kind.New(c.Spec.Version)
}

func infer(snippet input.Snippet) (Choice, error) {
	switch extension := extensionOf(snippet.Source); extension {
	case ".mjs", ".mts":
		return Choice{Spec: Spec{Name: nodeESM}, Reason: "the " + extension + " extension"}, nil
	case ".cjs", ".cts":
		return Choice{Spec: Spec{Name: nodeCJS}, Reason: "the " + extension + " extension"}, nil
	}
	// Node asks no package.json about stdin and -e.
	if manifest := nearestManifest(snippet.Folder()); manifest != "" && snippet.OnDisk {
		shown, _ := filepath.Rel(snippet.Folder(), manifest) // The manifest is in a folder above.
		shown = filepath.ToSlash(shown)
		format, err := packageType(manifest)
		if err != nil {
			return Choice{}, fmt.Errorf("%s, which decides the module format of %s, is not valid (%w); "+
				"mend it, or give --host=%s or --host=%s", shown, snippet.Name, err, nodeCJS, nodeESM)
		}
		if name, ok := map[string]string{"module": nodeESM, "commonjs": nodeCJS}[format]; ok {
			return Choice{Spec: Spec{Name: name}, Reason: fmt.Sprintf(`"type": %q in %s`, format, shown)}, nil
		}
	}
	return Choice{Spec: Spec{Name: nodeCJS}, Reason: "no module syntax", MayBeModule: true}, nil
}

// nearestManifest is Node's LOOKUP_PACKAGE_SCOPE: https://nodejs.org/api/esm.html#resolution-algorithm-specification
func nearestManifest(folder string) string {
	for filepath.Base(folder) != "node_modules" {
		manifest := filepath.Join(folder, "package.json")
		if info, err := os.Stat(manifest); err == nil && info.Mode().IsRegular() {
			return manifest
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			break
		}
		folder = parent
	}
	return ""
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
	// A struct would also match "Type", which Node does not.
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		return "", err
	}
	var format string
	_ = json.Unmarshal(fields["type"], &format) // A type that is absent or no string says nothing.
	return format, nil
}
