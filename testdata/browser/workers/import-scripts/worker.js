for (const urls of [
  ['library.js', 'http://'],
  ['library.js', 'none.js'],
]) {
  try {
    importScripts(...urls);
  } catch (error) {
    postMessage(`${error.name} in ${location.pathname}, with the library loaded ${self.loads ?? 0} times`);
  }
}
