//go:build !playground

package options

import (
	"evloop/cmd/evloop/internal/document"
	"evloop/engine"
)

func namesFence(name string) bool { return document.NamesFence(name) }

func fenceAsPrelude(name string) (engine.Source, error) {
	fence, err := document.LoadFence(name)
	if err != nil {
		return engine.Source{}, err
	}
	return fence.AsPrelude(), nil
}
