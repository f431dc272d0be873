package engine

import "encoding/json"

// gob turns a pointer to a zero value into nil, which would make an empty text a click and a latency of 0 an open one.

// GobEncode keeps an empty Text apart from none.
func (i Input) GobEncode() ([]byte, error) { return json.Marshal(i) }

// GobDecode undoes GobEncode.
func (i *Input) GobDecode(data []byte) error { return json.Unmarshal(data, i) }

// GobEncode keeps a Latency of 0 apart from none.
func (s Stub) GobEncode() ([]byte, error) { return json.Marshal(s) }

// GobDecode undoes GobEncode.
func (s *Stub) GobDecode(data []byte) error { return json.Unmarshal(data, s) }
