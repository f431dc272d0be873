// path works on POSIX paths as text.
const path = require('path');
for (const text of ['', '.', '/', 'a', '/a/b.tar.gz', 'a//b/../c/', '../../a', '/../.rc', 'a/..', 'a.']) {
  console.log(JSON.stringify([path.normalize(text), path.dirname(text), path.basename(text, '.gz'), path.parse(text)]));
}
console.log(path.join('a', '', '../..', 'b'), path.resolve('/a', '/b', './c/'), path.relative('/a/b/c', '/a/d'));
console.log(path.format({ dir: '/a', name: 'b', ext: 'txt' }), path.sep, path.posix === path);
