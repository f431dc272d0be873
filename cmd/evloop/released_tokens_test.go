package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// releasedToken is a schedule that a release gave for one order of a case. Users keep these, so each must replay for good.
type releasedToken struct {
	// File is relative to testdata.
	File   string   `json:"file"`
	Host   string   `json:"host"`
	Token  string   `json:"token"`
	Stdout []string `json:"stdout"`
}

// releasedTokens is how many have been released. The list only grows.
const releasedTokens = 52

func TestReleasedTokensReplay(t *testing.T) {
	t.Parallel()
	top := realPath(t, testdataFolder)
	data, err := os.ReadFile(filepath.Join(top, "released-tokens.json"))
	if err != nil {
		t.Fatal(err)
	}
	var tokens []releasedToken
	if err := json.Unmarshal(data, &tokens); err != nil || len(tokens) < releasedTokens {
		t.Fatalf("%d of the %d released tokens are listed: %v", len(tokens), releasedTokens, err)
	}
	for _, released := range tokens {
		t.Run(released.File+"/"+released.Token, func(t *testing.T) {
			t.Parallel()
			config := configOf(t, readEntry(t, filepath.Join(top, strings.TrimSuffix(released.File, filepath.Ext(released.File)))))
			if config.Schedule = released.Token; config.Schedule == "" {
				t.Fatal("the entry has no token, so the typical order would run")
			}
			if diff := cmp.Diff(released.Stdout, runInProcess(t, released.Host, config).Stdout); diff != "" {
				t.Errorf("-released +now:\n%s", diff)
			}
		})
	}
}
