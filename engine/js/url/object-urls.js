'use strict';
// The blob URL store. https://w3c.github.io/FileAPI/#url

const { blobBytes, blobs } = require('engine/blob');
const { random } = require('engine/runtime');
const { objectUrlPrefix, objectUrls } = require('host/network');

function newUuid() {
  const digit = (place) => (place === 'y' ? 8 + Math.floor(random() * 4) : Math.floor(random() * 16)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}

function create(blob) {
  if (!blobs.find(blob)) throw require('host/web-errors').notBlob(blob);
  const url = `blob:${objectUrlPrefix()}${newUuid()}`;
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
