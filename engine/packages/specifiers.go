// Package packages holds what Node's resolver and a bundler share: where packages are looked for, what a package.json maps
// a specifier to, and how their files are read.
package packages

import (
	"path"
	"strings"
)

// IsPath reports whether a specifier is absolute or relative, and so names no package.
func IsPath(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return specifier != "" && (first == "" || first == "." || first == "..")
}

// Split gives "@a/b" and "./c" for "@a/b/c". The subpath of the package itself is ".".
func Split(specifier string) (name, subpath string) {
	segments := 1
	if strings.HasPrefix(specifier, "@") {
		segments = 2
	}
	parts := strings.SplitN(specifier, "/", segments+1)
	name = strings.Join(parts[:min(segments, len(parts))], "/")
	return name, "." + specifier[len(name):]
}

// Folders lists where the packages of a folder's files may be installed, nearest first.
func Folders(folder string) (folders []string) {
	for ; ; folder = path.Dir(folder) {
		if path.Base(folder) != "node_modules" {
			folders = append(folders, path.Join(folder, "node_modules"))
		}
		if folder == path.Dir(folder) {
			return folders
		}
	}
}
