'use strict';
// The blob URL store. https://w3c.github.io/FileAPI/#url

const { blobBytes, blobs } = require('engine/blob');
const { random } = require('engine/runtime');

const store = new Map();

function newUuid() {
  const digit = (place) => (place === 'y' ? 8 + Math.floor(random() * 4) : Math.floor(random() * 16)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}

function create(blob) {
  if (!blobs.find(blob)) throw require('host/web-errors').notBlob(blob);
  const url = `blob:${require('host/network').objectUrlPrefix()}${newUuid()}`;
  store.set(url, blob);
  return url;
}

const revoke = (url) => void store.delete(url);

// Returns the { bytes, type } behind a URL that has not been revoked, for whatever loads from a URL.
function lookUp(url) {
  const blob = store.get(url.split('#')[0]);
  return blob && { bytes: blobBytes(blob), type: blobs.of(blob).type };
}

module.exports = { create, lookUp, revoke };
