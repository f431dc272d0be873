package hostbrowser

import (
	"time"

	"evloop/engine"
)

// loadingProfile is how a browser orders the loading of a page, where the standard leaves it open or is not followed.
type loadingProfile struct {
	// parserBudget, if not 0, is how long the parser goes on before it lets other tasks run. Such a parser also
	// stops between its last script and its end, and mostly after an external script.
	parserBudget time.Duration
	// queuesContentLoaded: DOMContentLoaded is a task of its own. queuesLoad: so is load, after a wait for a file.
	queuesContentLoaded, queuesLoad bool
	// defersTimers: while a slow page loads, later tasks may overtake a timer.
	defersTimers bool
	// sheetEventIsLate: a script that waited for a style sheet runs before the sheet's load event.
	sheetEventIsLate bool
	// importWaitsForCheckpoint: import() looks at a module's end only after the module's microtasks.
	importWaitsForCheckpoint bool
	// fileCost is the wait for a sibling file, and each that is asked for typically adds fileGap.
	fileCost engine.Cost
	fileGap  time.Duration
	// The messages for a specifier that is bare, which has a %s for it, and before the URL of an import() that fails.
	unresolvedWording, unfetchedWording string
	// observersGoByCreation orders resize observers so, and not by their first target. Intersection observers then have no order.
	observersGoByCreation bool
}

var (
	chromiumLoading = loadingProfile{
		parserBudget: 10 * ms, queuesLoad: true, sheetEventIsLate: true, importWaitsForCheckpoint: true,
		fileCost: outside("the wait for a file of the page's", 0, 3*ms, 40*ms), observersGoByCreation: true,
		unresolvedWording: "Failed to resolve module specifier '%s'",
		unfetchedWording:  "Failed to fetch dynamically imported module: ",
	}
	firefoxLoading = loadingProfile{
		queuesContentLoaded: true, defersTimers: true,
		fileCost: outside("the wait for a file of the page's", 0, 8*ms, 40*ms), fileGap: 1 * ms,
		unresolvedWording: "The specifier “%s” was a bare specifier, but was not remapped to anything. " +
			"Relative module specifiers must start with “./”, “../” or “/”.",
		unfetchedWording: "error loading dynamically imported module: ",
	}
)

var (
	parserCost       = code("the parser's own work", 0, 200*us, 12*ms)
	inlineModuleCost = outside("the wait for an inserted module", 0, 500*us, 5*ms)
	otherOriginCost  = outside("the wait for a file from another origin", 0, 50*ms, 2000*ms)
)
