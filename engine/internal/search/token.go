package search

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/timeline"
)

// tokenVersion is a token's first character. The rest is base64url: the header, then two varints for each deviation.
const tokenVersion = "1"

// scheduleToken names a run. The plan reproduces it, and the outcome's hash proves that it did. Should a plan
// stop fitting, because the table of costs has changed, a search finds the outcome by that hash.
type scheduleToken struct {
	header tokenHeader
	plan   timeline.Plan
}

type tokenHeader struct {
	Source [3]byte
	Host   [2]byte
	// Flags is a hash of the seed, Until, the CPUs, the inputs, the stubs and the stated ranges, but for its lowest bit, which is the timing.
	Flags   byte
	Outcome [3]byte
}

// variesDrawsBit is inverted in the Flags of a plan that counts random delays among its choices.
const variesDrawsBit = 2

// Identity holds the hashes by which a token knows its program.
type Identity struct {
	Source, Flags uint64
	HostName      string
}

func (id Identity) header(isIdeal bool) tokenHeader {
	h := tokenHeader{
		Source: [3]byte(hashBytes(id.Source)), Host: [2]byte(hashBytes(fingerprint.MixText(0, id.HostName))), Flags: hashBytes(id.Flags)[0] &^ 1,
	}
	if isIdeal {
		h.Flags++
	}
	return h
}

func hashBytes(hash uint64) []byte {
	return binary.LittleEndian.AppendUint64(nil, fingerprint.Mix(hash, 0))
}

// leadsTo also accepts a token whose hash leaves the page out, as a stored one's may.
func (t scheduleToken) leadsTo(r *Run) bool {
	return t.header.Outcome == [3]byte(hashBytes(r.outcomeHash())) || t.header.Outcome == [3]byte(hashBytes(r.outputHash()))
}

func (p *Program) token(r *Run) scheduleToken {
	t := scheduleToken{p.Identity.header(r.IsIdeal), r.Timeline.Taken}
	t.header.Outcome = [3]byte(hashBytes(r.outcomeHash()))
	if len(r.DelayDraws) > 0 && len(t.plan) > 0 {
		t.header.Flags ^= variesDrawsBit
	}
	return t
}

func (t scheduleToken) String() string {
	data, _ := binary.Append(nil, binary.LittleEndian, t.header) // The header has a fixed size.
	next := 0
	for _, d := range t.plan {
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(d.Choice-next)), uint64(d.Value))
		next = d.Choice + 1
	}
	return tokenVersion + base64.RawURLEncoding.EncodeToString(data)
}

var errBadToken = errors.New("the schedule is not a token of evloop's, or is cut short; copy it whole from the output of explore")

func parseToken(text string) (t scheduleToken, err error) {
	encoded, known := strings.CutPrefix(text, tokenVersion)
	if !known && len(text) > 12 && text[0] > tokenVersion[0] && text[0] <= '9' {
		return t, fmt.Errorf("the schedule is a token of version %c, from a newer evloop", text[0])
	}
	data, err := base64.RawURLEncoding.DecodeString(encoded)
	if !known || err != nil {
		return t, errBadToken
	}
	size, err := binary.Decode(data, binary.LittleEndian, &t.header)
	if err != nil {
		return t, errBadToken
	}
	var numbers []uint64
	for data = data[size:]; len(data) > 0; data = data[size:] {
		var number uint64
		if number, size = binary.Uvarint(data); size <= 0 || number > uint64(1000*time.Hour) {
			return t, errBadToken
		}
		numbers = append(numbers, number)
	}
	for next := uint64(0); len(numbers) > 0; numbers, next = numbers[2:], next+1 {
		if next += numbers[0]; len(numbers) == 1 || next > math.MaxInt32 {
			return t, errBadToken
		}
		t.plan = append(t.plan, timeline.Deviation{Choice: int(next), Value: int64(numbers[1])})
	}
	return t, nil
}
