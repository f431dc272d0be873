// Package cryptonative computes hashes and derived keys for Node's crypto library.
package cryptonative

import (
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"fmt"
	"hash"

	"github.com/dop251/goja"
	"golang.org/x/crypto/scrypt"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/memo"
)

var digests = map[string]func() hash.Hash{
	"md5":        md5.New,
	"sha1":       sha1.New,
	"sha224":     sha256.New224,
	"sha256":     sha256.New,
	"sha384":     sha512.New384,
	"sha512":     sha512.New,
	"sha512-224": sha512.New512_224,
	"sha512-256": sha512.New512_256,
	"sha3-224":   func() hash.Hash { return sha3.New224() },
	"sha3-256":   func() hash.Hash { return sha3.New256() },
	"sha3-384":   func() hash.Hash { return sha3.New384() },
	"sha3-512":   func() hash.Hash { return sha3.New512() },
}

// Exports returns the module native/crypto. Its functions take Uint8Arrays, digests by their canonical
// names, and arguments that have been checked. They give ArrayBuffers. Keys, salts and passwords must be copies that
// the snippet cannot change.
func Exports(a *engine.Agent) web.Native {
	rt := a.Runtime()
	buffer := func(data []byte, err error) (goja.ArrayBuffer, error) { return rt.NewArrayBuffer(data), err }
	bytesOf := func(view goja.Value) []byte {
		a.Touches.Read(view)
		return view.Export().([]byte)
	}
	return web.Native{
		"createHash": func(digest string) *state { return &state{Hash: digests[digest]()} },
		"createHmac": func(digest string, key []byte) *state { return &state{Hash: hmac.New(digests[digest], key)} },
		"update": func(s *state, view goja.Value) (int, error) {
			a.Footprint.Write(&s.cell)
			return s.Write(bytesOf(view))
		},
		"copy": func(s *state) (*state, error) {
			a.Footprint.Read(&s.cell)
			clone, err := s.Hash.(hash.Cloner).Clone()
			return &state{Hash: clone}, err
		},
		"digest": func(s *state) goja.ArrayBuffer {
			a.Footprint.Read(&s.cell)
			return rt.NewArrayBuffer(s.Sum(nil))
		},

		"hkdf": func(digest string, secret, salt, info []byte, length int) (goja.ArrayBuffer, error) {
			return buffer(hkdf.Key(digests[digest], secret, salt, string(info), length))
		},
		"pbkdf2": func(digest string, password, salt []byte, iterations, length int) (goja.ArrayBuffer, error) {
			return buffer(derivedKeys.Get(fmt.Sprintf("pbkdf2 %s %x %x %d %d", digest, password, salt, iterations, length), func() ([]byte, error) {
				return pbkdf2.Key(digests[digest], string(password), salt, iterations, length)
			}))
		},
		"scrypt": func(password, salt []byte, n, r, p, length int) (goja.ArrayBuffer, error) {
			return buffer(derivedKeys.Get(fmt.Sprintf("scrypt %x %x %d %d %d %d", password, salt, n, r, p, length), func() ([]byte, error) {
				return scrypt.Key(password, salt, n, r, p, length)
			}))
		},

		"fillRandomly": func(view goja.Value) {
			a.Touches.Write(view)
			into := bytesOf(view)
			a.Work(engine.Rate{Min: 500, Typical: 3000, Max: 25000}, 1) // The call into OpenSSL, however few the bytes.
			for i := range into {
				into[i] = a.Inventions.RandomByte()
			}
		},
	}.Accounted(a.Footprint, "createHash", "createHmac", "update", "copy", "digest", "hkdf", "pbkdf2", "scrypt", "fillRandomly")
}

// state is that of a hash which is being computed.
type state struct {
	hash.Hash
	cell engine.Cell
}

// derivedKeys is shared by all runs: a key is slow to derive by design.
var derivedKeys = memo.Cache{Capacity: 16 << 20}
