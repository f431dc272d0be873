package input

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
	"evloop/hostbrowser"
)

// IsPage reports whether the snippet is HTML.
func (s Snippet) IsPage() bool { return IsPage(s.Path) }

// IsPage goes by the extension.
func IsPage(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".html" || extension == ".htm"
}

// Script is File for what must not be a page.
func Script(name string, maxBytes int64) (Snippet, error) {
	snippet, err := File(name, maxBytes)
	if err == nil && snippet.IsPage() {
		return Snippet{}, fmt.Errorf("%s is a page; to give a script its markup, use --html", name)
	}
	return snippet, err
}

// Markup loads HTML of at most maxBytes, whatever its extension.
func Markup(name string, maxBytes int64) (engine.Source, error) {
	data, err := Bytes(name, maxBytes)
	if err != nil {
		return engine.Source{}, err
	}
	resolved, err := RealPath(name)
	if err != nil {
		return engine.Source{}, Unreadable(name, err)
	}
	page, err := hostbrowser.DecodePage(data)
	page.Path = filepath.ToSlash(resolved)
	return page, err
}

// Bytes loads a file of at most maxBytes as it is.
func Bytes(name string, maxBytes int64) ([]byte, error) {
	if err := checkRegular(name); err != nil {
		return nil, err
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, Unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	return readAtMost(name, file, maxBytes)
}

// Whole loads a file that holds snippets or describes them, of which each has its own limit.
func Whole(name string) ([]byte, error) {
	const largest = 16 << 20
	data, err := Bytes(name, largest)
	if errors.Is(err, errTooLarge) {
		err = fmt.Errorf("%s is larger than %s, which is the most that evloop reads of such a file", name, units.Size(largest))
	}
	return data, err
}

var errTooLarge = errors.New("raise --max-source to run it")

func readAtMost(name string, from io.Reader, maxBytes int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxBytes+1))
	if err != nil {
		return nil, Unreadable(name, err)
	}
	if int64(len(data)) > maxBytes {
		return nil, fmt.Errorf("%s is larger than %s; %w", name, units.Size(maxBytes), errTooLarge)
	}
	return data, nil
}
