package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// visit asks visit-pages.js for one run of a program, which lasts about so many milliseconds.
type visit struct {
	File  string `json:"file"`
	Lasts int64  `json:"lasts"`
}

// observe returns the lines of each run of each file, and keeps them for -again.
func observe(ctx context.Context, o options, programs []*program) (printed map[string][][]string, err error) {
	kept := filepath.Join(o.Out, fmt.Sprintf("%s-from%d.json", o.browser, o.Seed))
	var data []byte
	if o.again {
		data, err = os.ReadFile(kept)
	} else if data, err = visitAll(ctx, o, programs); err == nil {
		err = os.WriteFile(kept, data, 0o600)
	}
	if err != nil {
		return nil, err
	}
	return printed, json.Unmarshal(data, &printed)
}

func visitAll(ctx context.Context, o options, programs []*program) ([]byte, error) {
	var visits []visit
	for range o.Runs {
		for _, p := range programs {
			visits = append(visits, visit{p.file, p.explorer.Result().Time.Milliseconds()})
		}
	}
	request, err := json.Marshal(visits)
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, "node", filepath.Join("scripts", "browser-differential", "visit-pages.js"), o.browser)
	command.Stdin, command.Stderr = bytes.NewReader(request), os.Stderr
	return command.Output()
}
