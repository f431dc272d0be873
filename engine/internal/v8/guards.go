package v8

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
)

// Guards answers the checks that package lower puts before operations that can fail.
type Guards struct {
	*js.Realm
	*Host
	errors    *Errors
	iteration iteration
	// operand is the right side of the latest instanceof or in.
	operand *goja.Object
}

// Nullish returns an object on which any access throws the error that V8 throws for null or undefined.
func (g *Guards) Nullish(value goja.Value) goja.Value {
	at := g.errors.Stacks.Caller().at
	failure := func(format, key string) *goja.Object {
		sure := known
		if strings.HasPrefix(key, "[object ") {
			sure = likely // goja has turned the key into text, which V8 does not.
		}
		return g.errors.languageError("TypeError", fmt.Sprintf(format, value, key), sure, at)
	}
	read := func(key string) goja.Value { panic(failure("Cannot read properties of %s (reading '%s')", key)) }
	write := func(key string) bool { panic(failure("Cannot set properties of %s (setting '%s')", key)) }
	failing := g.ToValue(g.NewProxy(g.NewObject(), &goja.ProxyTrapConfig{
		Get:    func(_ *goja.Object, key string, _ goja.Value) goja.Value { return read(key) },
		GetSym: func(_ *goja.Object, key *goja.Symbol, _ goja.Value) goja.Value { return read(js.Describe(key)) },
		Set:    func(_ *goja.Object, key string, _, _ goja.Value) bool { return write(key) },
		SetSym: func(_ *goja.Object, key *goja.Symbol, _, _ goja.Value) bool { return write(js.Describe(key)) },
		DeleteProperty: func(*goja.Object, string) bool {
			panic(g.NewError("TypeError", noObject))
		},
	}))
	g.Touches.Trust(failing)
	return failing
}

// Destructure throws for an object pattern that met null or undefined in the source text given. With no text, it goes by the value.
func (g *Guards) Destructure(value goja.Value, property, text string) {
	text = cmp.Or(text, js.DescribeWithType(value))
	if property == "" {
		g.ThrowTypeError("Cannot destructure '%s' as it is %s.", text, value)
	}
	g.ThrowTypeError("Cannot destructure property '%s' of '%s' as it is %s.", property, text, value)
}

// iteration is the one that began last.
type iteration struct {
	value goja.Value
	// message is the error should it fail to begin.
	message goja.Value
}

// Iterating is told of a value just before it is iterated. It does not look at an object, since a getter or
// a proxy would notice. An empty message describes the value by its type. With none, it goes to a built-in,
// which does the same but may accept undefined.
func (g *Guards) Iterating(value, message goja.Value) {
	g.iteration = iteration{value, message}
	if js.IsNullish(value) && !goja.IsUndefined(message) {
		g.ThrowTypeError("%s", g.notIterable())
	}
}

// Spreading is Iterating for a spread argument, whose source text is given.
func (g *Guards) Spreading(value, text goja.Value) {
	if js.IsNullish(value) {
		g.ThrowTypeError("%s is not iterable (cannot read property %s)", text, value)
	}
	g.iteration = iteration{value, goja.Null()}
}

// notIterable words the failure of the last iteration, and forgets it.
func (g *Guards) notIterable() string {
	defer func() { g.iteration = iteration{} }()
	switch message := g.iteration.message; {
	case goja.IsUndefined(message), message.String() == "":
		return js.DescribeWithType(g.iteration.value) + noIterator
	case !goja.IsNull(message):
		return message.String()
	case g.Node < spreadWordingSince:
		return "Found non-callable @@iterator"
	}
	return "Spread syntax requires ...iterable[Symbol.iterator] to be a function"
}

// Heritage checks what a class extends.
func (g *Guards) Heritage(value goja.Value) {
	if _, ok := goja.AssertConstructor(value); !ok && !goja.IsNull(value) {
		sure := known
		if object, ok := value.(*goja.Object); ok && js.IsProxy(object) {
			sure = likely // V8 shows the target.
		}
		panic(g.errors.languageError("TypeError", "Class extends value "+js.Describe(value)+" is not a constructor or null", sure, frame{}))
	}
}

