package engine

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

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
	// Flags is a hash of the seed, Until, the CPUs, the inputs and the stubs, but for its lowest bit, which is the timing.
	Flags   byte
	Outcome [3]byte
}

func headerOf(host Host, config Config) (h tokenHeader) {
	var source uint64
	files := append([]Source{config.Entry}, config.Preludes...)
	if config.Page != nil {
		files = append(files, *config.Page)
	}
	for _, file := range files {
		// An editor's choice of line ends, byte order mark or final newline changes no order.
		source = mixText(source, strings.TrimRight(strings.TrimPrefix(strings.ReplaceAll(file.Text, "\r\n", "\n"), "\uFEFF"), "\n"))
	}
	h.Source, h.Host = [3]byte(hashBytes(source)), [2]byte(hashBytes(mixText(0, host.Name())))
	h.Flags = hashBytes(flagsHash(config))[0]&^1 | byte(config.Timing)
	return h
}

func flagsHash(config Config) uint64 {
	hash := mix(mix(0, config.Seed), uint64(config.Until))
	if cpus := cmp.Or(config.CPUs, defaultCPUs); cpus != defaultCPUs {
		hash = mix(hash, uint64(cpus))
	}
	for _, input := range config.Inputs {
		if hash = mixText(mix(hash, 1), input.Selector); input.Fills {
			hash = mixText(mix(hash, 2), input.Text)
		}
	}
	for _, stub := range config.Stubs {
		if hash = mixText(mix(mixText(mix(hash, 3), stub.URL), 4), string(stub.Body)); stub.HasLatency {
			hash = mix(mix(hash, 5), uint64(stub.Latency))
		}
	}
	return hash
}

func hashBytes(hash uint64) []byte { return binary.LittleEndian.AppendUint64(nil, mix(hash, 0)) }

func (r *run) outcomeHash() [3]byte {
	return [3]byte(hashBytes(mix(r.console.hash, uint64(r.result.Exit))))
}

func (r *run) token() scheduleToken {
	t := scheduleToken{headerOf(r.host, r.config), r.timeline.Taken}
	t.header.Outcome = r.outcomeHash()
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

// firstTrial returns the run that a Config asks for.
func firstTrial(host Host, config Config) (trial, error) {
	if config.Schedule == "" {
		return trial{host: host, config: config}, nil
	}
	wanted, err := parseToken(config.Schedule)
	if err != nil {
		return trial{}, err
	}
	config.Timing, config.Schedule = Timing(wanted.header.Flags&1), ""
	switch here := headerOf(host, config); {
	case here.Source != wanted.header.Source:
		return trial{}, errors.New("the schedule is for another file or prelude, or one of them has changed since; run explore again")
	case here.Host != wanted.header.Host:
		return trial{}, fmt.Errorf("the schedule is for another host than %s; give the --host that explore had", host.Name())
	case here.Flags != wanted.header.Flags:
		return trial{}, errors.New("the schedule is for another --seed, --until or --cpus, or another --click, --fill or --stub; give the ones that explore had")
	}
	replay := trial{host: host, config: config}
	found, err := runFor(wanted, replay.silent())
	if err != nil {
		return trial{}, err
	}
	replay.plan, replay.isAudited = found.timeline.Taken, found.isAudited
	return replay, nil
}

// silent is the same run with no events.
func (t trial) silent() trial {
	t.record, t.config.Detail = nil, OutputOnly
	return t
}

// runFor tries a token's plan before anything is shown, since a replay must not pass off another order as the token's.
func runFor(wanted scheduleToken, t trial) (*run, error) {
	t.plan = wanted.plan
	if r := t.inSearch(); r.err != nil || r.outcomeHash() == wanted.header.Outcome || !r.result.Status.answered() {
		return r, r.err
	}
	var first, found *run
	t.plan = nil
	s := newSearch(t, DefaultBounds())
	s.enough = func(r *run) bool {
		if first = cmp.Or(first, r); r.outcomeHash() == wanted.header.Outcome {
			found = r
		}
		return found != nil
	}
	// The hash covers made-up digits, which another release has otherwise. With one outcome there is no mistaking it.
	if s.explore(nil); found == nil && s.shortfall == "" && len(s.outcomes.list) == 1 && s.outcomes.list[0].Approximate != nil {
		found = first
	}
	if found == nil {
		return nil, errors.New("the schedule does not lead to its outcome any more; a file that the snippet loads may have changed, so run explore again")
	}
	return found, nil
}
