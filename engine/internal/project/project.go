// Package project lets a host load modules from beyond a snippet's root: the code of the project that the snippet is part
// of, and the packages that are installed for it. Nothing else there can be read, and the snippet's fs sees none of it.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"evloop/engine/internal/overlay"
)

const packagesFolder, manifest = "node_modules", "package.json"

var codeExtensions = []string{".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".jsx", ".tsx", ".css"}

// Disk remembers what the runs of one program have found. Paths are written as the snippet sees them.
type Disk struct {
	// Consults, if set, is told of each path on the disk that is about to be looked at.
	Consults func(path string, isListing bool)

	folder, volume string
	mostBytes      int64
	// entries holds an entry for each path, and contents the bytes of each real one.
	entries, contents sync.Map
}

type entry struct {
	// real is that of the part of the path that exists, and info is nil unless that is all of it.
	real string
	info fs.FileInfo
	// isBroken says that the next part is a link that leads nowhere.
	isBroken bool
}

// NewDisk takes the real path of the project's folder. It reads no file that is longer than mostBytes.
func NewDisk(folder string, mostBytes int) *Disk {
	return &Disk{folder: overlay.WithoutVolume(folder), volume: filepath.VolumeName(folder), mostBytes: int64(mostBytes)}
}

func (d *Disk) onDisk(name string) string { return d.volume + filepath.FromSlash(name) }

func (d *Disk) find(name string) entry {
	if known, ok := d.entries.Load(name); ok {
		return known.(entry)
	}
	if d.Consults != nil {
		d.Consults(d.onDisk(name), false)
	}
	var found entry
	if target, err := filepath.EvalSymlinks(d.onDisk(name)); err == nil && filepath.VolumeName(target) == d.volume {
		found.real = overlay.WithoutVolume(target)
		found.info, _ = os.Stat(target) // What cannot be described counts as missing.
	} else if parent := path.Dir(strings.TrimSuffix(name, "/")); parent != name {
		_, err := os.Lstat(d.onDisk(name))
		above := d.find(parent)
		found = entry{real: above.real, isBroken: above.isBroken || err == nil}
	}
	d.entries.Store(name, found)
	return found
}

func (d *Disk) read(file entry) ([]byte, error) {
	if known, ok := d.contents.Load(file.real); ok {
		return known.([]byte), nil
	}
	if !file.info.Mode().IsRegular() {
		return nil, fmt.Errorf("no regular file: %w", errors.ErrUnsupported)
	}
	if file.info.Size() > d.mostBytes {
		return nil, fmt.Errorf("it has more than %d bytes (--max-source)", d.mostBytes)
	}
	data, err := os.ReadFile(d.onDisk(file.real))
	if err == nil {
		d.contents.Store(file.real, data)
	}
	return data, err
}

// Files is what a host loads modules from.
type Files interface {
	Stat(name string) (fs.FileInfo, error)
	Realpath(name string) (string, error)
	ReadFile(name string) ([]byte, error)
}

// modules is the snippet's own files, and beyond them the project's. Its errors are theirs.
type modules struct {
	own  *overlay.Tree
	disk *Disk
	// folders holds the project's, and that of each package which a link in a node_modules has led to.
	folders []string
}

// View returns the modules for one agent of a run. Disk may be nil.
func View(own *overlay.Tree, disk *Disk) Files {
	if disk == nil {
		return own
	}
	return &modules{own, disk, []string{disk.folder}}
}

func holds(folder, name string) bool {
	return name == folder || strings.HasPrefix(name, strings.TrimSuffix(folder, "/")+"/")
}

// admits reports whether a path lies in one of the folders, or in a node_modules above one, where Node would look.
func (m *modules) admits(name string) bool {
	owner, _, isInstalled := strings.Cut(name+"/", "/"+packagesFolder+"/")
	return slices.ContainsFunc(m.folders, func(folder string) bool { return holds(folder, name) || isInstalled && holds(owner, folder) })
}

// followLinks admits the packages on a path's way that are links to elsewhere, as those of a workspace are.
func (m *modules) followLinks(name string) {
	names := strings.Split(name, "/")
	for i, each := range names[:len(names)-1] {
		end := i + 2
		if strings.HasPrefix(names[i+1], "@") {
			end++
		}
		if each != packagesFolder || end > len(names) || !m.admits(m.disk.find(strings.Join(names[:i+1], "/")).real) {
			continue
		}
		installed := strings.Join(names[:end], "/")
		if target := m.disk.find(installed).real; !m.admits(target) && m.disk.find(installed+"/"+manifest).info != nil {
			m.folders = append(m.folders, target)
		}
	}
}

// beyond is for a path that is outside the root.
func (m *modules) beyond(name string) (entry, error) {
	name = path.Clean(name)
	if !m.admits(name) {
		return entry{}, overlay.ErrOutsideRoot
	}
	m.followLinks(name)
	switch found := m.disk.find(name); {
	case found.isBroken || !m.admits(found.real):
		return entry{}, overlay.ErrOutsideRoot
	case found.info == nil:
		if _, err := m.own.ReadDir(found.real); err == nil {
			return entry{}, overlay.ErrOutsideRoot // The snippet has made a link of its own.
		}
		return entry{}, syscall.ENOENT
	default:
		return found, nil
	}
}

func (m *modules) Stat(name string) (fs.FileInfo, error) {
	if info, err := m.own.Stat(name); !errors.Is(err, overlay.ErrOutsideRoot) {
		return info, err
	}
	found, err := m.beyond(name)
	return found.info, err
}

func (m *modules) Realpath(name string) (string, error) {
	if resolved, err := m.own.Realpath(name); !errors.Is(err, overlay.ErrOutsideRoot) {
		return resolved, err
	}
	found, err := m.beyond(name)
	return found.real, err
}

// ReadFile gives code, manifests and the JSON of installed packages. Any other file may hold secrets.
func (m *modules) ReadFile(name string) ([]byte, error) {
	if data, err := m.own.ReadFile(name); !errors.Is(err, overlay.ErrOutsideRoot) {
		return data, err
	}
	found, err := m.beyond(name)
	if err != nil {
		return nil, err
	}
	extension := path.Ext(found.real)
	isPackageData := extension == ".json" && strings.Contains(strings.TrimPrefix(found.real, m.disk.folder), "/"+packagesFolder+"/")
	if !slices.Contains(codeExtensions, extension) && path.Base(found.real) != manifest && !isPackageData {
		return nil, overlay.ErrOutsideRoot
	}
	return m.disk.read(found)
}
