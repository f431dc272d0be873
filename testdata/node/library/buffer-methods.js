// A Buffer is a Uint8Array whose slices share memory, with methods for text, numbers and searching.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const buffer = Buffer.from('hello world');
buffer.slice(0, 5)[0] = 72;
console.log(`${buffer}`, buffer instanceof Uint8Array, Buffer.isBuffer(buffer.map((byte) => byte)), { buffer });
console.log(buffer.toString('hex', 1, 3), buffer.indexOf('o', 5), buffer.lastIndexOf('l', -3), buffer.includes(33));
console.log(Buffer.concat([buffer.subarray(-2), Buffer.of(1)], 5), JSON.stringify(Buffer.from([1, 258])));
console.log(Buffer.alloc(5, 'ab'), Buffer.alloc(4).fill(7, 1, 3), Buffer.alloc(0), Buffer.alloc(52));
console.log(buffer.equals(Buffer.from(buffer)), Buffer.compare(buffer, Buffer.from('I')), buffer.buffer.byteLength);
const target = Buffer.alloc(8);
console.log(target.write('\u20ac\u20ac\u20ac'), buffer.copy(target, 6), target);
console.log(target.writeInt16BE(-2), target.writeIntLE(-70000, 2, 6), target, target.readIntLE(2, 6));
console.log(target.writeDoubleBE(1.5), target.readUInt32BE(), target.swap64().readDoubleLE());
show(() => target.readInt32LE(7));
show(() => target.writeUInt8(256));
show(() => Buffer.alloc(1).readUInt16BE());
