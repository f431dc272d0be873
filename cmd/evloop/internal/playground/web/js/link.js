// A link's field "code" is a snippet as JSON, deflated with a checksum, in base64url. It is in the fragment, which a
// browser sends to no server.
import { blank, checked } from './snippet.js';

const mostCharacters = 100_000;
const mostBytes = 1_000_000;

export class LinkError extends Error {}

const tooLarge = () =>
  new LinkError('too large: a link holds up to 1 MB of text, and 100,000 characters once that is compressed');

async function pass(bytes, transform) {
  const reader = new Blob([bytes]).stream().pipeThrough(transform).getReader();
  const chunks = [];
  for (let size = 0, next; !(next = await reader.read()).done; chunks.push(next.value)) {
    if ((size += next.value.length) > mostBytes) throw tooLarge();
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export async function encode(snippet) {
  const set = Object.entries(snippet).filter(([name, value]) => name === 'code' || value !== blank[name]);
  const json = new TextEncoder().encode(JSON.stringify(Object.fromEntries(set)));
  if (json.length > mostBytes) throw tooLarge();
  const bytes = await pass(json, new CompressionStream('deflate'));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const code = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (code.length > mostCharacters) throw tooLarge();
  return code;
}

export async function decode(code) {
  if (code.length > mostCharacters) throw tooLarge();
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
    return checked(JSON.parse(new TextDecoder().decode(await pass(bytes, new DecompressionStream('deflate')))));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError('damaged, perhaps cut off when it was copied');
  }
}
