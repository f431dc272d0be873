// The global crypto, which Node 18 has only as a member of the module.
const { webcrypto, getRandomValues } = require('crypto');
console.log(typeof crypto, globalThis.crypto === webcrypto, String(webcrypto), webcrypto);
console.log(/^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/.test(webcrypto.randomUUID()));
const words = new Uint32Array(8);
console.log(webcrypto.getRandomValues(words) === words, words.some(Boolean), getRandomValues(new BigInt64Array(2)).length);
for (const bad of [[], new Float32Array(1), new DataView(new ArrayBuffer(1)), new Uint8Array(65537)]) {
  try {
    webcrypto.getRandomValues(bad);
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
