package generate

// ability is something that the code at a place may do.
type ability uint

const (
	awaits ability = 1 << iota
	yields
	returns
	breaks
	// throws holds where a promise, a try statement or an iterator's caller takes what is thrown.
	throws
	// crashes holds in a scene whose order an uncaught exception leaves fixed.
	crashes
	// failsToClose lets an iterator's return method throw, which Array.fromAsync may retry for ever.
	failsToClose
	// immediates, timers and both say which tasks a scene may set. At most one of them holds.
	immediates
	timers
	both

	ofFunction = awaits | yields | returns | breaks | throws
	ofScene    = crashes | immediates | timers | both
)

type variable struct{ kind, name string }

// scope is what the code at a place may do and name.
type scope struct {
	can       ability
	variables []variable
	depth     int
}

func (s *scope) named(kind string) []string {
	var names []string
	for _, v := range s.variables {
		if v.kind == kind {
			names = append(names, v.name)
		}
	}
	return names
}

// body is a symbol whose text has a scope of its own.
type body struct {
	text         string
	gains, loses ability
	// sealed hides the outer variables, through which the body could run code that has other abilities.
	sealed bool
	// scene starts the allowance of rules anew.
	scene bool
}

func (s *scope) enter(b body) scope {
	inner := *s
	inner.can = s.can&^b.loses | b.gains
	if b.sealed {
		inner.variables = nil
	}
	return inner
}

const (
	ending   = "$statements\n$ending"
	longText = "$ruler\n$statement\n$statement\n$statement\n$statements"
)

var bodies = map[string]body{
	"block":         {text: ending},
	"tryBlock":      {text: ending, gains: throws},
	"loopBlock":     {text: ending, gains: breaks},
	"callbackBody":  {text: "log($label);\n$statements\n$crash", loses: ofFunction},
	"handlerBody":   {text: ending, gains: returns | throws, loses: ofFunction},
	"asyncBody":     {text: "$statement\n" + ending, gains: awaits | returns | throws, loses: ofFunction},
	"generatorBody": {text: "$statement\n$yield\n" + ending, gains: awaits | yields | returns | throws, loses: ofFunction},
	// plainValue is for an expression inside a function that is not async.
	"plainValue":       {text: "$value", loses: ofFunction},
	"closableIterable": {text: "$iterable", loses: failsToClose},

	"laterScene":       {text: "$scene", loses: ofFunction, sealed: true, scene: true},
	"immediateScene":   {text: longText, gains: immediates | crashes, scene: true},
	"timerScene":       {text: longText, gains: timers, scene: true},
	"mixedScene":       {text: longText, gains: both, scene: true},
	"tasklessCallback": {text: "$callbackBody", loses: ofScene, sealed: true},
	"timersCallback":   {text: "$callbackBody", gains: timers, loses: ofScene, sealed: true},
}
