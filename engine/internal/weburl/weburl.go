// Package weburl parses and changes URLs for the shared web libraries. https://url.spec.whatwg.org/
//
// The parser is github.com/nlnwa/whatwg-url. This package refuses the kinds of URL on which that and a real runtime
// disagree.
package weburl

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/idna"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/touches"
)

var (
	plainName    = lazy.Regexp(`^[ -$&-Z\\-~][ -$&-~]*$`)
	endsInNumber = lazy.Regexp(`(?i)(^|\.)(\d+|0x[\da-f]*)\.?$`)
	dottedQuad   = lazy.Regexp(`^((0|[1-9]\d{0,2})\.){3}(0|[1-9]\d{0,2})$`)
	ipv4         = lazy.Regexp(`(?i)^((\d+|0x[\da-f]+)\.){0,3}(\d+|0x[\da-f]+)\.?$`)
	ipv6         = lazy.Regexp(`(?i)^\[[\da-f:]*(:(0|[1-9]\d*)(\.(0|[1-9]\d*))*)?\]$`)
	// Versions of Unicode differ in what a name may hold, but not for these letters: Latin, Greek, Cyrillic, kana, Han and Hangul.
	internationalName = lazy.Regexp(`^[-.\da-zA-ZÀ-žΆ-ώЀ-џぁ-ゖァ-ー一-龥가-힣]+$`)
	hostAndPort       = lazy.Regexp(`^(\[.*\]|[-.\w\x{80}-\x{10ffff}]+)(:\d+)?$`)
	driveLetter       = lazy.Regexp(`(?i)^(file:|[^?#]*[/\\])?[a-z][:|]([/\\?#]|$)`)
	specialScheme     = lazy.Regexp(`(?i)^(https?|wss?|ftp|file)(:|$)`)
)

var setters = map[string]func(*url.Url, string){
	"protocol": (*url.Url).SetProtocol, "username": (*url.Url).SetUsername, "password": (*url.Url).SetPassword,
	"host": (*url.Url).SetHost, "hostname": (*url.Url).SetHostname, "port": (*url.Url).SetPort,
	"pathname": (*url.Url).SetPathname, "search": (*url.Url).SetSearch, "hash": (*url.Url).SetHash,
}

func oneLine(text string) string {
	return strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(text)
}

// rate is for each byte. Starting takes as long as leastBytes do.
var rate = sched.Rate{Min: 0, Typical: 5, Max: 60}

const leastBytes = 400

type parser struct {
	library url.Parser
	refuse  func(what string)
	// mustBeValid is the host being parsed, if it is of a kind that runtimes reject in different cases.
	mustBeValid string
}

// Exports returns the library engine/url/parser. It is a function that takes the characters which a host escapes in a
// path beyond the usual ones, and returns { parse, change }.
func Exports(rt *goja.Runtime, tracker *touches.Tracker, refuse func(what string), work func(sched.Rate, int)) goja.Value {
	return rt.ToValue(func(alsoEscaped string) map[string]any {
		tracker.Footprint().Accounted()
		inPath := url.PathPercentEncodeSet
		for _, char := range alsoEscaped {
			inPath = inPath.Set(uint(char))
		}
		p := &parser{refuse: refuse}
		p.library = url.NewParser(url.WithPathPercentEncodeSet(inPath), url.WithPreParseHostFunc(p.checkHost),
			url.WithPostParseHostFunc(func(_ *url.Url, host string) string { return strings.TrimSuffix(host, nameMark) }))
		return map[string]any{
			"parse": func(input, base string) goja.Value {
				tracker.Footprint().Accounted()
				work(rate, leastBytes+len(input))
				return record(rt, p.parse(input, base))
			},
			"change": func(href, part, value string) goja.Value {
				tracker.Footprint().Accounted()
				work(rate, leastBytes+len(value))
				return record(rt, p.change(href, part, value))
			},
		}
	})
}

