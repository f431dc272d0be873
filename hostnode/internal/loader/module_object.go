package loader

import (
	"path"
	"reflect"

	"github.com/dop251/goja"
)

var proxyType = reflect.TypeFor[goja.Proxy]()

func (l *Loader) newCommonJS(id, file string, parent *commonJSModule) *commonJSModule {
	if l.prototype == nil {
		l.modules = map[*goja.Object]*commonJSModule{}
		l.prototype = l.modulePrototype()
	}
	object := l.vm.CreateObject(l.prototype)
	m := &commonJSModule{object: object, file: file, parent: parent}
	l.modules[object] = m
	l.put(object, "id", l.text(id))
	if !l.profile.legacyModuleObject {
		l.put(object, "path", l.text(path.Dir(file)))
	}
	l.put(object, "exports", l.vm.NewObject())
	if l.profile.legacyModuleObject {
		l.put(object, "parent", l.parentOf(m))
	}
	l.put(object, "filename", l.text(file))
	l.put(object, "loaded", l.vm.ToValue(false))
	l.put(object, "children", l.vm.NewArray())
	paths := l.vm.NewArray()
	for i, folder := range packageFolders(path.Dir(file)) {
		l.put(paths, l.vm.ToValue(i).String(), l.text(folder))
	}
	l.put(object, "paths", paths)
	return m
}

func (l *Loader) modulePrototype() *goja.Object {
	prototype := l.vm.NewObject()
	receiver := func(c goja.FunctionCall, member string) *commonJSModule {
		object, _ := c.This.(*goja.Object)
		if l.modules[object] == nil {
			l.agent.Refuse("module." + member + " on something other than a loaded module")
		}
		return l.modules[object]
	}
	l.agent.Values.DefineLazily(prototype, "require", true, func() goja.Value {
		return l.agent.Function("", 1, func(c goja.FunctionCall) goja.Value { return l.require(receiver(c, "require"), c.Argument(0)) })
	})
	l.agent.Values.DefineLazily(prototype, "constructor", false, func() goja.Value {
		load, _ := l.host.Builtin("module")
		return load()
	})
	parent := l.vm.ToValue(func(c goja.FunctionCall) goja.Value { return l.parentOf(receiver(c, "parent")) })
	_ = prototype.DefineAccessorProperty("parent", parent, nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return prototype
}

func (l *Loader) parentOf(m *commonJSModule) goja.Value {
	switch {
	case m.parent != nil:
		return m.parent.object
	case m.object.Get("id").String() == ".":
		return goja.Null()
	}
	return goja.Undefined()
}

func (l *Loader) requireFunction(m *commonJSModule) goja.Value {
	require := l.agent.Function("require", 1, func(c goja.FunctionCall) goja.Value { return l.require(m, c.Argument(0)) })
	l.agent.Values.DefineLazily(require, "resolve", true, func() goja.Value { return l.resolveFunction(m) })
	main := goja.Undefined()
	if l.main != nil {
		main = l.main.object
	}
	l.put(require, "main", main)
	l.agent.Values.DefineLazily(require, "extensions", true, func() goja.Value { return l.agent.Values.StandIn("require.extensions", false) })
	l.put(require, "cache", l.requireCache())
	return require
}

func childrenOf(parent *commonJSModule) *goja.Object {
	if parent == nil {
		return nil
	}
	if children, ok := parent.object.Get("children").(*goja.Object); ok && children.ClassName() == "Array" {
		return children
	}
	return nil
}

func (l *Loader) adopt(parent *commonJSModule, child *goja.Object) {
	if children := childrenOf(parent); children != nil && l.invoke(children, "indexOf", child).ToInteger() < 0 {
		l.invoke(children, "push", child)
	}
}

func (l *Loader) disown(m *commonJSModule) {
	if children := childrenOf(m.parent); children != nil {
		if index := l.invoke(children, "indexOf", m.object); index.ToInteger() >= 0 {
			l.invoke(children, "splice", index, l.vm.ToValue(1))
		}
	}
}
