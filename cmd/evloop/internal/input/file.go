// Package input loads snippets, and reads the flags that they set in a comment.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"evloop/cmd/evloop/internal/suggest"
	"evloop/engine"
	"evloop/hostbrowser"
)

// Extensions lists the kinds of file that can be run. A file without an extension is JavaScript.
var Extensions = []string{".js", ".cjs", ".mjs", ".ts", ".mts", ".cts", ".html", ".htm"}

// The names of snippets that have no file.
const (
	StdinName = "[stdin].js"
	EvalName  = "[eval].js"
)

// Snippet is source text and where it came from.
type Snippet struct {
	engine.Source
	// Name is what the user calls it.
	Name   string
	OnDisk bool
	// Fence is set if it is part of a Markdown file.
	Fence *Fence
}

// Folder is the real path of the folder that holds the snippet.
func (s Snippet) Folder() string {
	return filepath.Dir(filepath.FromSlash(s.Path))
}

// File loads a file of at most maxBytes.
func File(name string, maxBytes int64) (Snippet, error) {
	if err := checkRegular(name); err != nil {
		return Snippet{}, err
	}
	path, err := RealPath(name)
	if err != nil {
		return Snippet{}, Unreadable(name, err)
	}
	if err := checkExtension(name, path); err != nil {
		return Snippet{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Snippet{}, Unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	data, err := readAtMost(name, file, maxBytes)
	if err != nil {
		return Snippet{}, err
	}
	source, err := Source(path, data)
	return Snippet{Source: source, Name: name, OnDisk: true}, err
}

// Source decodes the bytes of the script or the page at a real path.
func Source(path string, data []byte) (source engine.Source, err error) {
	if IsPage(path) {
		source, err = hostbrowser.DecodePage(data)
	} else {
		source.Text, err = Decode(data)
	}
	source.Path = filepath.ToSlash(path)
	return source, err
}

// Stream loads a snippet of at most maxBytes that acts as the file name in the working folder.
func Stream(name string, from io.Reader, maxBytes int64) (Snippet, error) {
	folder, err := workingFolder()
	if err != nil {
		return Snippet{}, err
	}
	data, err := readAtMost(name, from, maxBytes)
	if err != nil {
		return Snippet{}, err
	}
	text, err := Decode(data)
	path := filepath.ToSlash(filepath.Join(folder, name))
	return Snippet{Source: engine.Source{Path: path, Text: text}, Name: name}, err
}

// Decode turns UTF-8, or UTF-16 with a byte order mark, into text.
func Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(text), err
}

func checkRegular(name string) error {
	switch info, err := os.Stat(name); {
	case err != nil:
		return Unreadable(name, err)
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name a file in it", name)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file; to read a pipe, use: evloop run - < %[1]s", name)
	}
	return nil
}

// checkExtension goes by the real path, as Node does.
func checkExtension(name, path string) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != "" && !slices.Contains(Extensions, extension) {
		return fmt.Errorf("%s is not a %s file; if it holds JavaScript, use: evloop run - < %[1]s",
			name, suggest.OneOf(Extensions))
	}
	return nil
}

// Unreadable words the error of reading a file or a folder.
func Unreadable(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist", name)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}
