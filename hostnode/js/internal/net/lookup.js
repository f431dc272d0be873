'use strict';
// What dns.lookup does in both its forms. It knows addresses and localhost, and no other name.

const { refuse } = require('engine/runtime');
const { isIP, resolve } = require('internal/net/addresses');

// Calls back with { address, family }, or a list of that. An address needs no pool, and goes through `soon`.
module.exports = function lookup(host, given, soon, done) {
  const { family, all, hints } = typeof given === 'number' ? { family: given } : (given ?? {});
  if (host !== 'localhost' && !(typeof host === 'string' && isIP(host))) refuse(`a lookup of ${String(host)}`);
  if (hints || ![undefined, 0, 4].includes(family)) refuse('these options of dns.lookup');
  resolve(host, soon, (address) => {
    const found = { address, family: isIP(address) };
    done(all ? [found] : found);
  });
};
