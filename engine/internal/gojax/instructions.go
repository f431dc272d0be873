package gojax

import (
	"reflect"
	"strings"
	"sync"

	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Operation is what an instruction of goja's does, as far as that concerns state which outlives a call.
type Operation uint8

// The operations. One that takes operands from the stack has Inputs of them.
const (
	// Unknown may do anything, as one that declares a global does.
	Unknown Operation = iota
	// unwatched only pushes a value that the frame has, or jumps on whether one is undefined.
	unwatched
	// Local does anything to its own frame, and to objects that it is still making.
	Local
	Drop
	// Copy pushes the operand at depth Object, and Tuck overwrites that with the top one.
	Copy
	Tuck

	// LoadVariable and StoreVariable go to a Slot. A load by name looks in the scopes before that first.
	LoadVariable
	StoreVariable
	LoadName
	StoreGlobal
	// CopyScope reads each variable of the innermost scope. MapArguments makes an object that aliases those before Slot.
	CopyScope
	MapArguments
	// Resolve makes a Reference of a name, and the next two use the latest.
	Resolve
	LoadReference
	StoreReference

	// These act on the property of the operand at depth Object. Its key is at depth Key or, if that is 0, is Name.
	Get
	Set
	// SetSuper has its receiver as the deepest input.
	SetSuper
	Define
	Delete
	Has
	// Reshape changes the operand at depth Object in any way, and ReadPrototype reads that of the running method's home.
	Reshape
	ReadPrototype
	InstanceOf

	// Convert may turn its operands into primitives, and so may the next three. Compare has an Operator, and Sum a Sign.
	Convert
	Compare
	Sum
	// Increment adds its Sign, which may be 0.
	Increment
	// Test asks whether the operand is truthy.
	Test
	TypeOf

	// List goes through the operand's properties or items. Advance goes on with the latest iterator or listing.
	List
	Enumerate
	Advance

	// Invoke has a receiver, a callee and arguments, New the last two, and SuperCall the last.
	Invoke
	New
	SuperCall
	Return
)

// Variadic is the Inputs of a call that has a spread argument.
const Variadic = -1

// Instruction describes one.
type Instruction struct {
	Operation           Operation
	Inputs, Object, Key int
	Name                unistring.String
	IsPrivate           bool
	// Keeps says that a store leaves its value on the stack, or that a test may.
	Keeps bool
	// Initializes says that a store ends the time in which its variable cannot be used.
	Initializes bool
	Operator    token.Token
	Sign        int
	// Slot is negative if a name has none. Scopes is how many scopes lie before it, or negative for all.
	Slot, Scopes int
}

// instructionKinds describes each of goja's types of instruction, by its name without a leading underscore.
var instructionKinds = sync.OnceValue(func() map[string]Instruction {
	kinds := map[string]Instruction{}
	add := func(names string, kind Instruction) {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	// Each store has a twin that pops its value.
	addStores := func(names string, kind Instruction) {
		for name := range strings.FieldsSeq(names) {
			keeping := kind
			keeping.Keeps = true
			kinds[name], kinds[name+"P"] = keeping, kind
		}
	}
	add(`loadVal loadUndef loadNil loadResult clearResult loadGlobalObject loadStack loadStack1 loadStackLex loadStack1Lex
		loadCallee loadThisStack loadNewTarget loadComputedKey getTaggedTmplObject newObject newArray newRegexp newFunc newMethod
		newArrowFunc newGeneratorFunc newGeneratorMethod newClass newStaticFieldInit startVariadic enumGet popRef resolveThisStack
		resolveThisStash resolveThisDynamic enterFunc enterFunc1 enterFuncStashless jump jdef jopt joptc jcoalesc`, Instruction{Operation: unwatched})
	add(`saveResult storeStack storeStack1 storeStackLex storeStack1Lex storeStackP storeStack1P storeStackLexP storeStack1LexP
		initStack initStackP initStack1 initStack1P putProp defineMethod defineMethodKeyed defineGetter defineGetterKeyed defineSetter
		defineSetterKeyed setProto pushArrayItem dupLast boxThis endVariadic enterBlock enterCatchBlock leaveBlock enterFuncBody
		joptdel joptdelc joptdelP joptdelcP try leaveTry enterFinally leaveFinally throw throwConst throwAssignToConst
		createArgsUnmapped createArgsRestStack createArgsRestStash enterWith leaveWith enumPop checkObjectP checkObjectCoercible
		createDestructSrc concatStrings initStaticElements definePrivateMethod definePrivateGetter definePrivateSetter popPrivateEnv
		getPropRef getPropRefStrict getPropRefRecv getPropRefRecvStrict getElemRef getElemRefStrict getElemRefRecv
		getElemRefRecvStrict getPrivateRefRes getPrivateRefId yieldMarker cret`, Instruction{Operation: Local})
	add("pop jdefP jcoalescP", Instruction{Operation: Drop, Inputs: 1})
	add("dup dupN", Instruction{Operation: Copy, Object: 1})
	add("rdupN", Instruction{Operation: Tuck, Object: 1})

	add("loadStash loadStashLex loadThisStash", Instruction{Operation: LoadVariable})
	addStores("storeStash storeStashLex", Instruction{Operation: StoreVariable, Inputs: 1})
	addStores("initStash", Instruction{Operation: StoreVariable, Inputs: 1, Initializes: true})
	add(`loadDynamic loadDynamicRef loadDynamicCallee loadMixed loadMixedLex loadMixedStack loadMixedStack1 loadMixedStackLex
		loadMixedStack1Lex getThisDynamic`, Instruction{Operation: LoadName})
	addStores("initGlobal", Instruction{Operation: StoreGlobal, Inputs: 1, Initializes: true})
	add("setGlobal setGlobalStrict", Instruction{Operation: StoreGlobal, Inputs: 1, Keeps: true})
	add("copyStash", Instruction{Operation: CopyScope})
	add("createArgsMapped", Instruction{Operation: MapArguments})
	add("resolveVar1 resolveVar1Strict resolveMixed resolveMixedStack resolveMixedStack1", Instruction{Operation: Resolve})
	add("getValue", Instruction{Operation: LoadReference})
	addStores("putValue", Instruction{Operation: StoreReference, Inputs: 1})
	add("initValueP", Instruction{Operation: StoreReference, Inputs: 1, Initializes: true})

	add("getProp getPropCallee", Instruction{Operation: Get, Inputs: 1, Object: 1})
	add("getPropRecv getPropRecvCallee", Instruction{Operation: Get, Inputs: 2, Object: 1})
	add("getElem getElemCallee getKey", Instruction{Operation: Get, Inputs: 2, Object: 2, Key: 1})
	add("getElemRecv", Instruction{Operation: Get, Inputs: 3, Object: 1, Key: 2})
	add("getElemRecvCallee", Instruction{Operation: Get, Inputs: 3, Object: 2, Key: 1})
	add("getPrivatePropRes getPrivatePropResCallee getPrivatePropId getPrivatePropIdCallee privateInRes privateInId",
		Instruction{Operation: Get, Inputs: 1, Object: 1, IsPrivate: true})
	addStores("setProp setPropStrict", Instruction{Operation: Set, Inputs: 2, Object: 2})
	addStores("setElem setElemStrict", Instruction{Operation: Set, Inputs: 3, Object: 3, Key: 2})
	addStores("setPrivatePropRes setPrivatePropId", Instruction{Operation: Set, Inputs: 2, Object: 2, IsPrivate: true})
	addStores("setPropRecv setPropRecvStrict", Instruction{Operation: SetSuper, Inputs: 3, Object: 2})
	addStores("setElemRecv setElemRecvStrict", Instruction{Operation: SetSuper, Inputs: 4, Object: 2, Key: 3})
	add("definePropKeyed", Instruction{Operation: Define, Inputs: 2, Object: 2})
	add("defineProp definePropNamed", Instruction{Operation: Define, Inputs: 3, Object: 3, Key: 2})
	add("deleteProp deletePropStrict", Instruction{Operation: Delete, Inputs: 1, Object: 1})
	add("deleteElem deleteElemStrict", Instruction{Operation: Delete, Inputs: 2, Object: 2, Key: 1})
	add("op_in", Instruction{Operation: Has, Inputs: 2, Object: 1, Key: 2})
	add("definePrivateProp", Instruction{Operation: Reshape, Inputs: 2, Object: 2})
	add("loadSuper", Instruction{Operation: ReadPrototype})
	add("op_instanceof", Instruction{Operation: InstanceOf, Inputs: 2})

	add("mul exp div mod and or xor sal sar shr", Instruction{Operation: Convert, Inputs: 2})
	add("neg plus bnot toString toPropertyKey defineComputedKey newDerivedClass", Instruction{Operation: Convert, Inputs: 1})
	for name, operator := range map[string]token.Token{
		"op_lt": token.LESS, "op_lte": token.LESS_OR_EQUAL, "op_gt": token.GREATER, "op_gte": token.GREATER_OR_EQUAL,
		"op_eq": token.EQUAL, "op_neq": token.NOT_EQUAL, "op_strict_eq": token.STRICT_EQUAL, "op_strict_neq": token.STRICT_NOT_EQUAL,
	} {
		add(name, Instruction{Operation: Compare, Inputs: 2, Operator: operator})
	}
	add("add", Instruction{Operation: Sum, Inputs: 2, Sign: 1})
	add("sub", Instruction{Operation: Sum, Inputs: 2, Sign: -1})
	add("inc", Instruction{Operation: Increment, Inputs: 1, Sign: 1})
	add("dec", Instruction{Operation: Increment, Inputs: 1, Sign: -1})
	add("toNumber", Instruction{Operation: Increment, Inputs: 1})
	add("not jneP jeqP", Instruction{Operation: Test, Inputs: 1})
	add("jne jeq", Instruction{Operation: Test, Inputs: 1, Keeps: true})
	add("typeof", Instruction{Operation: TypeOf, Inputs: 1})

	add("iterate iterateP pushSpread pushArraySpread copySpread copyRest", Instruction{Operation: List, Inputs: 1})
	add("enumerate", Instruction{Operation: Enumerate, Inputs: 1})
	add("iterNext iterGetNextOrUndef newArrayFromIter enumNext enumPopClose", Instruction{Operation: Advance})

	add("call", Instruction{Operation: Invoke, Inputs: 2})
	add("new", Instruction{Operation: New, Inputs: 1})
	add("superCall", Instruction{Operation: SuperCall})
	add("callVariadic", Instruction{Operation: Invoke, Inputs: Variadic})
	add("newVariadic", Instruction{Operation: New, Inputs: Variadic})
	add("superCallVariadic", Instruction{Operation: SuperCall, Inputs: Variadic})
	add("ret", Instruction{Operation: Return, Inputs: 1})
	return kinds
})

// describe takes an instruction's own value.
func describe(private reflect.Value) Instruction {
	if private.Type() == reflect.TypeFor[pastWith]() {
		return describe(reflect.Indirect(private.Field(0).Elem()))
	}
	name := strings.TrimPrefix(private.Type().Name(), "_")
	in := instructionKinds()[name]
	if private.Kind() == reflect.String {
		in.Name = unistring.String(private.String())
	} else if in.IsPrivate || in.Operation == LoadName || in.Operation == Resolve {
		in.Name = thisBinding
		if own := private.FieldByName("name"); own.IsValid() {
			in.Name = unistring.String(own.String())
		}
	}
	switch in.Operation {
	case LoadVariable, StoreVariable:
		in.Scopes, in.Slot = splitSlot(private.Uint())
	case LoadName, Resolve:
		in.Scopes, in.Slot = reachOf(private)
	case Copy, Tuck, Invoke, New, SuperCall, MapArguments:
		in.addCount(private)
	default:
	}
	if name == "yieldMarker" && private.FieldByName("resultType").Uint() >= firstDelegatingYield {
		return Instruction{Operation: List, Inputs: 1}
	}
	return in
}

// thisBinding is the name under which a scope has this. The result types from firstDelegatingYield on are those of yield*.
const thisBinding, firstDelegatingYield = " this", 3

func splitSlot(packed uint64) (scopes, slot int) { return int(packed >> 24), int(packed & slotMask) }

// reachOf says how far an instruction looks for a name, and where the variable is if it finds none.
func reachOf(private reflect.Value) (scopes, slot int) {
	if private.Kind() == reflect.Struct {
		if level := private.FieldByName("level"); level.IsValid() {
			return int(level.Uint()), -1
		}
		if packed := private.FieldByName("idx"); packed.IsValid() {
			return splitSlot(packed.Uint())
		}
	}
	return -1, -1
}

func (in *Instruction) addCount(private reflect.Value) {
	if !private.CanUint() {
		return
	}
	if count := int(private.Uint()); in.Operation == Copy || in.Operation == Tuck {
		in.Object += count
	} else if in.Operation == MapArguments {
		in.Slot = count
	} else {
		in.Inputs += count
	}
}
