package madeup

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja/ftoa"
)

// Code often makes an id from the digits of Math.random(). With enough of them, it equals no other.

// idDigits is how many are enough in each radix, which is over 30 bits.
var idDigits = [...]struct{ radix, count int }{{36, 6}, {16, 8}, {10, 10}}

// mostIDs keeps a snippet that draws in a loop from formatting every number.
const mostIDs = 1000

// IDs holds the radix of each draw, by its index, whose digits have been used as a key.
type IDs map[int]int

// drawnText is the digits of a draw's fraction.
type drawnText struct {
	draw, radix int
	digits      string
}

// drawnTexts finds the digits of a run's draws within a text.
type drawnTexts struct {
	byNumber map[float64]int
	// unlisted are the draws that byStart lacks.
	unlisted []float64
	byStart  map[string]drawnText
	// begins spares most texts the lookups.
	begins [256]bool
}

func (t *drawnTexts) add(draw int, number float64) {
	if t.byNumber == nil {
		t.byNumber, t.byStart = map[float64]int{}, map[string]drawnText{}
	}
	if len(t.byNumber) < mostIDs {
		t.byNumber[number], t.unlisted = draw, append(t.unlisted, number)
	}
}

// startOf returns the draw with whose digits a text begins, and how many of them it has, which is 0 for none.
func (t *drawnTexts) startOf(text string) (found drawnText, length int) {
	for _, number := range t.unlisted {
		for _, enough := range idDigits {
			if digits := strings.TrimPrefix(ftoa.FToBaseStr(number, enough.radix), "0."); len(digits) >= enough.count {
				t.byStart[digits[:enough.count]] = drawnText{t.byNumber[number], enough.radix, digits}
				t.begins[digits[0]] = true
			}
		}
	}
	if t.unlisted = nil; !t.begins[text[0]] {
		return found, 0
	}
	for _, enough := range idDigits {
		if found, ok := t.byStart[text[:min(enough.count, len(text))]]; ok {
			for length < min(len(text), len(found.digits)) && text[length] == found.digits[length] {
				length++
			}
			return found, length
		}
	}
	return found, 0
}

// Shortened is the lowest world's value for a draw that is an id. It still equals no other, but its text is shorter than most.
func Shortened(number float64, radix int) float64 {
	for _, enough := range idDigits {
		if scale := math.Pow(float64(radix), float64(enough.count+1)); enough.radix == radix {
			number = (math.Floor(number*scale/float64(radix))*float64(radix) + 1) / scale
		}
	}
	return number
}

// AsIndex is the highest world's value for such a draw. Its first digits spell an array index, which an object lists
// ahead of its other keys, and a later draw's is lower. They still equal no other's.
func AsIndex(number float64, radix, draw int) float64 {
	const highest, distinct, tails = 399_999, 290_000, 10_000
	digits, _ := strconv.ParseInt(fmt.Sprintf("%d%04d", highest-draw%distinct, int(number*tails)), radix, 64)
	return (float64(digits) + 0.5) / math.Pow(float64(radix), 10)
}
