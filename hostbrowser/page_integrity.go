package hostbrowser

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"hash"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// integrityHashes are in order of strength, the strongest first.
var integrityHashes = []struct {
	name   string
	create func() hash.Hash
}{{"sha512", sha512.New}, {"sha384", sha512.New384}, {"sha256", sha256.New}}

var integrityToken = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(sha\d+)-([\w+/-]+)=*(\?.*)?$`) })

// passesIntegrity reports whether a file is what the integrity attribute of its element asks for, and notes it if not.
// https://w3c.github.io/webappsec-subresource-integrity/#does-response-match-metadatalist
func (l *loop) passesIntegrity(element *html.Node, file pageFile) bool {
	metadata := attributeOf(element, "integrity")
	if metadata == "" || !file.isFound && !file.isUnknown {
		return true
	}
	if strings.Contains(metadata, "sha-") { // Only Chromium knows these.
		l.refuseInPage("an integrity attribute whose hash has a hyphen in its name")
	}
	isReadable := isOnSite(file.address) || file.address.Opaque != "" || hasAttribute(element, "crossorigin") || kindOfScript(element) == moduleScript
	for _, algorithm := range integrityHashes {
		digests := digestsIn(metadata, algorithm.name)
		if len(digests) == 0 {
			continue
		}
		sum := algorithm.create()
		sum.Write([]byte(file.body))
		switch {
		case !isReadable:
			l.Note(l.nameOf(file.address) + " failed to load, since an integrity attribute needs crossorigin for a file of another origin.")
		case file.isUnknown || slices.Contains(digests, base64.RawStdEncoding.EncodeToString(sum.Sum(nil))):
			return true
		default:
			l.Note(l.nameOf(file.address) + " failed to load, since it does not match its integrity attribute.")
		}
		return false
	}
	return true
}

// digestsIn returns them in plain base64 without padding.
func digestsIn(metadata, algorithm string) (digests []string) {
	for token := range strings.FieldsSeq(metadata) {
		if match := integrityToken().FindStringSubmatch(token); match != nil && match[1] == algorithm {
			digests = append(digests, strings.NewReplacer("-", "+", "_", "/").Replace(match[2]))
		}
	}
	return digests
}
