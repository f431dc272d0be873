// Package overwrite changes the content of a user's file, and leaves the old content there if that fails.
//
// It writes into the file itself. Renaming another over it would lose its owner, its hard links and its attributes.
package overwrite

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Draft collects the new content of a regular file in a temporary one. It must be closed.
type Draft struct {
	target, spool *os.File
	size          int64
	// failure is the first write's that failed, after which the draft is never committed.
	failure error
}

const draftPrefix = "evloop-draft-"

// IsDraft reports whether a path is that of such a temporary file.
func IsDraft(path string) bool { return strings.HasPrefix(filepath.Base(path), draftPrefix) }

// Begin opens a file that exists, and does not change it yet.
func Begin(name string) (*Draft, error) {
	target, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	spool, err := os.CreateTemp("", draftPrefix+"*")
	if err != nil {
		return nil, errors.Join(err, target.Close())
	}
	return &Draft{target: target, spool: spool}, nil
}

func (d *Draft) Write(data []byte) (n int, err error) {
	if d.failure == nil {
		n, d.failure = d.spool.Write(data)
		d.size += int64(n)
	}
	return n, d.failure
}

// Commit gives the file what was written.
func (d *Draft) Commit() error {
	if d.failure != nil {
		return d.failure
	}
	info, err := d.target.Stat()
	if err != nil {
		return err
	}
	// The bytes that are to be replaced are kept behind the new ones.
	shared := min(info.Size(), d.size)
	if _, err := io.Copy(d.spool, io.NewSectionReader(d.target, 0, shared)); err != nil {
		return err
	}
	// The file grows first, so that a full disk shows while the old content is whole.
	var replaced int64
	if _, err = d.copyToTarget(shared, shared, d.size-shared); err == nil {
		replaced, err = d.copyToTarget(0, 0, shared)
	}
	if err == nil {
		return errors.Join(d.target.Truncate(d.size), d.target.Sync())
	}
	_, restoreErr := d.copyToTarget(0, d.size, replaced)
	return errors.Join(err, restoreErr, d.target.Truncate(info.Size()))
}

func (d *Draft) copyToTarget(to, from, length int64) (int64, error) {
	if _, err := d.target.Seek(to, io.SeekStart); err != nil {
		return 0, err
	}
	return io.Copy(d.target, io.NewSectionReader(d.spool, from, length))
}

// Close discards what was not committed.
func (d *Draft) Close() error {
	return errors.Join(d.target.Close(), d.spool.Close(), os.Remove(d.spool.Name()))
}
