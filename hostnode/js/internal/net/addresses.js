'use strict';
// Hosts, ports and the errors that name them. Only the loopback exists, and localhost is 127.0.0.1.

const { refuse } = require('engine/runtime');

const errors = () => require('internal/errors');

const ERRNO = { EADDRINUSE: -98, ECONNREFUSED: -111, ECONNRESET: -104, EPIPE: -32 };
const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4 = new RegExp(`^${OCTET}(\\.${OCTET}){3}$`);

const isIPv4 = (text) => IPV4.test(text);

function isIPv6(text) {
  const plain = `${text}`.replace(/%[\w.:-]+$/, '').replace(/[^:]+$/, (last) => (isIPv4(last) ? '0:0' : last));
  const halves = plain.split('::');
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')));
  const fits = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return fits && groups.every((group) => /^[\da-f]{1,4}$/i.test(group));
}

const isIP = (text) => (isIPv4(text) && 4) || (isIPv6(text) && 6) || 0;
const describe = (address, port) => ({ address, family: address.includes(':') ? 'IPv6' : 'IPv4', port });

function checkHost(host, use) {
  if (!['localhost', '127.0.0.1', '::1', '0.0.0.0', '::'].includes(host)) refuse(`${use} ${host}`);
}

// Calls back with the address: from the pool for a name, and otherwise through `soon`.
function resolve(host, soon, done) {
  if (host !== 'localhost') {
    soon(() => done(host));
    return;
  }
  require('native/sockets').assume('localhost is 127.0.0.1 alone');
  require('native/pool').submit('the lookup of localhost', 1, 0, () => done('127.0.0.1'));
}

function toPort(port, name) {
  const isWritten = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  if (isWritten && Number.isInteger(+port) && port >= 0 && port <= 0xffff) return +port;
  const message = `${name} should be >= 0 and < 65536. Received ${errors().describeReceived(port)}.`;
  throw errors().coded(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

// The arguments of connect() and listen(), as options and a callback.
function splitArguments(args, api) {
  const [first, second] = args;
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  let options = { port: first === callback ? undefined : first, host: typeof second === 'string' ? second : undefined };
  if (typeof first === 'object' && first !== null) options = first;
  else if (typeof first === 'string' && !(Number(first) >= 0)) options = { path: first };
  refuseOptions(options, api, ['path', 'fd', 'handle', 'lookup', 'localAddress', 'localPort', 'ipv6Only', 'reusePort']);
  return [options, callback];
}

function refuseOptions(options, api, names) {
  for (const name of names) if (options?.[name]) refuse(`the option ${name} of ${api}`);
}

function systemError(code, syscall, address, port) {
  const place = address === undefined ? '' : ` ${address}${port > 0 ? `:${port}` : ''}`;
  const error = Object.assign(new Error(`${syscall} ${code}${place}`), { errno: ERRNO[code], code, syscall });
  return address === undefined ? error : Object.assign(error, { address }, port > 0 && { port });
}

function addressInUse(address, port) {
  const code = 'EADDRINUSE';
  const error = new Error(`listen ${code}: address already in use ${address}:${port}`);
  return Object.assign(error, { code, errno: ERRNO[code], syscall: 'listen', address, port });
}

// Spends the time that the first use of a part, such as 'net' or 'http', takes.
const warmUp = (part) => require('native/sockets').warmUp(part);

module.exports = {
  addressInUse,
  checkHost,
  describe,
  isIP,
  isIPv4,
  isIPv6,
  refuseOptions,
  resolve,
  splitArguments,
  systemError,
  toPort,
  warmUp,
};
