package language

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// goja's dates use the process's time zone and have no setting of their own, and a run must not depend on
// the machine. The name is the one that V8 prints.
func init() { time.Local = time.FixedZone("Coordinated Universal Time", 0) }

const inUTC = "the time zone is UTC"

// universalDate matches the text of a date that names its zone, or has no time and so is UTC.
var universalDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{4}(-\d\d){0,2}$|Z$|GMT|UTC|:\d\d.*[+-]\d\d`) })

// noteTimeZone makes Date, or one of its members, name that assumption when it uses local time.
func (l *Language) noteTimeZone(b builtIn) {
	function := b.Holder.Get(b.Name)
	isLocal := func(args []goja.Value) bool {
		return len(args) > 1 || len(args) == 1 && goja.IsString(args[0]) && !universalDate().MatchString(args[0].String())
	}
	if b.Owner == "globalThis" {
		gojax.InterceptNew(function, func(original gojax.Construct) gojax.Construct {
			return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
				if isLocal(args) {
					l.Inventor.Thread.Reporter.Assume(inUTC)
				}
				return original(args, newTarget)
			}
		})
	}
	universal := []string{"constructor", "getTime", "now", "setTime", "toGMTString", "toISOString", "toJSON", "valueOf"}
	if slices.Contains(universal, b.Name) || strings.Contains(b.Name, "UTC") {
		return
	}
	gojax.Intercept(function, func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value {
			if b.Name != "parse" || isLocal(c.Arguments) {
				l.Inventor.Thread.Reporter.Assume(inUTC)
			}
			return original(c)
		}
	})
}
