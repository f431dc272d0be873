package lower

import "github.com/dop251/goja/unistring"

// The intrinsics that lowered code calls. They are global variables whose names no source can spell.
const (
	// Enter(weight) runs at the start of each function.
	Enter = "%enter"
	// Loop(weight) runs at the start of each iteration. Spin(weight, position, idle) does so in a loop that waits for
	// the clock, and Waited() as that is left.
	Waited = "%waited"
	Loop   = "%loop"
	Spin   = "%spin"
	// Poll(weight, position) takes the place of Loop where the loop only polls shared memory.
	Poll = "%poll"
	// Enter, Loop and Spin may get a unit's ID as well, and then say whether to run its hook. See fastloop.Runner for the rest.
	Plain      = "%plain"
	Offer      = "%offer"
	Fast       = "%fast"
	FastResult = "%result"
	// Built(value) charges for making a value, and Listed(value) for going through one. Both return it.
	Built  = "%built"
	Listed = "%listed"
	// Compared(text) does so for comparing a long string.
	Compared = "%compared"
	// In audited code, Look(value) and Test(value, position) return a value that decides something.
	Look = "%look"
	Test = "%test"
	// Derived(Inputs(), result) returns the result of a call or an operator, each of whose operands Input(value) has returned.
	Derived = "%derived"
	Inputs  = "%inputs"
	Input   = "%input"
	// Passed is Input for an argument of a call.
	Passed = "%passed"
	// Operate(operator, left, right, position) gives the result, or leaves the operands to Left() and Right().
	Operate = "%operate"
	Left    = "%left"
	Right   = "%right"
	// Caught(error) runs at the start of a catch clause.
	Caught = "%caught"
	// Nullish(value) gives an object on which any access throws V8's error for that value.
	Nullish = "%nullish"
	// Destructure(value, property, text) throws V8's error for destructuring null or undefined.
	Destructure = "%destructure"
	// Iterating(value, message) returns the value; message is the error if it is not iterable.
	Iterating = "%iterating"
	// Spreading(value, text) does so for a spread argument.
	Spreading = "%spreading"
	// Heritage(value) checks and returns what a class extends.
	Heritage = "%heritage"
	// Operand(value) checks and returns the right side of instanceof, and Operand(value, key) that of in.
	Operand = "%operand"
	// InvalidTarget(result, message) throws for a call that is assigned to.
	InvalidTarget = "%invalidTarget"
	// NewTarget(mayConstruct) runs at the start of a function that reads new.target, and mends that.
	NewTarget = "%newTarget"
	// Template(strings, position) returns the strings that its tagged template got first. goja makes new ones each time.
	Template = "%template"
	// Power(base, exponent) is the ** operator.
	Power = "%power"
	// OfferThis(value, getThis) returns the value, just before a direct eval. OfferedThis() returns that function.
	OfferThis   = "%offerThis"
	OfferedThis = "%offeredThis"
	// EnterScope() moves the code that calls it into the scope of the latest direct eval, or of a later KeepScope().
	EnterScope = "%enterScope"
	KeepScope  = "%keepScope"
	// GojaEval is a variable that holds goja's own eval.
	GojaEval = "%gojaEval"

	// MarkAsync(function, name, generator) and MarkMethods(object) return their first argument.
	MarkAsync   = "%markAsync"
	MarkMethods = "%markMethods"
	// CallAsync and CallAsyncGenerator take (body, function, this, trailing arguments, leading arguments...).
	CallAsync          = "%callAsync"
	CallAsyncGenerator = "%callAsyncGenerator"
	// Reference(get, set) gives an object whose "value" property stands for a super property.
	Reference = "%reference"

	// These are each followed by a yield, and say what the coroutine waits for.
	Await       = "%await"
	AwaitReturn = "%awaitReturn"
	Yield       = "%yield"
	YieldStar   = "%yieldStar"
	Advance     = "%advance"
	Leave       = "%leave"

	// AsyncIterator(iterable, message) opens an iterator, and Item(iterator) is its current value.
	AsyncIterator = "%asyncIterator"
	Item          = "%item"
	// EndIteration(iterator) says that the loop's body has run to its end. Advance(iterator, true) implies it.
	EndIteration = "%endIteration"

	// Resources() makes the list of a scope, and Use(resources, value, awaits, name) adds a value and returns it.
	Resources = "%resources"
	Use       = "%use"
	// Failed(resources, error) is told what the scope, or the wait for a disposal, has thrown.
	Failed = "%failed"
	// Dispose(resources) goes on until there is something to await, and says whether there is. At the end it throws what
	// has failed. AwaitDisposal(resources) is followed by a yield.
	Dispose       = "%dispose"
	AwaitDisposal = "%awaitDisposal"

	// Import(path, specifier, options) is import(), and ImportMeta(path) is import.meta.
	Import     = "%import"
	ImportMeta = "%importMeta"

	// Scratch is a variable that holds a value between two adjacent uses.
	Scratch = "%scratch"
	// Target is a variable that holds the object of the latest assignment to a property in strict code.
	Target = "%target"
	// Argument is a variable that holds the argument that a call has kept last.
	Argument = "%argument"
)

// IsIntrinsic also holds for the variables that lowering makes up.
func IsIntrinsic(name unistring.String) bool { return name != "" && name[0] == '%' }

// BodyPrefix starts the name of the generator that holds an async function's body.
const BodyPrefix = "%body "
