package zlibnative

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"evloop/hostnode/internal/memo"
)

// encodedSegments is shared by all runs.
var encodedSegments = memo.Cache{Capacity: 64 << 20}

// segment is some input, up to a flush or the end.
type segment struct {
	data   []byte
	isLast bool
}

// segmentEncoder encodes the segments of one stream. It starts its encoder only for one that no earlier run has had.
type segmentEncoder struct {
	open     func(io.Writer) encoder
	hasBegun bool
	// key stands for the options and all the input so far. backlog is what the encoder has not been given of that.
	key     string
	backlog []segment
	encoder encoder
	output  bytes.Buffer
}

func (e *segmentEncoder) encode(s segment) []byte {
	e.key, e.backlog = fmt.Sprintf("%x %x %t", sha256.Sum256([]byte(e.key)), sha256.Sum256(s.data), s.isLast), append(e.backlog, s)
	e.hasBegun = true
	encoded, err := encodedSegments.Get(e.key, e.catchUp)
	if err != nil {
		panic(err) // Writing to memory cannot fail.
	}
	return encoded
}

func (e *segmentEncoder) catchUp() (last []byte, err error) {
	if e.encoder == nil {
		e.encoder = e.open(&e.output)
	}
	for _, s := range e.backlog {
		end := e.encoder.Flush
		if e.output.Reset(); s.isLast {
			end = e.encoder.Close
		}
		_, ofWrite := e.encoder.Write(s.data)
		err = errors.Join(err, ofWrite, end())
	}
	e.backlog = nil
	return bytes.Clone(e.output.Bytes()), err
}
