'use strict';
'use audit';
// Deep equality, strict and loose, as assert and util.isDeepStrictEqual define it.

const { kindOf } = require('engine/inspect');
const quirks = require('internal/quirks/libraries');

const BOXES = { BigInt, Boolean, Number, String, Symbol };

const isObject = (value) => typeof value === 'object' && value !== null;
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const tagOf = (value) => Object.prototype.toString.call(value);

function looselyEqual(a, b) {
  // eslint-disable-next-line eqeqeq -- This is the operator that assert.equal stands for.
  return a == b || (quirks.looseEqualityAcceptsNaN && Number.isNaN(a) && Number.isNaN(b));
}

function comparableKind(value) {
  if (Array.isArray(value)) return 'Array';
  if (value instanceof Error) return 'Error';
  const kind = kindOf(value);
  return kind === 'Proxy' ? 'Object' : kind;
}

function haveSameClass(a, b) {
  const inheritsConstructor = a.constructor !== undefined && !Object.hasOwn(a, 'constructor');
  if (quirks.deepEqualityComparesConstructors && inheritsConstructor) return a.constructor === b.constructor;
  return Object.getPrototypeOf(a) === Object.getPrototypeOf(b);
}

function haveSameBytes(a, b) {
  const { bytesOf } = require('internal/buffer/encodings');
  return require('engine/encoding').compare(bytesOf(a), bytesOf(b)) === 0;
}

class Comparer {
  #isStrict;
  #checksClass;
  // The objects being compared on each side, with their depth: two cycles are equal if they return to the same depth.
  #openLeft = new Map();
  #openRight = new Map();

  constructor(isStrict, checksClass) {
    this.#isStrict = isStrict;
    this.#checksClass = checksClass;
  }

  equal(a, b) {
    if (!isObject(a) || !isObject(b)) {
      return this.#isStrict ? Object.is(a, b) : !isObject(a) && !isObject(b) && looselyEqual(a, b);
    }
    if (a === b) return true;
    if (this.#checksClass && !haveSameClass(a, b)) return false;
    const kind = comparableKind(a);
    const ignoresType = !this.#isStrict && quirks.looseDeepEqualityIgnoresType;
    const isSameType = kind === comparableKind(b) && tagOf(a) === tagOf(b);
    if (!isSameType && !ignoresType) return false;

    const [leftDepth, rightDepth] = [this.#openLeft.get(a), this.#openRight.get(b)];
    if (leftDepth !== undefined && rightDepth !== undefined) return leftDepth === rightDepth;
    const depth = Math.max(this.#openLeft.size, this.#openRight.size);
    this.#openLeft.set(a, depth);
    this.#openRight.set(b, depth);
    const result = (!isSameType || this.#sameContents(a, b, kind)) && this.#sameProperties(a, b);
    this.#openLeft.delete(a);
    this.#openRight.delete(b);
    return result;
  }

  #sameContents(a, b, kind) {
    if (Object.hasOwn(BOXES, kind)) {
      const { valueOf } = BOXES[kind].prototype;
      return Object.is(valueOf.call(a), valueOf.call(b));
    }
    if (quirks.kindsEqualOnlyToThemselves.includes(kind)) return false;
    switch (kind) {
      case 'Array':
        return a.length === b.length;
      case 'ArrayBuffer':
      case 'DataView':
        return haveSameBytes(a, b);
      case 'Date':
        return quirks.invalidDatesAreEqual ? Object.is(a.getTime(), b.getTime()) : a.getTime() === b.getTime();
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Error':
        return this.#sameError(a, b);
      case 'Map':
      case 'Set':
        return this.#sameMembers(a, b, kind);
      default:
        return this.#sameUrlParts(a, b);
    }
  }

  #sameUrlParts(a, b) {
    return !['URL', 'URLSearchParams'].includes(a[Symbol.toStringTag]) || String(a) === String(b);
  }

  #sameError(a, b) {
    if (a.message !== b.message || a.name !== b.name) return false;
    if (!quirks.deepEqualityComparesCause) return true;
    if (Object.hasOwn(a, 'cause') !== Object.hasOwn(b, 'cause')) return false;
    return this.equal(a.cause, b.cause) && this.equal(a.errors, b.errors);
  }

  // Members with the same key pair off at once. The rest need a search.
  #sameMembers(a, b, kind) {
    if (a.size !== b.size) return false;
    const isPaired = (key) => a.has(key) && b.has(key) && (kind === 'Set' || this.equal(a.get(key), b.get(key)));
    const unpaired = (collection) => [...collection.entries()].filter(([key]) => !isPaired(key));
    const left = unpaired(a);
    const candidates = left.length === 0 ? [] : unpaired(b);
    return left.every(([key, value]) => {
      const index = candidates.findIndex(
        (other) => this.equal(key, other[0]) && (kind === 'Set' || this.equal(value, other[1])),
      );
      if (index >= 0) candidates.splice(index, 1);
      return index >= 0;
    });
  }

  #keysOf(object) {
    return this.#isStrict ? Reflect.ownKeys(object).filter((key) => isEnumerable(object, key)) : Object.keys(object);
  }

  #sameProperties(a, b) {
    const keys = this.#keysOf(a);
    if (keys.length !== this.#keysOf(b).length || !keys.every((key) => isEnumerable(b, key))) return false;
    return keys.every((key) => this.equal(a[key], b[key]));
  }
}

const isDeepEqual = (a, b) => new Comparer(false, false).equal(a, b);
const isDeepStrictEqual = (a, b, skipPrototype = false) => new Comparer(true, !skipPrototype).equal(a, b);

module.exports = { isDeepEqual, isDeepStrictEqual, looselyEqual };
