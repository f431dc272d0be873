// Undoes site/pack.go, which explains the format.

const operands = new Uint8Array(256);
for (const opcode of [0x0c, 0x0d, 0x10, 0x41]) operands[opcode] = 1;
for (const opcode of [0x29, 0x37]) operands[opcode] = 2;
const [i64Const, constants, addressLength] = [0x42, 256, 5];
const streamCount = constants + 33;

/** Takes what is within the gzip, and returns a WebAssembly module's bytes. */
export function unpack(buffer) {
  const [packed, header] = [new Uint8Array(buffer), new DataView(buffer)];
  const [from, to] = [header.getUint32(0, true), header.getUint32(4, true)];
  // Where each stream goes on.
  const next = new Int32Array(streamCount);
  next[0] = 8 + 4 * streamCount;
  for (let i = 1; i < streamCount; i++) next[i] = next[i - 1] + header.getUint32(4 + 4 * i, true);
  const mainEnd = next[1];

  const module = new Uint8Array(packed.length);
  module.set(packed.subarray(next[0], next[0] + from));
  const main = join(packed, next, next[0] + from, module, from, to);
  module.set(packed.subarray(main, mainEnd), to);
  return module.subarray(0, to + mainEnd - main);
}

function join(packed, next, main, module, at, to) {
  const address = new Uint8Array(addressLength);
  while (at < to) {
    const opcode = (module[at++] = packed[main++]);
    if (opcode === i64Const) {
      const length = packed[main++];
      for (let i = 0; i < length; i++) {
        const byte = packed[next[constants + length]++];
        module[at++] = length === addressLength ? (address[i] += byte) : byte;
      }
    } else {
      for (let count = operands[opcode]; count > 0;) if ((module[at++] = packed[next[opcode]++]) < 0x80) count--;
    }
  }
  return main;
}
