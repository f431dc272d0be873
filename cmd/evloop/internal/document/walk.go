package document

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/looks"
	"evloop/cmd/evloop/internal/units"
)

// Found is a file to check.
type Found struct {
	// Name has forward slashes on every system, which every shell leaves alone.
	Name string
	// Named means that it was given itself, and not through its folder.
	Named bool
	// Stray means that it is a link, found in a folder, to a file that is under none of the paths given.
	Stray bool
}

// Find lists the files at and under some paths, each once, in an order that is the same everywhere.
func Find(paths []string) (found []Found, err error) {
	indexes := map[string]int{}
	var roots []input.Root
	for _, given := range paths {
		if path, err := input.RealPath(given); err == nil {
			roots = append(roots, input.Root(path))
		}
	}
	add := func(name string, named bool) {
		path, err := input.RealPath(name)
		if err != nil {
			path = name // Loading will report it.
		}
		if at, known := indexes[path]; known {
			found[at].Named = found[at].Named || named
			return
		}
		stray := !named && !slices.ContainsFunc(roots, func(root input.Root) bool { return root.Holds(path) })
		indexes[path], found = len(found), append(found, Found{filepath.ToSlash(name), named, stray})
	}
	for _, root := range paths {
		looks.At(root, looks.Entry)
		switch info, err := os.Stat(root); {
		case err != nil:
			return nil, input.Unreadable(root, err)
		case info.IsDir():
			if err := walk(root, add); err != nil {
				return nil, err
			}
		case filepath.Ext(root) != "" && !checkable(root):
			return nil, fmt.Errorf("%s is not a %s file", root, units.OneOf(slices.Concat(input.Extensions, MarkdownExtensions)))
		default:
			add(root, true)
		}
	}
	return found, nil
}

// FindChanged is Find for the files of a commit. None counts as named, and a NAME.out stands for its script or page.
func FindChanged(paths []string) ([]Found, error) {
	var owners []string
	for _, path := range paths {
		extension := filepath.Ext(path)
		if !strings.EqualFold(extension, ".out") {
			owners = append(owners, path)
			continue
		}
		for _, own := range input.Extensions {
			owner := strings.TrimSuffix(path, extension) + own
			if _, err := os.Stat(owner); err == nil {
				owners = append(owners, owner)
			}
		}
	}
	found, err := Find(owners)
	for i := range found {
		found[i].Named = false
	}
	return found, err
}

// walk follows links to files, but not to folders, which could loop.
func walk(folder string, add func(name string, named bool)) error {
	looks.At(folder, looks.Search)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return input.Unreadable(folder, err)
	}
	for _, entry := range entries {
		switch name := filepath.Join(folder, entry.Name()); {
		case isLeftOut(entry.Name()):
		case entry.IsDir():
			if err := walk(name, add); err != nil {
				return err
			}
		case checkable(name) && isFile(name, entry):
			add(name, false)
		}
	}
	return nil
}

func isLeftOut(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// IsSought reports whether a search of its folder would take a path, or go into it.
func IsSought(path string) bool {
	info, err := os.Lstat(path)
	return !isLeftOut(filepath.Base(path)) && (checkable(path) || err == nil && info.IsDir())
}

func isFile(name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	looks.At(name, looks.Entry)
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func checkable(name string) bool {
	return IsMarkdown(name) || slices.Contains(input.Extensions, strings.ToLower(filepath.Ext(name)))
}
