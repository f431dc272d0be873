package touches

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/gojax"
)

// changed is a reach that stands for a change to the whole value.
const changed reach = -1

// uses makes the effect of a function that reads its receiver and its arguments so far, or changes them. The last reach
// serves for all later arguments. Results is as in natives.
func uses(results, receiver reach, arguments ...reach) effect {
	return func(c call) goja.Value {
		c.use(c.This, receiver)
		for i, argument := range c.Arguments {
			c.use(argument, arguments[min(i, len(arguments)-1)])
		}
		return c.run(results)
	}
}

func (c call) use(value goja.Value, reach reach) {
	if reach == changed {
		c.write(value)
	} else {
		c.read(value, reach)
	}
}

// iterates is for a function that makes an iterator of its receiver.
func iterates(c call) goja.Value {
	iterator := c.run(unread)
	if source, ok := c.This.(*goja.Object); ok {
		c.of(iterator.(*goja.Object)).inner = source
	}
	return iterator
}

// applies is for a function that calls another, with the list of arguments at an index.
func applies(list int) effect {
	return func(c call) goja.Value {
		c.read(c.Argument(list), shallow)
		return forwards(c)
	}
}

func constructs(c call) goja.Value {
	for _, class := range [...]goja.Value{c.Argument(0), c.Argument(2)} {
		c.read(class, shallow)
	}
	return applies(1)(c)
}

// operand returns the receiver for an index of -1.
func (c call) operand(index int) goja.Value {
	if index < 0 {
		return c.This
	}
	return c.Argument(index)
}

// atKey makes the effect of a function that uses one property. Its holder is the operand at an index, and its key the next.
func atKey(holder int, note func(c call, holder *goja.Object, k key), otherwise reach) effect {
	return func(c call) goja.Value {
		object, isObject := c.operand(holder).(*goja.Object)
		if k, ok := propertyKey(c.operand(holder + 1)); ok && isObject {
			note(c, object, k)
		} else {
			c.use(c.operand(holder), otherwise)
			c.read(c.operand(holder+1), shallow)
		}
		return c.run(unread)
	}
}

func readsKey(holder int) effect {
	return atKey(holder, func(c call, holder *goja.Object, k key) { c.readProperty(holder, k) }, shallow)
}

func definesKey(c call) goja.Value {
	c.read(c.Argument(2), shallow)
	return atKey(0, func(c call, holder *goja.Object, k key) { c.define(holder, k) }, changed)(c)
}

// setsKey is for Reflect.set, whose receiver may be another object.
func setsKey(c call) goja.Value {
	if len(c.Arguments) > 3 && c.Arguments[3] != c.Arguments[0] {
		c.write(c.Arguments[3])
	}
	return atKey(0, func(c call, holder *goja.Object, k key) {
		c.readProperty(holder, k)
		c.define(holder, k)
	}, changed)(c)
}

// readsChain is for a function that asks only for the prototypes of its operands, or whether they are extensible.
func readsChain(c call) goja.Value {
	c.readChain(c.This)
	c.readChain(c.Argument(0))
	return c.run(unread)
}

func testsInstance(c call) goja.Value {
	c.readInstanceOf(c.Argument(0), c.This)
	return c.run(unread)
}

func binds(c call) goja.Value {
	if function, ok := c.This.(*goja.Object); ok {
		c.readProperty(function, lengthKey)
		c.readProperty(function, named("name"))
	}
	return c.run(unread)
}

// accessesPrototype is for both accessors of __proto__.
func accessesPrototype(c call) goja.Value {
	if len(c.Arguments) > 0 {
		c.write(c.This)
	}
	return readsChain(c)
}

// tagsType is for Object.prototype.toString.
func tagsType(c call) goja.Value {
	if object, ok := c.This.(*goja.Object); ok {
		c.readProperty(object, symbolic(goja.SymToStringTag))
	}
	return c.run(unread)
}

// pushes leaves the order of the elements open for as long as nothing reads one.
func pushes(c call) goja.Value {
	array, ok := c.This.(*goja.Object)
	if !ok || c.of(array).nature != gojax.Indexed || array.Prototype() == nil || !c.of(array.Prototype()).isSettled {
		c.write(c.This)
		return c.run(shallow)
	}
	o := c.of(array)
	c.Read(&o.shape)
	c.Add(&o.content, 0)
	c.Append(&o.order, c.site)
	c.loans.add(o.part(lengthKey), int64(len(c.Arguments)))
	return c.lends(o, lengthKey)
}

