package engine

import (
	"errors"
	"fmt"
)

// SyntaxError says why the entry or a prelude cannot be run.
type SyntaxError struct {
	Place Place `json:"place"`
	// Column is the byte offset of the fault within Text.
	Column int `json:"column"`
	// Text is the line that holds the fault.
	Text    string `json:"text"`
	Message string `json:"message"`
	// Hint names the likely cause and its fix, if one is known.
	Hint string `json:"hint,omitempty"`
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d: %s", e.Place.File, e.Place.Line, e.Message)
}

func syntaxMessage(err error) string {
	var fault *SyntaxError
	if errors.As(err, &fault) {
		return fault.Message
	}
	return err.Error()
}
