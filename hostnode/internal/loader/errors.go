package loader

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
)

// coded makes one of Node's errors.
func (l *Loader) coded(class, code, message string) *goja.Object {
	return l.errorOf("coded", l.vm.Get(class), l.text(code), l.text(message))
}

func (l *Loader) errorOf(maker string, args ...goja.Value) *goja.Object {
	return l.invoke(l.agent.Require("internal/errors"), maker, args...).ToObject(l.vm)
}

func (l *Loader) checkString(name string, value goja.Value) string {
	if !goja.IsString(value) {
		panic(l.errorOf("invalidArgType", l.text(name), l.text("string"), value))
	}
	return value.String()
}

func (l *Loader) unknownBuiltin(specifier string) *goja.Object {
	return l.coded("Error", "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: "+specifier)
}

// throwIfUncompiled throws a dependency's syntax error, with the faulty line above its stack as in Node.
func (l *Loader) throwIfUncompiled(file string, err error) {
	if err == nil {
		return
	}
	var fault *engine.SyntaxError
	if !errors.As(err, &fault) {
		l.agent.Refuse(fmt.Sprintf("%s (%v)", path.Base(file), err))
	}
	thrown := l.agent.NewError("SyntaxError", fault.Message)
	_ = thrown.Set("stack", fmt.Sprintf("%s:%d\n%s\n%s^\n\n%s",
		file, fault.Place.Line, fault.Text, strings.Repeat(" ", fault.Column), thrown.Get("stack")))
	panic(thrown)
}

// messageOf returns the message of a thrown error of that class, or "".
func messageOf(thrown goja.Value, class string) string {
	object, ok := thrown.(*goja.Object)
	if !ok || object.ClassName() != "Error" || !goja.IsString(object.Get("message")) {
		return ""
	}
	if name := object.Get("name"); name == nil || name.String() != class {
		return ""
	}
	return object.Get("message").String()
}

// reword changes an error's message, in its stack too.
func reword(thrown goja.Value, message string) {
	object := thrown.(*goja.Object)
	if stack := object.Get("stack"); goja.IsString(stack) {
		_ = object.Set("stack", strings.Replace(stack.String(), object.Get("message").String(), message, 1))
	}
	_ = object.Set("message", message) // A frozen error keeps its words.
}

// commonJSNames holds the advice for each name that only CommonJS has.
var commonJSNames = map[string]string{
	"require":    "replace require() with import",
	"module":     "use export instead of module.exports/exports",
	"exports":    "use export instead of module.exports/exports",
	"__filename": "use import.meta.filename instead",
	"__dirname":  "use import.meta.dirname instead",
}

// explainCommonJSName adds Node's advice to the error of an ES module that used require or its like.
func (l *Loader) explainCommonJSName(thrown goja.Value, j *job) {
	message := messageOf(thrown, "ReferenceError")
	name, ok := strings.CutSuffix(message, " is not defined")
	advice := commonJSNames[name]
	if !ok || advice == "" {
		return
	}
	if l.profile.ambiguous != notAmbiguous && j.module.HasTopLevelAwait() {
		blamed := "'" + name + "'"
		if l.profile.ambiguous == blamesRequire {
			blamed, advice = "require()", commonJSNames["require"]
		}
		reword(thrown, "Cannot determine intended module format because both "+blamed+" and top-level await are present. "+
			"If the code is intended to be CommonJS, wrap await in an async function. "+
			"If the code is intended to be an ES module, "+advice+".")
		l.put(thrown.(*goja.Object), "code", l.text("ERR_AMBIGUOUS_MODULE_SYNTAX"))
		return
	}
	message += " in ES module scope"
	if name == "require" {
		message += ", you can use import instead"
	}
	if path.Ext(j.file) == ".js" {
		if scope, _ := l.scopeOf(j.file); scope != nil && scope.format == esModule {
			message += "\nThis file is being treated as an ES module because it has a '.js' file extension and '" + scope.path() +
				`' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`
		}
	}
	reword(thrown, message)
}
