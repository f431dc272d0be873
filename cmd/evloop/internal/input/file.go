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

	"evloop/cmd/evloop/internal/looks"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
	"evloop/hostbrowser"
)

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
	data, err := Bytes(name, maxBytes)
	if err != nil {
		return Snippet{}, err
	}
	source, err := Source(path, data)
	return Snippet{Source: source, Name: name, OnDisk: true}, err
}

// Source decodes the bytes of the script or the page at a real path.
func Source(path string, data []byte) (engine.Source, error) {
	return decodeSource(path, data, IsPage(path))
}

func decodeSource(path string, data []byte, isPage bool) (source engine.Source, err error) {
	if isPage {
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
	source, err := Source(filepath.Join(folder, name), data)
	return Snippet{Source: source, Name: name}, err
}

// Decode turns UTF-8, or UTF-16 with a byte order mark, into text.
func Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(text), err
}

func checkRegular(name string) error {
	looks.At(name, looks.Entry)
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
			name, units.OneOf(Extensions))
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
	return decodeSource(resolved, data, true)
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
