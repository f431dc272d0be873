package input

import (
	"testing"
	"time"

	"evloop/engine"
)

func TestParseFill(t *testing.T) {
	for value, want := range map[string][2]string{
		"#a=text":          {"#a", "text"},
		"#a=":              {"#a", ""},
		"[name=a]=x=1":     {"[name=a]", "x=1"},
		`[title="]="]=[`:   {`[title="]="]`, "["},
		`#a\=b=it's`:       {`#a\=b`, "it's"},
		":not([a=b]) i=42": {":not([a=b]) i", "42"},
	} {
		got, err := ParseFill(value)
		if err != nil || got.Selector != want[0] || got.Text != want[1] {
			t.Errorf("ParseFill(%q) = %+v, %v; want %q", value, got, err, want)
		}
	}
	for _, value := range []string{"", "#a", "=text", "[name=a]"} {
		if _, err := ParseFill(value); err == nil {
			t.Errorf("ParseFill(%q) gave no error", value)
		}
	}
}

func TestParseStub(t *testing.T) {
	const open = -1
	for _, c := range []struct {
		value, url, name string
		latency          time.Duration
	}{
		{"/a=a.json", "/a", "a.json", open},
		{"/a?b=1&c=2=a.json@50ms", "/a?b=1&c=2", "a.json", 50 * time.Millisecond},
		{"https://x.test/@me=logo@2x.png", "https://x.test/@me", "logo@2x.png", open},
		{"/a=logo@2x.png@1.5s", "/a", "logo@2x.png", 1500 * time.Millisecond},
		{"/a=a.json@0", "/a", "a.json", 0},
	} {
		got, err := ParseStub(c.value)
		latency := time.Duration(open)
		if got.HasLatency {
			latency = got.Latency
		}
		if err != nil || got.URL != c.url || got.Name != c.name || latency != c.latency {
			t.Errorf("ParseStub(%q) = %+v, %v", c.value, got, err)
		}
	}
	for _, value := range []string{
		"/a", "=a.json", "/a=", "/a=a.json@50", "/a=a.json@-1s", "/a=a.json@25h", "/a=@1s",
		"/a=a.json@1..5ms", "/a=a.json@9ms..5ms", "/a=a.json@1ms..", "/a=a.json@..5ms", "/a=a.json@1ms...5s",
	} {
		if _, err := ParseStub(value); err == nil {
			t.Errorf("ParseStub(%q) gave no error", value)
		}
	}
}

func TestParseStubWithARange(t *testing.T) {
	got, err := ParseStub("/a=logo@2x.png@0.5ms..1.5s")
	if want := (engine.Latency{Min: 500 * time.Microsecond, Max: 1500 * time.Millisecond}); err != nil || got.Name != "logo@2x.png" || got.Latencies() != want {
		t.Errorf("got %+v, %v", got, err)
	}
}
