package hosts

import "evloop/engine"

func browserGlobalIn(engine.Config) string { return "" }
