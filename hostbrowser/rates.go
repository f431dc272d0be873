package hostbrowser

import "evloop/engine"

// What a page's work costs, in nanoseconds for each unit. The typical value is near Chromium's, and the range covers
// both browsers on a machine some times faster or slower. It starts at 0 where a browser may skip the work: it caches
// searches, shares strings, and lays out nothing that is hidden.
var (
	// domCallRate is for one call of "native/dom", of which a member of the DOM makes a few.
	domCallRate = engine.Rate{Min: 0, Typical: 10, Max: 100}

	startParserRate    = engine.Rate{Min: 300, Typical: 1500, Max: 6000}
	parseNodeRate      = engine.Rate{Min: 70, Typical: 320, Max: 2000}
	parseAttributeRate = engine.Rate{Min: 40, Typical: 200, Max: 900}
	// textRate is for a byte that is parsed, stored, read or serialised.
	textRate = engine.Rate{Min: 0, Typical: 2, Max: 15}

	// makeNodeRate is also for cloning one, and for the object by which a script first sees one.
	makeNodeRate = engine.Rate{Min: 15, Typical: 150, Max: 1300}
	// changeRate is for one change of children, of a text or of an attribute.
	changeRate = engine.Rate{Min: 25, Typical: 350, Max: 3000}
	// These are for each node that joins or leaves the document.
	connectRate    = engine.Rate{Min: 5, Typical: 20, Max: 100}
	disconnectRate = engine.Rate{Min: 5, Typical: 200, Max: 2000}

	matchRate = engine.Rate{Min: 0, Typical: 15, Max: 200}
	// readNodeRate is for a node that is serialised, or whose text is collected.
	readNodeRate = engine.Rate{Min: 0, Typical: 40, Max: 500}

	// A layout after a change pays layoutRate once and reflowRate for every node of the document. It pays for the
	// nodes and bytes that are new, and for the nodes at and below an element whose attributes have changed.
	layoutRate     = engine.Rate{Min: 0, Typical: 60_000, Max: 200_000}
	reflowRate     = engine.Rate{Min: 0, Typical: 100, Max: 600}
	layOutNodeRate = engine.Rate{Min: 0, Typical: 4200, Max: 20_000}
	layOutTextRate = engine.Rate{Min: 0, Typical: 100, Max: 400}
	restyleRate    = engine.Rate{Min: 0, Typical: 500, Max: 15_000}
)

// libraryRates are those that built-in libraries can name, for one call each.
var libraryRates = map[string]engine.Rate{
	"dispatch":  {Min: 0, Typical: 1700, Max: 8000},
	"draw":      {Min: 20, Typical: 800, Max: 20_000},
	"focus":     {Min: 0, Typical: 150_000, Max: 1_000_000},
	"setValue":  {Min: 100, Typical: 1500, Max: 5000},
	"storeByte": {Min: 0, Typical: 2, Max: 15},
	"store":     {Min: 0, Typical: 10_000, Max: 35_000},
}
