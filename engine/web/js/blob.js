'use strict';
// Blob and File. https://w3c.github.io/FileAPI/

const { bytesOf, concat, decodeText, encode, isBufferSource } = require('engine/bytes');
const { Promise, refuse } = require('engine/runtime');
const { defineFields, defineInterface, internalSlots, kSerialize } = require('engine/web-interface');
const web = require('host/web');

// The state is { chunks, size, type }. Chunks stay apart because Node takes microtasks for each.
const blobs = internalSlots('Blob');
const files = internalSlots('File');

const cleanType = (type = '') => (/^[ -~]*$/.test(`${type}`) ? `${type}`.toLowerCase() : '');

function chunksOf(part) {
  return blobs.find(part)?.chunks ?? [isBufferSource(part) ? bytesOf(part).slice() : encode(`${part}`)];
}

const blobBytes = (blob) => concat(blobs.of(blob).chunks);

function read(blob, method, convert) {
  return new Promise((resolve) => {
    require('host/network').readBlob(blobs.of(blob), method, () => resolve(convert(blobBytes(blob))));
  });
}

function position(index, size) {
  const whole = Math.round(index) || 0;
  return whole < 0 ? Math.max(size + whole, 0) : Math.min(whole, size);
}

class Blob {
  constructor(parts = [], options = undefined) {
    if (typeof parts !== 'object' || !parts?.[Symbol.iterator]) refuse('a Blob whose parts are not a list');
    const chunks = [...parts].flatMap(chunksOf);
    const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    blobs.attach(this, { chunks, size, type: cleanType(options?.type) });
  }

  get size() {
    return blobs.of(this).size;
  }

  get type() {
    return blobs.of(this).type;
  }

  slice(start = 0, end = undefined, type = undefined) {
    const { chunks, size } = blobs.of(this);
    const [from, to] = [position(start, size), position(end ?? size, size)];
    let offset = 0;
    const parts = chunks.map((chunk) => {
      const part = chunk.subarray(Math.max(from - offset, 0), Math.max(to - offset, 0));
      offset += chunk.length;
      return part;
    });
    return new Blob(
      parts.filter((part) => part.length > 0),
      { type },
    );
  }

  arrayBuffer() {
    return read(this, 'arrayBuffer', (bytes) => bytes.buffer);
  }

  text() {
    return read(this, 'text', decodeText);
  }

  bytes() {
    return read(this, 'bytes', (bytes) => bytes);
  }

  stream() {
    return require('engine/fetch/body-stream').streamOfBlob(blobs.of(this));
  }

  [kSerialize](write) {
    return ['engine/blob', blobBytes(this).buffer, blobs.of(this).type, write(files.find(this))];
  }
}

if (web.hasTextStream) Blob.prototype.textStream = () => refuse('Blob.textStream');
if (web.lacksBytesMethod) delete Blob.prototype.bytes;
defineInterface(Blob, ({ size, type }) => ({ size, type }));

class File extends Blob {
  constructor(parts, name, options = undefined) {
    if (arguments.length < 2) throw require('host/errors').missingArgs('fileBits', 'fileName');
    super(parts, options);
    files.attach(this, { name: `${name}`, lastModified: Number(options?.lastModified ?? Date.now()) || 0 });
  }
}

defineFields(File, ['name', 'lastModified'], files.of);
defineInterface(File, ({ size, type, name, lastModified }) => ({ size, type, name, lastModified }));

function revive([bytes, type, fileRecord], read) {
  const file = read(fileRecord);
  return file ? new File([bytes], file.name, { ...file, type }) : new Blob([bytes], { type });
}

module.exports = { Blob, File, blobBytes, blobs, files, revive };
