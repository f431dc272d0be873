'use strict';
// Key derivation: slow by design, and so the usual way to show the thread pool at work.

const native = require('native/crypto');
const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/io');
const { digestNamed } = require('internal/crypto/digests');
const { runInPool, runNow, toBytes, toCallback } = require('internal/crypto/work');
const { validateInteger, validateString } = require('internal/validate');

const errors = () => require('internal/errors');
const toBuffer = (result) => require('buffer').Buffer.from(result);

const MAX_INT32 = 2 ** 31 - 1;
const MIB = 2 ** 20;
const MOST_MEMORY = 256 * MIB;
// For each unit of N * r * p.
const SCRYPT_UNIT_MS = 0.00052;

// What an empty key gives depends on the release of OpenSSL.
function checkKeyLength(length, name) {
  validateInteger(length, name, 0, MAX_INT32);
  if (length === 0 || length > MOST_MEMORY) refuse(`deriving a key of ${length} bytes`);
}

function pbkdf2Job(password, salt, iterations, length, algorithm) {
  if (quirks.pbkdf2HasDefaults && (algorithm === null || iterations === 0)) refuse('the defaults of crypto.pbkdf2');
  if (typeof algorithm !== 'string') {
    throw errors().invalidArgType('digest', quirks.pbkdf2HasDefaults ? ['string', 'null'] : 'string', algorithm);
  }
  const inputs = [toBytes(password, 'password'), toBytes(salt, 'salt')];
  validateInteger(iterations, 'iterations', 1, MAX_INT32);
  checkKeyLength(length, 'keylen');
  const { name, size, roundMs } = digestNamed(algorithm);
  return {
    workMs: iterations * Math.ceil(length / size) * roundMs,
    compute: () => toBuffer(native.pbkdf2(name, ...inputs, iterations, length)),
  };
}

function scryptParameter(options, names, fallback) {
  const given = names.filter((name) => options[name] !== undefined);
  if (given.length > 1) refuse(`crypto.scrypt with both ${given.join(' and ')}`);
  if (given.length === 1) validateInteger(options[given[0]], given[0], 0);
  return options[given[0] ?? names[0]] || fallback;
}

function invalidScryptParameters(needsMoreMemory) {
  if (quirks.scryptErrors === 'unmodelled') refuse('the error for invalid parameters of crypto.scrypt');
  const explains = needsMoreMemory && quirks.scryptErrors === 'explained';
  const reason = explains ? ': error:030000AC:digital envelope routines::memory limit exceeded' : '';
  return errors().coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${reason}`);
}

function scryptJob(password, salt, length, options = {}) {
  const inputs = [toBytes(password, 'password'), toBytes(salt, 'salt')];
  checkKeyLength(length, 'keylen');
  const N = scryptParameter(options ?? {}, ['N', 'cost'], 16384);
  const r = scryptParameter(options ?? {}, ['r', 'blockSize'], 8);
  const p = scryptParameter(options ?? {}, ['p', 'parallelization'], 1);
  const memory = 128 * r * (N + 2 + p);
  if (N < 2 || 2 ** Math.round(Math.log2(N)) !== N) throw invalidScryptParameters(false);
  if (N >= 2 ** (16 * r) || memory > scryptParameter(options ?? {}, ['maxmem'], 32 * MIB)) {
    throw invalidScryptParameters(true);
  }
  if (memory > MOST_MEMORY) refuse(`a crypto.scrypt that needs more than ${MOST_MEMORY / MIB} MiB`);
  return { workMs: N * r * p * SCRYPT_UNIT_MS, compute: () => toBuffer(native.scrypt(...inputs, N, r, p, length)) };
}

function hkdfJob(algorithm, secret, salt, info, length) {
  validateString(algorithm, 'digest');
  const types = ['SecretKeyObject', 'ArrayBuffer', 'TypedArray', 'DataView', 'Buffer'];
  const inputs = [toBytes(secret, 'ikm', { types }), toBytes(salt, 'salt'), toBytes(info, 'info')];
  checkKeyLength(length, 'length');
  if (inputs[2].length > 1024)
    throw errors().outOfRange('info', 'must not contain more than 1024 bytes', inputs[2].length);
  const { name, size } = digestNamed(algorithm);
  if (length > 255 * size) throw errors().coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return { workMs: 0, compute: () => native.hkdf(name, ...inputs, length) };
}

module.exports = {
  pbkdf2(password, salt, iterations, keylen, digest, callback) {
    const job = pbkdf2Job(password, salt, iterations, keylen, typeof digest === 'function' ? undefined : digest);
    runInPool('pbkdf2', job, toCallback(callback));
  },
  scrypt(password, salt, keylen, options, callback) {
    const job = scryptJob(password, salt, keylen, callback === undefined ? undefined : options);
    runInPool('scrypt', job, toCallback(callback === undefined ? options : callback));
  },
  hkdf(digest, ikm, salt, info, keylen, callback) {
    runInPool('hkdf', hkdfJob(digest, ikm, salt, info, keylen), toCallback(callback));
  },
  pbkdf2Sync: (...args) => runNow('pbkdf2Sync', pbkdf2Job(...args)),
  scryptSync: (...args) => runNow('scryptSync', scryptJob(...args)),
  hkdfSync: (...args) => runNow('hkdfSync', hkdfJob(...args)),
};