// lends runs a function whose result is the value of a counter.
func (c call) lends(o *object, k key) goja.Value {
	opened := c.loans.open(o.part(k))
	result := c.run(unread)
	c.loans.returned, c.loans.isFromLibrary = opened.holding(result), true
	return result
}

// collection returns a receiver that may be one, having noted that it is not cleared.
func (c call) collection() *object {
	receiver, ok := c.This.(*goja.Object)
	if !ok {
		return &object{} // The call throws.
	}
	o := c.of(receiver)
	c.Read(&o.shape)
	return o
}

func countsEntries(c call) goja.Value { return c.lends(c.collection(), sizeKey) }

func readsEntry(c call) goja.Value {
	c.Read(c.collection().part(entryKey(c.Argument(0))))
	return c.run(unread)
}

// changesEntry is for set, add and delete. Only set can change an entry without changing the size.
func changesEntry(canReplace bool) effect {
	return func(c call) goja.Value {
		o, before := c.collection(), gojax.Size(c.This)
		cell, value := o.part(entryKey(c.Argument(0))), c.Argument(1)
		result := c.run(unread)
		switch growth := gojax.Size(c.This) - before; {
		case o.nature != gojax.Collection: // A weak one has no size and no order.
			c.Write(cell)
			return result
		case growth != 0:
			c.Write(cell)
			if c.loans.add(o.part(sizeKey), int64(growth)); growth > 0 {
				c.Append(&o.order, c.site)
			}
		case canReplace:
			c.loans.store(cell, value, loan{})
		default:
			c.Read(cell)
			return result
		}
		c.Add(&o.content, 0)
		return result
	}
}

// searches is for a method of regular expressions. One that leaves lastIndex as it was has only read it.
func searches(c call) goja.Value {
	pattern, ok := c.This.(*goja.Object)
	if !ok || gojax.BrandOf(pattern) != "RegExp" {
		return uses(shallow, changed, shallow)(c)
	}
	lastIndex := named("lastIndex")
	before := gojax.Own(pattern, lastIndex.Key).Value
	c.read(before, shallow)
	defer func() {
		if !gojax.Own(pattern, lastIndex.Key).Value.SameAs(before) {
			c.define(pattern, lastIndex)
		}
	}()
	return uses(shallow, shallow, shallow)(c)
}

// readsLastMatch is for RegExp.$1 and its kin. Any two searches would conflict if those had a cell.
func readsLastMatch(c call) goja.Value {
	c.giveUp("the snippet reads the last match from RegExp")
	return c.run(unread)
}

// passesOn is for an intrinsic of audited code that returns its argument at an index.
func passesOn(index int) effect {
	return func(c call) goja.Value {
		held := c.passed[index]
		result := c.run(unread)
		c.loans.returned = held
		return result
	}
}

// operates is for the intrinsic that is offered each operator of audited code. It may leave that to two others.
func operates(c call) goja.Value {
	operator, x, y, ofX, ofY := token.Token(c.Argument(0).ToInteger()), c.Argument(1), c.Argument(2), c.passed[1], c.passed[2]
	c.compareWith(operator, x, y)
	c.compareWith(operator, y, x)
	result := c.run(unread)
	switch {
	case result == nil:
		c.operands = [2]loan{ofX, ofY}
	case operator == token.PLUS:
		c.loans.returned = sum(ofX, ofY, x, y, 1)
	case operator == token.MINUS:
		c.loans.returned = sum(ofX, ofY, x, y, -1)
	}
	return result
}

// givesOperand is for those two.
func givesOperand(index int) effect {
	return func(c call) goja.Value {
		result := c.run(unread)
		c.loans.returned, c.operands[index] = c.operands[index], loan{}
		return result
	}
}

// sorts converts the elements, unless it is given a comparator.
func sorts(c call) goja.Value {
	if c.write(c.This); goja.IsUndefined(c.Argument(0)) {
		c.read(c.This, pairs)
	}
	return c.run(shallow)
}

// packs is for a graph of arrays that a library has just made. Only the buffers in it are older.
func packs(c call) goja.Value {
	seen := map[*goja.Object]bool{}
	var visit func(*goja.Object)
	visit = func(part *goja.Object) {
		switch nature := gojax.NatureOf(part); {
		case seen[part] || nature == gojax.Foreign:
		case nature == gojax.Indexed:
			seen[part] = true
			gojax.Held(part, visit)
		default:
			c.read(part, shallow)
		}
	}
	if graph, ok := c.Argument(0).(*goja.Object); ok {
		visit(graph)
	}
	return c.run(unread)
}
