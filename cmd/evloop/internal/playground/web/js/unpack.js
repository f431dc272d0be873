// Undoes site/pack.go, which explains the format.

const operands = new Uint8Array(256);
for (const opcode of [0x0c, 0x0d, 0x10, 0x41]) operands[opcode] = 1;
for (const opcode of [0x29, 0x37]) operands[opcode] = 2;
const [i64Const, addressLength, blockSize] = [0x42, 5, 1 << 18];
const [mainStream, dataStream, constantStreams] = [0, 1, 256];
const streamCount = constantStreams + 33;

/** Takes what is within the gzip, and returns a WebAssembly module's bytes. */
export function unpack(buffer) {
  const [packed, header] = [new Uint8Array(buffer), new DataView(buffer)];
  const [from, to] = [header.getUint32(0, true), header.getUint32(4, true)];
  // Where each stream goes on.
  const next = new Int32Array(streamCount);
  next[0] = 8 + 4 * streamCount;
  for (let i = 1; i < streamCount; i++) next[i] = next[i - 1] + header.getUint32(4 + 4 * i, true);

  const module = new Uint8Array(packed.length);
  module.set(packed.subarray(next[mainStream], (next[mainStream] += from)));
  joinCode(packed, next, module.subarray(from, to));
  let end = to;
  for (
    let data = packed.subarray(next[dataStream], next[dataStream + 1]);
    data.length > 0;
    data = data.subarray(1 + blockSize)
  ) {
    const columns = data.subarray(1, 1 + blockSize);
    joinColumns(columns, data[0], module.subarray(end, (end += columns.length)));
  }
  return module.subarray(0, end);
}

function joinCode(packed, next, code) {
  const address = new Uint8Array(addressLength);
  for (let at = 0, main = next[mainStream]; at < code.length;) {
    const opcode = (code[at++] = packed[main++]);
    if (opcode === i64Const) {
      const length = packed[main++];
      for (let i = 0; i < length; i++) {
        const byte = packed[next[constantStreams + length]++];
        code[at++] = length === addressLength ? (address[i] += byte) : byte;
      }
    } else {
      for (let count = operands[opcode]; count > 0;) if ((code[at++] = packed[next[opcode]++]) < 0x80) count--;
    }
  }
}

function joinColumns(columns, width, block) {
  if (width === 1) return block.set(columns);
  for (let column = 0, at = 0; column < width; column++) {
    for (let i = column; i < block.length; i += width) block[i] = columns[at++];
  }
}
