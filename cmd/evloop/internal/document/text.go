package document

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/overwrite"
	"evloop/engine"
)

// Text is a file that can be changed in place.
type Text struct {
	Name string
	// Plain has "\n" for every line end, and no byte order mark. All offsets are into it.
	Plain string

	data []byte
	// source has the real path, and the text as run reads it.
	source engine.Source
	// lineStarts has the offset of each line.
	lineStarts []int
}

func readText(name string) (*Text, error) {
	data, err := input.Whole(name)
	if err != nil {
		return nil, err
	}
	path, err := input.RealPath(name)
	if err != nil {
		return nil, err
	}
	return newText(name, path, data)
}

func newText(name, path string, data []byte) (*Text, error) {
	source, err := input.Source(path, data)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	if strings.Count(source.Text, "\x00") > len(source.Text)/8 {
		return nil, fmt.Errorf("%s is not text, or is UTF-16 without a byte order mark; save it as UTF-8", name)
	}
	t := &Text{Name: name, data: data, source: source, lineStarts: []int{0}}
	t.Plain = strings.ReplaceAll(strings.ReplaceAll(source.Text, "\r\n", "\n"), "\r", "\n")
	for at, c := range []byte(t.Plain) {
		if c == '\n' {
			t.lineStarts = append(t.lineStarts, at+1)
		}
	}
	return t, nil
}

// LineAt counts from 1.
func (t *Text) LineAt(offset int) int {
	line, _ := slices.BinarySearch(t.lineStarts, offset+1)
	return line
}

func (t *Text) lineStart(offset int) int { return t.lineStarts[t.LineAt(offset)-1] }

// lineEnd returns the offset of the "\n" after an offset, or else the end of the text.
func (t *Text) lineEnd(offset int) int {
	if line := t.LineAt(offset); line < len(t.lineStarts) {
		return t.lineStarts[line] - 1
	}
	return len(t.Plain)
}

func (t *Text) encode(text string) ([]byte, error) {
	var to encoding.Encoding
	switch {
	case bytes.HasPrefix(t.data, []byte{0xff, 0xfe}):
		to = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(t.data, []byte{0xfe, 0xff}):
		to = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(t.data, []byte("\ufeff")):
		to = unicode.UTF8BOM
	default:
		var err error
		if to, err = htmlindex.Get(t.charset()); err != nil {
			return nil, err
		}
	}
	return to.NewEncoder().Bytes([]byte(text))
}

func (t *Text) charset() string { return cmp.Or(t.source.Charset, "utf-8") }

// Garbled reports whether some bytes were lost in decoding, as those of GBK or Shift JIS are in a file that is read as UTF-8.
func (t *Text) Garbled() bool { return strings.Contains(t.source.Text, "\ufffd") && !t.keepsItsBytes() }

func (t *Text) keepsItsBytes() bool {
	again, err := t.encode(t.source.Text)
	return err == nil && bytes.Equal(again, t.data)
}

// edited returns a copy with the edits. Every other byte stays, and a new line ends like the one that it is put in.
func (t *Text) edited(edits []expect.Edit) (*Text, error) {
	if !t.keepsItsBytes() {
		if t.charset() != "utf-8" {
			return nil, fmt.Errorf("writing the page in %s would change bytes outside its answer; save it as UTF-8", t.charset())
		}
		return nil, errors.New("the file is not in UTF-8 or UTF-16; save it as UTF-8")
	}
	slices.SortStableFunc(edits, func(a, b expect.Edit) int { return a.Start - b.Start })
	var out strings.Builder
	rest, at := t.source.Text, 0
	pass := func(to int) (passed string) {
		size := 0
		for ; at < to; at, size = at+1, size+1 {
			if strings.HasPrefix(rest[size:], "\r\n") {
				size++
			}
		}
		passed, rest = rest[:size], rest[size:]
		return passed
	}
	for _, edit := range edits {
		if edit.Start < at {
			return nil, errors.New("two answers share their text")
		}
		out.WriteString(pass(edit.Start))
		out.WriteString(strings.ReplaceAll(edit.Text, "\n", firstLineEnd(rest, t.source.Text, "\n")))
		pass(edit.End)
	}
	data, err := t.encode(out.String() + rest)
	if err != nil {
		return nil, fmt.Errorf("the answer cannot be written in %s; save the page as UTF-8", t.charset())
	}
	return newText(t.Name, t.source.Path, data)
}

func firstLineEnd(texts ...string) string {
	for _, text := range texts {
		if at := strings.IndexAny(text, "\r\n"); at >= 0 && strings.HasPrefix(text[at:], "\r\n") {
			return "\r\n"
		} else if at >= 0 {
			return text[at : at+1]
		}
	}
	return ""
}

// replace gives the file another version's content.
func (t *Text) replace(with *Text) error {
	info, err := os.Stat(t.Name)
	if err != nil {
		return err
	}
	// The system would let root write it.
	if info.Mode()&0o200 == 0 {
		return fmt.Errorf("%s is read-only; make it writable to update it", t.Name)
	}
	if now, err := os.ReadFile(t.Name); err != nil || !bytes.Equal(now, t.data) {
		return errors.Join(err, errors.New("the file has changed since it was read; run the command again"))
	}
	draft, err := overwrite.Begin(t.Name)
	if err != nil {
		return err
	}
	if _, err = draft.Write(with.data); err == nil {
		err = draft.Commit()
	}
	return errors.Join(err, draft.Close())
}
