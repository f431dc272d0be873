// URL parses, resolves and prints; its searchParams stay in step with it.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const { URL, URLSearchParams, fileURLToPath, pathToFileURL } = require('url');
const url = new URL('HTTPS://user:p@ss@Example.com:443/a/./b/../c d?q=1+2&r=\u00e9#top');
console.log(url);
for (const text of ['x', '../../y', '/z?', '//other:8080', '?k', '#h', '', 'mailto:a@b']) {
  console.log(new URL(text, url).href);
}
url.searchParams.append('s', 'a&b');
url.port = 81;
url.pathname = 'new?';
url.hash = '';
console.log(JSON.stringify(url), url.searchParams.get('q'), url.searchParams.keys());
console.log(new URLSearchParams({ b: 1, a: '~ *' }).toString(), [...new URLSearchParams('?a=1&a&=b')]);
console.log(fileURLToPath(new URL('./a%20b.txt', 'file:///dir/main.mjs')), pathToFileURL('/a b/#1%/').href);
show(() => new URL('no scheme'));
show(() => fileURLToPath('http://example.com/'));
