package watch

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"evloop/cmd/evloop/internal/input"
)

// place has the real paths of the working folder and of the user's home, if there is one.
type place struct{ folder, home string }

func placeOf(folder string) place {
	p := place{folder: folder}
	if home, err := os.UserHomeDir(); err == nil {
		p.home, _ = input.RealPath(home)
	}
	return p
}

// keyOf is the same for every spelling of a path, where the system ignores letter case.
func keyOf(path string) string {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.ToLower(path)
	}
	return path
}

func namesOf(path string) []string {
	return strings.FieldsFunc(path[len(filepath.VolumeName(path)):], func(r rune) bool { return r == '/' || r == filepath.Separator })
}

// follow resolves a path as the system does, and calls visit before it looks at each folder, link and file on the way.
// It returns the last of them, which may be missing.
func (p place) follow(path string, visit func(entry string)) (at string) {
	const mostLinks = 40
	var rest []string
	turnTo := func(folder, path string) {
		if at = folder; filepath.VolumeName(path) != "" {
			at = filepath.VolumeName(path) + string(filepath.Separator)
		} else if path != "" && os.IsPathSeparator(path[0]) {
			at = filepath.VolumeName(folder) + string(filepath.Separator)
		}
		rest = slices.Concat(namesOf(path), rest)
	}
	turnTo(p.folder, path)
	for links := 0; len(rest) > 0 && links < mostLinks; {
		at, rest = filepath.Join(at, rest[0]), rest[1:]
		visit(at)
		if target, err := os.Readlink(at); err == nil {
			turnTo(filepath.Dir(at), target)
			links++
		} else if info, err := os.Stat(at); err != nil || !info.IsDir() {
			break
		}
	}
	return at
}

// isRemote is true of an entry in the home folder or above it that a path only passes, or that is sought in every folder
// up to the top. To watch there, macOS would ask the user for access to the desktop, the downloads and so on.
func (p place) isRemote(entry string) bool {
	if folder := filepath.Dir(entry); folder == p.folder || p.home == "" || !input.Root(folder).Holds(p.home) {
		return false
	}
	if info, err := os.Lstat(entry); err == nil {
		return info.IsDir()
	}
	return filepath.Base(entry) == "package.json" || filepath.Base(entry) == "node_modules"
}
