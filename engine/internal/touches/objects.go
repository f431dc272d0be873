package touches

import (
	"math"

	"github.com/dop251/goja"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/gojax"
)

// object is the cells of one. A use of a part reads shape, and a change to a part adds to content. So parts do not
// conflict with each other, but each does with a use of the whole.
type object struct {
	*goja.Object
	nature         gojax.Nature
	shape, content footprint.Cell
	// order is that of the keys or entries, and of an array's elements.
	order footprint.Cell
	parts map[key]*footprint.Cell

	// inner is as gojax.Inner has it, or is what a built-in iterator goes through. Handler is a proxy's.
	inner, handler *goja.Object
	// aliases are the parameters that an arguments object shares.
	aliases []*footprint.Cell
	id      *id
	// effect is nil for a function that has to account for itself.
	effect effect
	// isTrusted and isSettled are as the Tracker's methods have them.
	isTrusted, isSettled bool
	// standsForPool marks a buffer of LeavePool's.
	standsForPool bool
	// isSearched is set once the functions that it holds have their guards.
	isSearched bool
	lastVisit  int
}

func (o *object) part(k key) *footprint.Cell {
	cell := o.parts[k]
	if cell == nil {
		if cell = new(footprint.Cell); o.parts == nil {
			o.parts = map[key]*footprint.Cell{}
		}
		o.parts[k] = cell
	}
	return cell
}

// reach is how many levels of objects a read goes through.
type reach int

const (
	unread reach = iota
	shallow
	// pairs also reads each object that the first one holds.
	pairs
	deep reach = math.MaxInt
	// tooDeep is where a deep read stops, to spare Go's stack.
	tooDeep = deep - 1000
)

// heap notes the uses of objects.
type heap struct {
	*footprint.Recorder
	runtime *goja.Runtime
	giveUp  func(reason string)
	natives *natives
	objects map[*goja.Object]*object
	visits  int
	// site is that of the running instruction.
	site footprint.Site
}

// of also guards a function that is written in Go. Whatever could call one comes here first.
func (h *heap) of(value *goja.Object) *object {
	o := h.objects[value]
	if o != nil {
		return o
	}
	o = &object{Object: value, nature: gojax.NatureOf(value)}
	switch h.objects[value] = o; o.nature {
	case gojax.Native:
		h.natives.guard(o)
	case gojax.Proxy:
		o.inner, o.handler = gojax.Inner(value), gojax.HandlerOf(value)
		h.see(o.inner)
	case gojax.View, gojax.Destructured:
		o.inner = gojax.Inner(value)
	default:
	}
	return o
}

// see is for any value that may be called later.
func (h *heap) see(value goja.Value) {
	if function, ok := value.(*goja.Object); ok && function != nil && gojax.NatureOf(function) == gojax.Native {
		h.of(function)
	}
}

// enter notes what any use of an object depends on. For one that has no properties of its own to look at, it reports
// false, and returns the object to which a use is passed on, if any.
func (h *heap) enter(o *object) (next *goja.Object, isPlain bool) {
	if !o.isSettled {
		h.Read(&o.shape)
	}
	switch {
	case o.nature == gojax.Destructured:
	case o.nature != gojax.Proxy && o.nature != gojax.Foreign:
		return nil, true
	case o.isTrusted && o.nature == gojax.Foreign:
		return h.prototypeOf(o), false
	case o.isTrusted:
	case o.handler != nil:
		h.read(o.handler, shallow)
	default:
		h.TouchAll()
	}
	return o.inner, false
}

// read notes a use of the whole of a value, and of its prototypes.
func (h *heap) read(value goja.Value, reach reach) {
	if held, ok := value.(*goja.Object); ok && held != nil && reach != unread && h.Paused == 0 {
		h.visits++
		h.visit(held, reach, h.visits)
	}
}

func (h *heap) visit(value *goja.Object, reach reach, visit int) {
	o := h.of(value)
	if o.isSettled || o.lastVisit == visit && reach != pairs {
		return
	}
	if o.lastVisit = visit; o.id != nil {
		h.lookAtID(*o.id)
	}
	next, isPlain := h.enter(o)
	h.readCells(o)
	if !isPlain {
		if next != nil {
			h.visit(next, reach, visit)
		}
		return
	}
	switch {
	case reach == tooDeep:
		h.TouchAll()
	case reach > shallow:
		gojax.Held(value, func(held *goja.Object) { h.visit(held, reach-1, visit) })
	case !o.isSearched:
		gojax.Held(value, func(held *goja.Object) { h.see(held) })
	}
	if o.isSearched = true; o.inner != nil {
		h.visit(o.inner, reach, visit)
	}
	h.readPrototype(o)
}

func (h *heap) readCells(o *object) {
	h.Read(&o.content)
	h.Read(&o.order)
	for _, alias := range o.aliases {
		h.Read(alias)
	}
}

// prototypeOf touches everything in place of following a chain that leads, through a proxy, back to itself.
func (h *heap) prototypeOf(o *object) *goja.Object {
	const longestChain = 100
	prototype := o.Prototype()
	if prototype == nil || h.of(prototype).nature != gojax.Proxy {
		return prototype
	}
	link := prototype
	for range longestChain {
		if held := h.of(link); held.nature == gojax.Proxy {
			link = held.inner
		} else {
			link = link.Prototype()
		}
		if link == nil {
			return prototype
		}
	}
	h.TouchAll()
	return nil
}

// readPrototype also covers the class, whose name or species a built-in may look up.
func (h *heap) readPrototype(o *object) {
	prototype := h.prototypeOf(o)
	if prototype == nil || h.of(prototype).isSettled {
		return
	}
	h.read(prototype, shallow)
	if h.of(prototype).nature == gojax.Ordinary {
		class, _ := gojax.Own(prototype, gojax.Key{Name: "constructor"}).Value.(*goja.Object)
		for ; class != nil && h.of(class).nature == gojax.Ordinary; class = class.Prototype() {
			h.Read(&h.of(class).shape)
			h.Read(&h.of(class).content)
		}
	}
}

// readChain notes a use of which prototypes an object has.
func (h *heap) readChain(value goja.Value) {
	for link, _ := value.(*goja.Object); link != nil; {
		next, isPlain := h.enter(h.of(link))
		if isPlain {
			next = h.prototypeOf(h.of(link))
		}
		link = next
	}
}

// write notes any change to a value. It may call the setters and getters of that value's.
func (h *heap) write(value goja.Value) {
	held, ok := value.(*goja.Object)
	if !ok || held == nil || h.Paused > 0 {
		return
	}
	h.read(held, shallow)
	o := h.of(held)
	if h.Write(&o.shape); o.isSettled {
		h.TouchAll()
	}
	for _, alias := range o.aliases {
		h.Write(alias)
	}
	if o.inner != nil {
		h.write(o.inner)
	}
}

// compareWith notes what a comparison, or any other operator, does with one of its operands.
func (h *heap) compareWith(operator token.Token, operand, other goja.Value) {
	if _, isObject := operand.(*goja.Object); !isObject {
		return
	}
	_, isOtherObject := other.(*goja.Object)
	switch operator {
	case token.STRICT_EQUAL, token.STRICT_NOT_EQUAL:
		if id := h.idOf(operand); id != nil && goja.IsNumber(other) && other.ToFloat() > 0 {
			h.lookAtID(*id)
		}
	case token.EQUAL, token.NOT_EQUAL:
		if !isOtherObject && !goja.IsNull(other) && !goja.IsUndefined(other) {
			h.read(operand, shallow)
		}
	default:
		h.read(operand, shallow)
	}
}
