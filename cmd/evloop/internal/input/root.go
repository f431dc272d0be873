package input

import (
	"fmt"
	"os"
	"path/filepath"

	"evloop/cmd/evloop/internal/looks"
)

// Root is the real path of the folder under which a snippet may read.
type Root string

// RootOf returns the folder that --root names, or the snippet's own if named is empty.
func RootOf(snippet Snippet, named string) (Root, error) {
	if named == "" {
		return Root(snippet.Folder()), nil
	}
	looks.At(named, looks.Entry)
	path, err := RealPath(named)
	if err != nil {
		return "", fmt.Errorf("--root: %w", Unreadable(named, err))
	}
	if !Root(path).Holds(snippet.Folder()) {
		return "", fmt.Errorf("--root: %s is not a folder that holds %s; name its folder or one above", named, snippet.Name)
	}
	return Root(path), nil
}

// WorkingFolder is the snippet's working folder, with forward slashes. It is the real one unless that
// is outside the root, where no relative path could be read.
func (r Root) WorkingFolder(snippet Snippet) string {
	folder, err := workingFolder()
	if err != nil || !r.Holds(folder) {
		folder = snippet.Folder()
	}
	return filepath.ToSlash(folder)
}

// Neighbour finds a file that a snippet names. It is relative to the snippet and must be under the root.
func (r Root) Neighbour(snippet Snippet, name string) (string, error) {
	path := filepath.FromSlash(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(snippet.Folder(), path)
	}
	looks.At(path, looks.Entry)
	if !r.Encloses(path) {
		return "", fmt.Errorf("%s is outside the folder that the snippet may read; widen that with --root", name)
	}
	if resolved, err := RealPath(path); err == nil {
		path = resolved
	}
	return Shortest(path), nil
}

// Encloses reports whether a path leads under the root. One that does not exist is judged by the part that does,
// and a broken link counts as outside, so that the answer does not tell what exists there.
func (r Root) Encloses(path string) bool {
	for {
		if resolved, err := RealPath(path); err == nil {
			return r.Holds(resolved)
		}
		if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
			return false
		}
		path = filepath.Dir(path)
	}
}

// Holds reports whether a real path is the root or is under it.
func (r Root) Holds(path string) bool {
	relative, err := filepath.Rel(string(r), path)
	return err == nil && filepath.IsLocal(relative)
}

// RealPath resolves links before it cleans the path, since ".." after a link leaves the link's target.
func RealPath(name string) (string, error) {
	path, err := filepath.EvalSymlinks(name)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	if os.IsPathSeparator(path[0]) || filepath.VolumeName(path) != "" {
		return filepath.Abs(path) // On Windows, \dir and C:dir are neither absolute nor under the working folder.
	}
	folder, err := workingFolder()
	return filepath.Join(folder, path), err
}

func workingFolder() (string, error) {
	folder, err := os.Getwd()
	if err != nil {
		return "", fmt.Errorf("cannot find the working folder: %w", err)
	}
	return filepath.EvalSymlinks(folder)
}

// Shortest writes a real path for a message: with forward slashes, and relative to the working folder, if it is under that.
func Shortest(path string) string {
	if folder, err := workingFolder(); err == nil {
		if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

// Project is the folder of the snippet's nearest package.json, if that is above the root. Otherwise it is the root.
func (r Root) Project(snippet Snippet) string {
	if folder, found := NearestPackage(snippet.Folder()); found && !r.Holds(folder) {
		return folder
	}
	return string(r)
}

// NearestPackage is Node's LOOKUP_PACKAGE_SCOPE: https://nodejs.org/api/esm.html#resolution-algorithm-specification
func NearestPackage(folder string) (scope string, found bool) {
	for ; filepath.Base(folder) != "node_modules"; folder = filepath.Dir(folder) {
		manifest := filepath.Join(folder, "package.json")
		looks.At(manifest, looks.Entry)
		if info, err := os.Stat(manifest); err == nil && info.Mode().IsRegular() {
			return folder, true
		}
		if filepath.Dir(folder) == folder {
			break
		}
	}
	return "", false
}
