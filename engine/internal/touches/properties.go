package touches

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/footprint"
	"evloop/engine/internal/gojax"
)

// isElement reports whether a key may name bytes of a view's buffer.
func (o *object) isElement(k key) bool { return o.nature == gojax.View && k.IsIndex }

// own notes what the use of a part depends on besides its cell, and looks it up.
func (h *heap) own(o *object, k key) gojax.Property {
	if k.IsIndex && o.nature == gojax.Indexed {
		h.Read(&o.order)
	}
	for _, alias := range o.aliases {
		h.Read(alias)
	}
	// This may be the first touch of a member, which sets it up.
	h.Paused++
	defer func() { h.Paused-- }()
	property := gojax.Own(o.Object, k.Key)
	h.see(property.Value)
	h.see(property.Getter)
	h.see(property.Setter)
	return property
}

// find notes the search for a property. It returns the cell of one that holds a value, whose use is for the caller to note.
func (h *heap) find(link *goja.Object, k key) (cell *footprint.Cell, found gojax.Property) {
	for link != nil {
		o := h.of(link)
		if k.space == privateFields {
			h.Read(&o.shape)
			return o.part(k), found
		}
		next, isPlain := h.enter(o)
		if isPlain {
			if o.isElement(k) {
				h.Read(&h.of(o.inner).shape)
				return nil, found
			}
			if found = h.own(o, k); !found.Exists {
				next = h.prototypeOf(o)
			}
		}
		switch {
		case o.isSettled:
		case found.Value != nil:
			return o.part(k), found
		default:
			h.Read(o.part(k))
		}
		link = next
	}
	return nil, found
}

func (h *heap) readProperty(holder *goja.Object, k key) {
	if cell, _ := h.find(holder, k); cell != nil {
		h.Read(cell)
	}
}

// assign notes an assignment. If that only replaces a value, it returns the cell, whose change is for the caller to note.
func (h *heap) assign(holder *goja.Object, k key) *footprint.Cell {
	o := h.of(holder)
	if k.space == privateFields {
		h.Read(&o.shape)
		return o.part(k)
	}
	if _, isPlain := h.enter(o); !isPlain || o.isSpecial(k) {
		h.readProperty(holder, k)
		h.define(holder, k)
		return nil
	}
	if own := h.own(o, k); own.IsWritable {
		h.Add(&o.content, 0)
		return o.part(k)
	}
	cell, found := h.find(holder, k)
	if cell != nil {
		h.Read(cell)
	}
	if !found.Exists || found.IsWritable {
		h.define(holder, k)
	}
	return nil
}

// isSpecial reports whether a change to a property changes more than that.
func (o *object) isSpecial(k key) bool {
	return o.isSettled || o.isElement(k) || o.aliases != nil || o.nature == gojax.Indexed && k == lengthKey
}

// define notes that a property may be added, or changed in any way.
func (h *heap) define(holder *goja.Object, k key) {
	o := h.of(holder)
	switch {
	case !h.change(o, k):
	case o.nature == gojax.Proxy: // Its target has the keys.
	case o.nature != gojax.Foreign && h.own(o, k).Exists:
	case !k.IsIndex:
		h.Append(&o.order, h.site)
	case o.nature == gojax.Indexed:
		// The length becomes the greatest of these, so only the same index may pass for the same step of a counter.
		h.Add(o.part(lengthKey), -int64(k.Index)-1)
	}
}

// change is define without the addition. It reports false if it had to note a change to the whole object.
func (h *heap) change(o *object, k key) bool {
	switch {
	case o.isElement(k):
		h.Write(&h.of(o.inner).shape)
		return false
	case o.isSpecial(k):
		h.write(o.Object)
		return false
	}
	if next, _ := h.enter(o); next != nil && o.nature == gojax.Proxy {
		h.define(next, k)
	}
	if k.IsIndex && o.nature == gojax.Indexed {
		h.Read(&o.order)
	}
	h.Write(o.part(k))
	h.Add(&o.content, 0)
	return true
}

// readInstanceOf notes what the operator uses, unless the class has its own test.
func (h *heap) readInstanceOf(value, class goja.Value) {
	for function, _ := class.(*goja.Object); function != nil; function = gojax.Inner(function) {
		h.readProperty(function, symbolic(goja.SymHasInstance))
		h.readProperty(function, prototypeKey)
	}
	h.readChain(value)
}
