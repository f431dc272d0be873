// TextDecoder drops a byte order mark and can stream; atob and btoa work on Latin-1.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const bytes = new TextEncoder().encode('\ufeffa\u20ac\u{1f600}');
const decoder = new TextDecoder();
console.log(bytes, [...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })));
console.log(decoder, new TextEncoder().encodeInto('a\u20ac', new Uint8Array(3)), decoder.decode(bytes.slice(0, 5)));
show(() => new TextDecoder('utf-16le').decode(Uint8Array.of(65, 0, 0, 0xd8, 66, 0, 1)));
show(() => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255)));
show(() => [btoa('h\u00e9'), atob(' aOk= ')]);
show(() => btoa('\u20ac'));
show(() => atob('a'));