// record holds what the getters of the URL class return.
func record(rt *goja.Runtime, u *url.Url) goja.Value {
	if u == nil {
		return goja.Undefined()
	}
	object := rt.NewObject()
	for _, part := range [...][2]string{
		{"href", u.Href(false)}, {"protocol", u.Protocol()}, {"username", u.Username()}, {"password", u.Password()},
		{"host", u.Host()}, {"hostname", u.Hostname()}, {"port", u.Port()},
		{"pathname", u.Pathname()}, {"search", u.Search()}, {"hash", u.Hash()},
	} {
		js.Put(object, part[0], rt.ToValue(part[1]))
	}
	return object
}

// nameMark ends a name while the library parses it, which would take a last label such as "-1" for a number.
const nameMark = ".name"

func (p *parser) checkHost(u *url.Url, host string) string {
	name, err := idna.Punycode.ToUnicode(strings.ToLower(host))
	isPlain := plainName().MatchString(host) && !strings.Contains(strings.ToLower(host), "xn--")
	switch {
	case host == "", isPlain && !u.IsSpecialScheme(), dottedQuad().MatchString(host), host == "[::1]", host == "[::]":
	case isPlain && !endsInNumber().MatchString(host):
		return host + nameMark
	case u.Scheme() == "file":
		p.refuse("a file URL with the host '" + host + "'")
	case ipv6().MatchString(host):
	case ipv4().MatchString(host):
		p.mustBeValid = host
	case err == nil && internationalName().MatchString(host+name) && !endsInNumber().MatchString(name) && u.IsSpecialScheme():
		p.mustBeValid = host
		return host + nameMark
	default:
		p.refuse("a URL with the host '" + host + "'")
	}
	return host
}

// parse returns nil for invalid input. The base is valid, or empty.
func (p *parser) parse(input, base string) *url.Url {
	var from *url.Url
	if base != "" {
		from, _ = p.library.Parse(base)
	}
	p.mustBeValid = ""
	u, err := p.library.BasicParser(input, from, nil, url.NoState)
	switch {
	case err == nil:
		p.checkPath(u, input)
		return u
	case p.mustBeValid != "":
		p.refuse("a URL with the host '" + p.mustBeValid + "'")
	case from != nil && from.OpaquePath() && strings.Contains(input, "#") && !specialScheme().MatchString(input):
		p.refuse("a relative URL with a fragment on a base that has no hierarchy")
	}
	return nil
}

func (p *parser) checkPath(u *url.Url, input string) {
	if u.Scheme() == "file" && (driveLetter().MatchString(strings.TrimSpace(oneLine(input))) || driveLetter().MatchString(u.Pathname())) {
		p.refuse("a file URL with a drive letter")
	}
	if u.OpaquePath() && strings.HasSuffix(u.Pathname(), " ") {
		p.refuse("a URL whose opaque path ends in a space")
	}
}

// change runs the setter of one part.
func (p *parser) change(href, part, value string) *url.Url {
	u := p.parse(href, "")
	if u == nil || !p.isModelled(u, part, value) {
		p.refuse("setting URL." + part + " to '" + value + "'")
	}
	if setters[part](u, value); part == "pathname" {
		p.checkPath(u, value)
	}
	return u
}

func (p *parser) isModelled(u *url.Url, part, value string) bool {
	switch part {
	case "host", "hostname": // Runtimes differ in what they take from a value that is partly valid.
		match := hostAndPort().FindStringSubmatch(value)
		return match != nil && (part == "host" || match[2] == "") &&
			u.Hostname() != "" && u.Scheme() != "file" && p.parse(u.Protocol()+"//"+value, "") != nil
	case "protocol":
		match := specialScheme().FindStringSubmatch(oneLine(value))
		return match == nil || !u.IsSpecialScheme() || u.Scheme() != "file" && !strings.EqualFold(match[1], "file")
	case "port", "search", "hash":
		return oneLine(value) != "" || value == ""
	}
	return true
}
