'use strict';
// https://html.spec.whatwg.org/multipage/workers.html#worker-locations

const { URL } = require('engine/url/url');
const site = require('native/site');
const { singletonInterface } = require('window/singleton');

const url = new URL(site.ownUrl());

const members = { toString: () => url.href };
for (const name of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  Object.defineProperty(members, name, { get: () => url[name], configurable: true });
}

const WorkerLocation = singletonInterface('WorkerLocation', 'location', members);

module.exports = { WorkerLocation, location: Object.create(WorkerLocation.prototype), origin: site.origin };
