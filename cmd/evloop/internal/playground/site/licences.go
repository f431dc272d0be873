package site

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	npmPackage  = regexp.MustCompile(`^.*node_modules/((?:@[^/]+/)?[^/]+)`)
	licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|attrib)`)
)

// addLicences gathers those of Go, and of each module and package that has a part in the site.
func (b *builder) addLicences(ctx context.Context) error {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	modules, err := output(ctx, forBrowsers, "go", "list", "-deps", "-f", format, enginePackage, esbuildPackage)
	if err != nil {
		return err
	}
	folders := map[string]string{"Go": b.goRoot}
	for line := range strings.Lines(modules) {
		if name, folder, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			folders[name] = folder
		}
	}
	for _, file := range b.bundled {
		if match := npmPackage.FindStringSubmatch(file); match != nil {
			folders[match[1]] = filepath.Join(b.web, match[0])
		}
	}
	text := bytes.NewBufferString("The playground holds code of these projects.\n")
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		licences, err := licencesIn(folders[name])
		if err != nil {
			return fmt.Errorf("the licence of %s: %w", name, err)
		}
		fmt.Fprintf(text, "\n==== %s ====\n\n%s", name, licences)
	}
	b.files["licences.txt"] = text.Bytes()
	return nil
}

func licencesIn(folder string) (all []byte, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && licenceFile.MatchString(entry.Name()) {
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			all = append(append(all, text...), '\n')
		}
	}
	if all == nil {
		return nil, fmt.Errorf("there is none in %s", folder)
	}
	return all, nil
}
