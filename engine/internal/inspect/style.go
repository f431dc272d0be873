package inspect

// Style holds what differs between versions of Node.
type Style struct {
	// Console is for the package of that name.
	Console ConsoleStyle

	// legacy is Node 10's inspector, which predates the rewrite in Node 12 and differs from it throughout.
	legacy bool

	nestedThrowIsInternal bool // an exception from inside an object becomes ERR_INTERNAL_ASSERTION
	functionsFirst        bool // a function prints as one even when its constructor is Object
	capsCollections       bool // maxArrayLength applies to maps and sets
	honoursToPrimitive    bool // %s converts an object that has its own Symbol.toPrimitive
	signedFractions       bool // numericSeparator keeps the sign of -0.5
	urlsAsText            bool // a URL prints as its href when custom inspection is off
	trustsBasePrototypes  bool // Object.prototype and Function.prototype name their instances, whatever .constructor says
	trustsOtherPrototypes bool // so do the prototypes of arrays and errors
	elidesContainedTag    bool // "MyMap" rather than "MyMap [Map]"
	bracketsByteLength    bool // "[byteLength]" rather than "byteLength"
	guardsErrors          bool // an error's throwing getters, odd names and odd stacks are tolerated
	collapsesFrames       bool // repeated stack frames fold into one line
	stackIsAccessor       bool // showHidden shows an error's stack as [Getter/Setter]
	inspectsFunctionNames bool // a function's name that is not a string is inspected
	guardsTag             bool // a throwing Symbol.toStringTag getter is ignored
	bareSymbolKeys        bool // "Symbol(k)" rather than "[Symbol(k)]"
	inspectsGetterErrors  bool // a getter's exception is shown whole, not by its message
	sloppyCallerKeys      bool // a sloppy function owns "arguments" and "caller"
	marksProxies          bool // "Proxy({})" rather than "{}"
	qualifiedTags         bool // the tag "a.B" stands for the constructor B
	highlightsRegExps     bool // each part of a regular expression has its own colour
	exactSeparators       bool // numericSeparator leaves -0 and 1e-7 alone
	inspectsGotFunctions  bool // a getter may return a function
	unlimitedLinesBreak   bool // compact: true breaks around a multi-line entry even when breakLength is Infinity
	wideEscapes           bool // terminal escapes may end in ESC \ and use more final letters
	freeFormEscapes       bool // operating-system escapes may hold any text
}

// ConsoleStyle holds what differs between the consoles of versions of Node.
type ConsoleStyle struct {
	Legacy            bool // Node 10: no warnings about labels, times always in milliseconds, bound method names
	CentresCells      bool // console.table centres its cells
	HasCreateTask     bool // console.createTask exists
	LevelsFirst       bool // info, debug and error come straight after log among the keys
	AssertKeepsValues bool // console.assert does not convert its first message to a string
}

// NodeStyle returns the style of a major version of Node.
func NodeStyle(major int) Style {
	between := func(first, last int) bool { return first <= major && major <= last }
	return Style{
		Console: ConsoleStyle{
			Legacy:            major <= 10,
			CentresCells:      major <= 18,
			HasCreateTask:     major >= 20,
			LevelsFirst:       major >= 22,
			AssertKeepsValues: major >= 22,
		},
		legacy:                major <= 10,
		nestedThrowIsInternal: major == 18,
		functionsFirst:        major >= 20,
		capsCollections:       major >= 20,
		honoursToPrimitive:    major >= 20,
		signedFractions:       major >= 20,
		urlsAsText:            major >= 20,
		trustsBasePrototypes:  major >= 20,
		wideEscapes:           major >= 20,
		trustsOtherPrototypes: major >= 22,
		elidesContainedTag:    between(22, 24),
		bracketsByteLength:    major >= 22,
		guardsErrors:          major >= 22,
		collapsesFrames:       major >= 22,
		stackIsAccessor:       major >= 22,
		inspectsFunctionNames: major >= 22,
		guardsTag:             major >= 24,
		bareSymbolKeys:        major >= 24,
		inspectsGetterErrors:  major >= 24,
		sloppyCallerKeys:      major <= 24,
		marksProxies:          major >= 26,
		qualifiedTags:         major >= 26,
		highlightsRegExps:     major >= 26,
		exactSeparators:       major >= 26,
		inspectsGotFunctions:  major >= 26,
		freeFormEscapes:       major >= 26,
		unlimitedLinesBreak:   major >= 26,
	}
}
