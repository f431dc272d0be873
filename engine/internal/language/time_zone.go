package language

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/sched"
)

// goja's dates use the process's time zone and have no setting of their own. A run must not depend on the machine, and
// the embedding program's zone is not ours to change. So each use of local time is turned into one of UTC.

// utc has the name that V8 prints.
var utc = time.FixedZone("Coordinated Universal Time", 0)

const dayLayout, timeLayout = "Mon Jan 02 2006", "15:04:05 GMT-0700 (MST)"

var textLayouts = map[string]string{"toString": dayLayout + " " + timeLayout, "toDateString": dayLayout, "toTimeString": timeLayout}

var (
	// isoDate has the time as a group where no zone follows it.
	isoDate = sync.OnceValue(func() *regexp.Regexp {
		const year, part, offset = `(?:[+-]\d{6}|\d{4})`, `(?:-(?:0[1-9]|[1-9]\d))`, `\d\d(?::?\d\d)?`
		return regexp.MustCompile(`^` + year + `(?:` + part + `{0,2}(?:(T[\d:.,]+)|T.*|Z|\+` + offset + `)?|` + part + `{2}-` + offset + `)$`)
	})
	// universalDate matches the text of a date that names its zone, or has no time and so is UTC.
	universalDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{4}(-\d\d){0,2}$|Z$|GMT|UTC|:\d\d.*[+-]\d\d`) })
)

// withZone makes the text of a date say UTC, unless it names a zone. In a free form goja takes the last that is named.
func withZone(text string) string {
	switch iso := isoDate().FindStringSubmatch(text); {
	case iso == nil:
		return "UTC " + text
	case iso[1] != "":
		return text + "Z"
	}
	return text
}

// universalDates is the Date class of one agent.
type universalDates struct {
	realm    *js.Realm
	reporter sched.Reporter
	// originals are the functions that need no zone, by name, from before the snippet could replace them.
	originals map[string]js.Native
}

func (d *universalDates) assumeUTC() { d.reporter.Assume("the time zone is UTC") }

func (d *universalDates) mendClass(class *goja.Object) {
	d.originals = map[string]js.Native{"UTC": js.Callable(class.Get("UTC")), "now": js.Callable(class.Get("now"))}
	prototype := class.Get("prototype").(*goja.Object)
	for part := range strings.FieldsSeq("FullYear Month Date Day Hours Minutes Seconds Milliseconds") {
		d.originals["get"+part], d.originals["set"+part] = js.Callable(prototype.Get("getUTC"+part)), js.Callable(prototype.Get("setUTC"+part))
	}
	gojax.Intercept(class, func(gojax.Call) gojax.Call {
		return func(goja.FunctionCall) goja.Value {
			d.assumeUTC()
			return d.realm.ToValue(time.UnixMilli(js.Invoke(d.originals["now"], nil).ToInteger()).In(utc).Format(textLayouts["toString"]))
		}
	})
	gojax.InterceptNew(class, func(original gojax.Construct) gojax.Construct {
		return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
			if len(args) > 1 {
				d.assumeUTC()
				args = []goja.Value{js.Invoke(d.originals["UTC"], nil, args...)}
			} else if len(args) == 1 && !isDate(args[0]) {
				args = []goja.Value{d.universalText(d.realm.ToPrimitive(args[0]))}
			}
			return original(args, newTarget)
		}
	})
}

func isDate(value goja.Value) bool {
	object, ok := value.(*goja.Object)
	return ok && object.ClassName() == "Date"
}

// universalText returns any other primitive as it is.
func (d *universalDates) universalText(value goja.Value) goja.Value {
	if !goja.IsString(value) {
		return value
	}
	if !universalDate().MatchString(value.String()) {
		d.assumeUTC()
	}
	return d.realm.ToValue(withZone(value.String()))
}

func (d *universalDates) mendMember(b js.BuiltIn) {
	universal := []string{"constructor", "getTime", "now", "prototype", "setTime", "toGMTString", "toISOString", "toJSON", "valueOf"}
	if slices.Contains(universal, b.Name) || strings.Contains(b.Name, "UTC") {
		return
	}
	gojax.Intercept(b.Holder.Get(b.Name), func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value {
			if b.Name == "parse" {
				return js.Invoke(original, nil, d.universalText(c.Argument(0).ToString()))
			}
			if d.assumeUTC(); !isDate(c.This) {
				return original(c)
			}
			return d.call(b.Name, original, c)
		}
	})
}

// call leaves an invalid date to the original, where that cannot make it a valid one.
func (d *universalDates) call(name string, original gojax.Call, c goja.FunctionCall) goja.Value {
	instant, isValid := c.This.Export().(time.Time)
	switch {
	case d.originals[name] != nil:
		return d.originals[name](c)
	case name == "setYear":
		year := math.Trunc(c.Argument(0).ToFloat())
		if 0 <= year && year <= 99 {
			year += 1900
		}
		return js.Invoke(d.originals["setFullYear"], c.This, d.realm.ToValue(year))
	case !isValid:
		return original(c)
	case name == "getYear":
		return d.realm.ToValue(instant.UTC().Year() - 1900)
	case name == "getTimezoneOffset":
		return d.realm.ToValue(0)
	}
	return d.realm.ToValue(instant.In(utc).Format(textLayouts[name]))
}