// Operand checks the right side of instanceof or, given the left side too, of in.
func (g *Guards) Operand(right goja.Value, left []goja.Value) {
	if object, ok := right.(*goja.Object); ok {
		g.operand = object
		return
	}
	if len(left) == 0 {
		g.ThrowTypeError("Right-hand side of 'instanceof' is not an object")
	}
	g.ThrowTypeError("Cannot use 'in' operator to search for '%s' in %s", js.Describe(left[0]), js.Describe(right))
}

// explain words the errors for which a guard has kept a value, or returns "".
func (g *Guards) explain(thrown *goja.Object, message string, site lower.Site) string {
	value := g.iteration.value
	entry, isPrimitive := strings.CutPrefix(message, "Value is not an object: ")
	key, isReadOnly := strings.CutPrefix(message, "Cannot assign to read only property '")
	switch {
	case message == "object is not iterable" && value != nil && !g.isIterable(value),
		message == noObject && site.Text == "" && value != nil && js.IsNullish(value) && g.inArrayFrom(thrown):
		return g.notIterable()
	case message == "prototype is not an object" && g.operand != nil:
		return fmt.Sprintf("Function has non-object prototype '%s' in instanceof check", js.Describe(g.OwnValue(g.operand, g.ToValue("prototype"))))
	case isPrimitive && site.Kind == lower.NewSite && strings.HasSuffix(site.Text, "Map") && value != nil:
		return "Iterator value " + entry + " is not an entry object"
	case isReadOnly && site.Kind == lower.AssignmentSite && strings.HasSuffix(key, "'") && !strings.HasPrefix(key, "#") && !strings.Contains(key, "' of "):
		return g.readOnly(strings.TrimSuffix(key, "'"))
	case strings.HasPrefix(message, "Receiver is not an object: ") && site.Kind == lower.AssignmentSite && site.Text != "":
		return fmt.Sprintf("Cannot create property '%s' on %s", site.Text, describeTyped(g.target()))
	case message == "" && site.Kind == lower.AssignmentSite && site.Text != "" && strings.Contains(js.Get(thrown, "stack").String(), "TypeError\n"):
		return g.readOnly(site.Text)
	}
	return ""
}

func (g *Guards) inArrayFrom(thrown *goja.Object) bool {
	return strings.Contains(js.Get(thrown, "stack").String(), "\tat from (native)")
}

func (g *Guards) isIterable(value goja.Value) bool {
	return !js.IsNullish(value) && js.Callable(value.ToObject(g.Runtime).GetSymbol(goja.SymIterator)) != nil
}

// target is the object of the last assignment to a property in strict code.
func (g *Guards) target() goja.Value { return js.OrUndefined(g.Get(lower.Target)) }

// argument is the one that the lowered call at a frame has kept, or nil.
func (g *Guards) argument(caller frame) goja.Value {
	if code := g.Code(caller.source); code != nil {
		switch site := code.Sites[caller.offset]; {
		case site.LacksArgument:
			return goja.Undefined()
		case site.KeepsArgument:
			return js.OrUndefined(g.Get(lower.Argument))
		}
	}
	return nil
}

func describeTyped(value goja.Value) string {
	return js.TypeOf(value) + " '" + js.Describe(value) + "'"
}

func (g *Guards) readOnly(key string) string {
	const message = "Cannot assign to read only property '%s' of %s"
	if goja.IsString(g.target()) {
		return fmt.Sprintf(message, key, describeTyped(g.target()))
	}
	target, _ := g.target().(*goja.Object)
	for holder := target; holder != nil && !js.IsProxy(holder); holder = holder.Prototype() {
		descriptor, ok := g.Call(g.Intrinsic("getOwnPropertyDescriptor"), nil, holder, g.ToValue(key)).(*goja.Object)
		if ok && descriptor.Get("get") != nil {
			return fmt.Sprintf("Cannot set property %s of %s which has only a getter", key, js.Describe(target))
		}
		if ok {
			return fmt.Sprintf(message, key, describeTyped(target))
		}
	}
	return ""
}
