package language

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"
)

func inZone(t *testing.T, zone *time.Location) {
	before := time.Local
	t.Cleanup(func() { time.Local = before })
	time.Local = zone
}

// The texts are made of the pieces that goja's two parsers tell apart.
func TestAnyTextOfADateIsReadAsInUTC(t *testing.T) {
	pieces := strings.Split("2020|+002020|1999|-01|-1|-00|-13|-05|T10:30|T10:30:15.5|T24:00| 10:30|:15| pm|Z| GMT| UTC| EST|+0200|-05:00|+2| Jan| 5|/5|,| (note)|Tue| |.5", "|")
	runtime := goja.New()
	parse, _ := goja.AssertFunction(runtime.Get("Date").(*goja.Object).Get("parse"))
	read := func(text string, zone *time.Location) goja.Value {
		time.Local = zone
		instant, _ := parse(nil, runtime.ToValue(text))
		return instant
	}
	inZone(t, time.UTC)
	random, valid, elsewhere := rand.New(rand.NewPCG(1, 2)), 0, time.FixedZone("", 5*3600)
	for range 30_000 {
		text := pieces[random.IntN(3)][:random.IntN(2)*4]
		for range 1 + random.IntN(5) {
			text += pieces[random.IntN(len(pieces))]
		}
		want := read(text, time.UTC)
		if got := read(withZone(text), elsewhere); !got.SameAs(want) {
			t.Fatalf("%q gives %v as %q, want %v", text, got, withZone(text), want)
		}
		if !goja.IsNaN(want) {
			valid++
		}
	}
	if valid < 3000 {
		t.Errorf("only %d texts were dates", valid)
	}
}
