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
// names, and arguments that have been checked. They give ArrayBuffers.
func Exports(a *engine.Agent) goja.Value {
	rt := a.Runtime()
	buffer := func(data []byte, err error) (goja.ArrayBuffer, error) { return rt.NewArrayBuffer(data), err }
	return rt.ToValue(map[string]any{
		"createHash": func(digest string) hash.Hash { return digests[digest]() },
		"createHmac": func(digest string, key []byte) hash.Hash { return hmac.New(digests[digest], key) },
		"update":     func(state hash.Hash, data []byte) (int, error) { return state.Write(data) },
		"copy":       func(state hash.Cloner) (hash.Cloner, error) { return state.Clone() },
		"digest":     func(state hash.Hash) goja.ArrayBuffer { return rt.NewArrayBuffer(state.Sum(nil)) },

		"hkdf": func(digest string, secret, salt, info []byte, length int) (goja.ArrayBuffer, error) {
			return buffer(hkdf.Key(digests[digest], secret, salt, string(info), length))
		},
		"pbkdf2": func(digest string, password, salt []byte, iterations, length int) (goja.ArrayBuffer, error) {
			return buffer(derivedKeys.get(fmt.Sprintf("pbkdf2 %s %x %x %d %d", digest, password, salt, iterations, length), func() ([]byte, error) {
				return pbkdf2.Key(digests[digest], string(password), salt, iterations, length)
			}))
		},
		"scrypt": func(password, salt []byte, n, r, p, length int) (goja.ArrayBuffer, error) {
			return buffer(derivedKeys.get(fmt.Sprintf("scrypt %x %x %d %d %d %d", password, salt, n, r, p, length), func() ([]byte, error) {
				return scrypt.Key(password, salt, n, r, p, length)
			}))
		},

		"fillRandomly": func(into []byte) {
			a.Work(engine.Rate{Min: 500, Typical: 3000, Max: 25000}, 1) // The call into OpenSSL, however few the bytes.
			for i := range into {
				into[i] = a.Inventions.RandomByte()
			}
		},
	})
}
