package engine

import (
	"maps"
	"slices"
	"strings"

	"evloop/engine/internal/madeup"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/v8"
)

func (a *agent) errorsHost() v8.Host {
	dialect := a.run.dialect
	return v8.Host{
		Node: dialect.node, InBrowser: dialect.inBrowser, SpiderMonkey: dialect.spiderMonkey,
		Code: a.codeAt, IsLanguage: isLanguageLibrary, Refuse: a.Refuse,
		WithOwnFrames: a.withOwnFrames, OwnFrames: a.ownFrames, Guessed: a.guessedWords,
		Awaiters: func(most int) []promise.Awaiter { return a.promises.Awaiters(most) },
	}
}

// frameStart begins each frame in the text of a stack.
const frameStart = "\n    at "

// withOwnFrames has more frames in another world, and changes each since any could have come before it.
func (a *agent) withOwnFrames(frames string) string {
	if a.makeUp(madeup.StackFrames) == madeup.Shown {
		return frames
	}
	return strings.ReplaceAll(frames, frameStart, frameStart+" ") + strings.Repeat(frameStart+"runtime (internal:1:1)", 9)
}

func (a *agent) ownFrames(most int) int {
	if a.makeUp(madeup.StackFrames) == madeup.Shown {
		return most
	}
	return most / 2
}

func (a *agent) guessedWords(message string) string {
	if a.makeUp(madeup.Wording) == madeup.Shown {
		return message
	}
	return "other words"
}

func (a *agent) codeAt(path string) *v8.Code {
	if script := a.scripts[path]; script != nil {
		return &script.code
	}
	return nil
}

func isLanguageLibrary(path string) bool {
	name, isShared := strings.CutPrefix(strings.TrimSuffix(path, ".js"), builtinPrefix+"engine/")
	return isShared && (name == "proxy" || name == "locale" || slices.Contains(slices.Collect(maps.Values(fromLibraries)), name))
}
