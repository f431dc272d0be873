package packages

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"slices"
)

// Manifest is a package.json. A field that is absent or of another type is empty.
type Manifest struct {
	Folder, Name, Type string
	// Main is the entry for Node. Bundlers prefer Browser, and for an import then Module.
	Main, Module, Browser string
	// ForBrowser replaces files and packages. An empty replacement leaves one out.
	ForBrowser map[string]string
	// Exports and Imports are nil when absent.
	Exports, Imports *Table
}

// Parse reads the package.json of a folder.
func Parse(folder string, data []byte) (*Manifest, error) {
	// A struct would also match "Type", which Node does not.
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	if fields == nil {
		return nil, errors.New("it is no object")
	}
	m := &Manifest{
		Folder: folder, Name: textOf(fields["name"]), Type: textOf(fields["type"]),
		Main: textOf(fields["main"]), Module: textOf(fields["module"]), Browser: textOf(fields["browser"]),
		Exports: tableOf(fields["exports"]), Imports: tableOf(fields["imports"]),
	}
	if replacements := tableOf(fields["browser"]); replacements != nil && replacements.kind == object {
		m.ForBrowser = map[string]string{}
		for _, each := range replacements.entries {
			if each.value != nil && each.value.kind == text {
				m.ForBrowser[each.key] = each.value.text
			} else if each.value != nil && each.value.text == "false" {
				m.ForBrowser[each.key] = ""
			}
		}
	}
	return m, nil
}

// Path is that of the file.
func (m *Manifest) Path() string { return path.Join(m.Folder, "package.json") }

func textOf(value json.RawMessage) (text string) {
	_ = json.Unmarshal(value, &text) // What is no string says nothing.
	return text
}

// Table is a part of a manifest, with its keys in their order, since that decides among conditions. Nil is null.
type Table struct {
	kind    kind
	text    string
	entries []entry
}

type kind int

const (
	text kind = iota
	object
	list
	// other is a number or a boolean.
	other
)

type entry struct {
	key   string
	value *Table
}

// tableOf takes valid JSON, so no part of it fails to decode.
func tableOf(value json.RawMessage) *Table {
	switch {
	case len(value) == 0 || value[0] == 'n':
		return nil
	case value[0] == '"':
		return &Table{kind: text, text: textOf(value)}
	case value[0] != '{' && value[0] != '[':
		return &Table{kind: other, text: string(value)}
	}
	table, decoder := &Table{kind: list}, json.NewDecoder(bytes.NewReader(value))
	if opening, _ := decoder.Token(); opening == json.Delim('{') {
		table.kind = object
	}
	for decoder.More() {
		var key string
		if table.kind == object {
			token, _ := decoder.Token()
			key, _ = token.(string)
		}
		var member json.RawMessage
		_ = decoder.Decode(&member)
		if same := slices.IndexFunc(table.entries, func(e entry) bool { return e.key == key }); same >= 0 && table.kind == object {
			table.entries[same].value = tableOf(member)
		} else {
			table.entries = append(table.entries, entry{key, tableOf(member)})
		}
	}
	return table
}
