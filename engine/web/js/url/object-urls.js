'use strict';
// The blob URL store. https://w3c.github.io/FileAPI/#url

const { blobBytes, blobs } = require('engine/blob');
const { randomUUID } = require('engine/uuid');
const { objectUrlPrefix, objectUrls } = require('host/network');

function create(blob) {
  if (!blobs.find(blob)) throw require('host/web-errors').notBlob(blob);
  const url = `blob:${objectUrlPrefix()}${randomUUID()}`;
  objectUrls.set(url, { bytes: blobBytes(blob), type: blobs.of(blob).type });
  return url;
}

const revoke = (url) => void objectUrls.delete(url);

// Returns the { bytes, type } behind a URL that has not been revoked, for whatever loads from a URL.
function lookUp(url) {
  const entry = objectUrls.get(url.split('#')[0]);
  return entry && { ...entry, bytes: entry.bytes.slice() };
}

module.exports = { create, lookUp, revoke };
