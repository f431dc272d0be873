//go:build playground

package options

import (
	"errors"

	"evloop/engine"
)

// The playground has no Markdown files, and is smaller without their parser.

func namesFence(string) bool { return false }

func fenceAsPrelude(string) (engine.Source, error) { return engine.Source{}, errors.ErrUnsupported }
