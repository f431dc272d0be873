const querystring = require('querystring');
const url = require('url');

const show = (value) => console.log(JSON.stringify(value));

for (const query of ['a=1&b=x+y&a=2&a=3', '&a&=b&&c==d&', 'e=%C3%A9&f=%zz&g=%E9%20&h=100%', '__proto__=1', '']) {
  show(querystring.parse(query));
}
show(querystring.parse('a:1;b:2;c:3', ';', ':', { maxKeys: 2 }));
show(querystring.stringify({ a: [1, 'x y'], b: null, c: {}, 'd&': true, e: [], f: NaN, g: "é!'*", h: 1e21 }));
show(querystring.stringify({ a: 1, b: 2 }, ';', ':'));

const TARGETS = ['/', '/a/b?x=1&y=%20#top', '/a?', '?q', '#h', '/a@b', 'HTTP://me:pw@Example.com:8080?x=1', 'ws://localhost/a/../b'];
for (const text of TARGETS) {
  show(url.parse(text));
  show(url.parse(text, true).query);
}
console.log(url.parse('https://example.com/p?id=3', true));
