'use strict';
// Each consumer stands on the one before, which costs the microtasks that it costs in Node.

async function blob(stream) {
  const parts = [];
  for await (const part of stream) parts.push(part);
  return new (require('engine/blob').Blob)(parts);
}

async function text(stream) {
  const decoder = new (require('engine/text-codecs').TextDecoder)();
  const parts = [];
  for await (const part of stream) parts.push(typeof part === 'string' ? part : decoder.decode(part, { stream: true }));
  return parts.join('') + decoder.decode();
}

const arrayBuffer = async (stream) => (await blob(stream)).arrayBuffer();
const buffer = async (stream) => require('buffer').Buffer.from(await arrayBuffer(stream));
const bytes = async (stream) => new Uint8Array(await arrayBuffer(stream));
const json = async (stream) => JSON.parse(await text(stream));

module.exports = { arrayBuffer, blob, buffer, bytes, text, json };
