package loader

import (
	"path"

	"evloop/engine"
)

// Main compiles the file that a worker starts with, and throws what Node would. It returns what CommonJS or
// ESModule does. The run's own entry keeps the format that it was given, as entryIsModule says.
func (l *Loader) Main(specifier string, entryIsModule bool) (run func(), isModule bool) {
	file := l.findRequired(specifier, specifier, "/")
	if file == "" {
		thrown := l.agent.NewError("Error", "Cannot find module '"+specifier+"'")
		l.put(thrown, "code", l.text("MODULE_NOT_FOUND"))
		l.put(thrown, "requireStack", l.list(nil))
		panic(thrown)
	}
	source := engine.Source{Path: file, Text: l.read(file)}
	switch format := l.formatOf(file); {
	case file == l.entry.Path:
		isModule = entryIsModule
	case format == undecided, format == commonJS && entryIsModule && path.Ext(file) == ".js" && path.Ext(l.entry.Path) == ".js":
		isModule = l.formatBySyntax(source) == esModule
	case format == commonJS || format == esModule:
		isModule = format == esModule
	default:
		l.agent.Refuse("a worker that starts from a " + path.Ext(file) + " file")
	}
	return l.compileMain(source, isModule), isModule
}

func (l *Loader) compileMain(source engine.Source, isModule bool) func() {
	compile := l.CommonJS
	if isModule {
		compile = l.ESModule
	}
	run, err := compile(source)
	l.throwIfUncompiled(source.Path, err)
	return run
}

// Eval is Main for a worker that is given its code. That is a classic script, with CommonJS's names as globals.
func (l *Loader) Eval(source engine.Source) (run func(), isModule bool) {
	if l.profile.stripsTypes && engine.HasModuleSyntax(source) {
		return l.compileMain(source, true), true
	}
	run, err := l.agent.CompileScript(source)
	l.throwIfUncompiled(source.Path, err)
	name, global := path.Base(source.Path), l.vm.GlobalObject()
	m := l.newCommonJS(name, source.Path, nil)
	l.put(global, "module", m.object)
	l.put(global, "exports", m.exports())
	l.put(global, "__dirname", l.text("."))
	l.put(global, "require", l.requireFunction(m))
	l.put(global, "__filename", l.text(name))
	return run, false
}
