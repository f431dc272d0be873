package realm

import (
	"bytes"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// node is a graph of arrays that belongs to no runtime, so that one agent can give it to another.
// Exactly one field is set.
type node struct {
	primitive goja.Value
	items     []*node
	bytes     []byte
	// handle is a host's own Go value, such as a port.
	handle any
}

// pack takes what engine/serialization makes: primitives, arrays, ArrayBuffers and wrapped Go values.
func pack(value goja.Value, packed map[*goja.Object]*node) *node {
	object, ok := value.(*goja.Object)
	if !ok {
		return &node{primitive: js.OrUndefined(value)}
	}
	if p := packed[object]; p != nil {
		return p
	}
	p := &node{}
	packed[object] = p
	if object.ClassName() == "Array" {
		for _, item := range js.Items(object) {
			p.items = append(p.items, pack(item, packed))
		}
	} else if buffer, ok := object.Export().(goja.ArrayBuffer); ok {
		p.bytes = append([]byte{}, buffer.Bytes()...)
	} else {
		p.handle = object.Export()
	}
	return p
}

// unpack may be called more than once, as a broadcast needs.
func (p *node) unpack(rt *goja.Runtime, unpacked map[*node]goja.Value) goja.Value {
	switch {
	case p.primitive != nil:
		return p.primitive
	case unpacked[p] != nil:
	case p.bytes != nil:
		unpacked[p] = rt.ToValue(rt.NewArrayBuffer(bytes.Clone(p.bytes)))
	case p.handle != nil:
		unpacked[p] = rt.ToValue(p.handle)
	default:
		array := rt.NewArray()
		unpacked[p] = array
		for i, item := range p.items {
			js.Put(array, rt.ToValue(i).String(), item.unpack(rt, unpacked))
		}
	}
	return unpacked[p]
}

// SerializedValue is a value that the library engine/serialization has packed. It can be sent to another agent,
// whose runtime's ToValue gives what that library unpacks.
type SerializedValue struct{ root *node }

// serializationExports is "engine/parcels".
func serializationExports(realm *js.Realm) goja.Value {
	rt, exports := realm.Runtime, realm.NewObject()
	realm.Method(exports, "pack", 1, func(c goja.FunctionCall) goja.Value {
		return rt.ToValue(&SerializedValue{pack(c.Argument(0), map[*goja.Object]*node{})})
	})
	realm.Method(exports, "unpack", 1, func(c goja.FunctionCall) goja.Value {
		return c.Argument(0).Export().(*SerializedValue).root.unpack(rt, map[*node]goja.Value{})
	})
	return exports
}
