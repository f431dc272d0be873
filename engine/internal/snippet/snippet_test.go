package snippet

import "testing"

func TestAPackageIsTheUsersOwnWhenTheEntryIsInIt(t *testing.T) {
	for _, c := range []struct{ entry, file, want string }{
		{"/app/main.js", "/app/lib.js", ""},
		{"/app/main.js", "/app/node_modules/ws/lib/sender.js", "ws"},
		{"/app/main.js", "/app/node_modules/@hono/node-server/index.js", "@hono/node-server"},
		{"/app/main.js", "/app/node_modules/.pnpm/ws@8/node_modules/ws/index.js", "ws"},
		{"/app/node_modules/ws/test/a.js", "/app/node_modules/ws/index.js", ""},
		{"/app/node_modules/ws/test/a.js", "/app/node_modules/ws/node_modules/ms/index.js", "ms"},
		{"/app/node_modules/ws/test/a.js", "/app/node_modules/ms/index.js", "ms"},
		{"/app/node_modules/ws/test/a.js", "/app/main.js", ""},
	} {
		if got := (Namer{c.entry}).Package(c.file); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
