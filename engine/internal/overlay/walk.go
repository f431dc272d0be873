package overlay

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Linux's limits.
const (
	maxLinks      = 40
	maxNameLength = 255
	maxPathLength = 4095
)

// lastLink says what to do when a path ends in a link.
type lastLink bool

const (
	followLink lastLink = true
	keepLink   lastLink = false
)

// place is where a path leads.
type place struct {
	// folders and names run from the top down, with links resolved. Both are empty for the top itself,
	// and when the walk failed before the last name.
	folders []*node
	names   []string
	node    *node
}

func (p place) folder() *node { return p.folders[len(p.folders)-1] }

func (p place) name() string {
	if len(p.names) == 0 {
		return "/"
	}
	return p.names[len(p.names)-1]
}

// isFree reports whether something can be made at a place whose walk ended with err.
func (p place) isFree(err error) bool {
	return len(p.folders) > 0 && (errors.Is(err, syscall.ENOENT) || errors.Is(err, ErrOutsideRoot) && p.folder().others == scratch)
}

func split(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == filepath.Separator })
}

func join(names []string) string { return "/" + strings.Join(names, "/") }

// walk resolves a path a name at a time, so that the disk is never asked to follow a link or "..".
func (t *Tree) walk(path string, last lastLink) (place, error) {
	if len(path) > maxPathLength {
		return place{}, syscall.ENAMETOOLONG
	}
	at, rest, links := place{node: t.top}, split(path), 0
	mustBeFolder := strings.HasSuffix(path, "/")
	for len(rest) > 0 {
		name := rest[0]
		rest = rest[1:]
		if !at.node.mode.IsDir() {
			return place{}, syscall.ENOTDIR
		}
		if name == "." || name == ".." {
			if name == ".." {
				at = at.parent()
			}
			continue
		}
		child, err := t.child(at, name)
		at = place{append(at.folders, at.node), append(at.names, name), child}
		switch {
		case err != nil && len(rest) > 0:
			return place{}, err
		case err != nil:
			return at, err
		case child.isLink() && (len(rest) > 0 || last == followLink || mustBeFolder):
			if links++; links > maxLinks {
				return place{}, syscall.ELOOP
			}
			target := string(child.data)
			rest, at = slices.Concat(split(target), rest), at.parent()
			if strings.HasPrefix(target, "/") {
				at = place{node: t.top}
			}
		}
	}
	if mustBeFolder && !at.node.mode.IsDir() {
		return place{}, syscall.ENOTDIR
	}
	return at, nil
}

func (p place) parent() place {
	depth := len(p.folders) - 1
	if depth < 0 {
		return p
	}
	return place{p.folders[:depth], p.names[:depth], p.folders[depth]}
}

func (t *Tree) child(at place, name string) (*node, error) {
	folder := at.node
	t.useEntry(folder, name, Reads)
	child, seen := folder.children[name]
	switch {
	case child != nil:
		t.consult(child.source, "", false) // A listing may have loaded it, which depends only on its name.
		return child, nil
	case len(name) > maxNameLength:
		return nil, syscall.ENAMETOOLONG
	case seen:
		return nil, syscall.ENOENT
	case folder.source != "":
		t.consult(folder.source, name, false)
		return t.loadChild(folder, name)
	case folder.others == known, folder.others == aboveRoot && !t.mayExist(join(slices.Concat(at.names, []string{name}))):
		return nil, syscall.ENOENT
	}
	return nil, ErrOutsideRoot
}
