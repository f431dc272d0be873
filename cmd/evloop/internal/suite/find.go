package suite

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/looks"
)

// testFile is https://nodejs.org/api/test.html#running-tests-from-the-command-line
var testFile = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`((^|/)(test|test-[^/]*|test/.*)|[.\-_]test)\.[cm]?[jt]s$`)
})

// Find lists each file that is named, and those in each folder that node --test would run. It follows no link within a folder.
func Find(paths []string) (files []string, err error) {
	for _, given := range paths {
		looks.At(given, looks.Entry)
		info, err := os.Stat(given)
		if err != nil {
			return nil, input.Unreadable(given, err)
		}
		if !info.IsDir() {
			files = append(files, filepath.ToSlash(filepath.Clean(given)))
			continue
		}
		// A folder that is named counts by its own name too, but not by those above it.
		own := ""
		if absolute, err := filepath.Abs(given); err == nil && filepath.Clean(given) != "." {
			own = filepath.Base(absolute) + "/"
		}
		err = fs.WalkDir(os.DirFS(given), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return input.Unreadable(filepath.Join(given, name), err)
			case entry.IsDir() && name != "." && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
				return fs.SkipDir
			case entry.IsDir():
				looks.At(filepath.Join(given, name), looks.Search)
			case entry.Type().IsRegular() && testFile().MatchString(own+name) && !strings.HasSuffix(name, ".d.ts"):
				files = append(files, filepath.ToSlash(filepath.Join(given, name)))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}
