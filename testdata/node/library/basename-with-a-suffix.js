// A suffix is dropped from the last name, unless it is the whole of it.
const { basename } = require('path');
for (const path of ['a.gz/', 'd/.gz/', 'd/gz//', 'gz', '/z/z/', '/', '////', 'a/b/', '']) {
  console.log(['.gz', '/b', 'z', '/', ''].map((suffix) => basename(path, suffix)));
}
