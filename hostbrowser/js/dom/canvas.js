'use strict';
// A 2D context that can be drawn on and not read, which is all that an animation's order needs.

const { refuse } = require('engine/runtime');
const { perObject } = require('dom/interface');
const work = require('native/work');

// Each method by how many arguments it needs.
const METHODS = {
  ...{ save: 0, restore: 0, reset: 0, beginPath: 0, closePath: 0, fill: 0, stroke: 0, clip: 0, resetTransform: 0 },
  ...{ rotate: 1, scale: 2, translate: 2, transform: 6, setTransform: 6, moveTo: 2, lineTo: 2 },
  ...{ clearRect: 4, fillRect: 4, strokeRect: 4, rect: 4, fillText: 3, strokeText: 3 },
  ...{ arc: 5, arcTo: 5, ellipse: 7, quadraticCurveTo: 4, bezierCurveTo: 6 },
};
const RADII = { arc: [2], arcTo: [4], ellipse: [2, 3] };

const method =
  (name) =>
  (...args) => {
    work.charge('draw');
    const isOdd = METHODS[name] === 0 && args.some((each) => each !== 'evenodd' && each !== 'nonzero');
    if (isOdd || args.length < METHODS[name] || RADII[name]?.some((index) => args[index] < 0))
      refuse(`CanvasRenderingContext2D.${name} with these arguments`);
  };

const contextOf = perObject((canvas) => {
  const members = { canvas, then: undefined, [Symbol.toStringTag]: 'CanvasRenderingContext2D' };
  for (const name of Object.keys(METHODS)) members[name] = method(name);
  const refuseListing = () => refuse('the members of a CanvasRenderingContext2D');
  return new Proxy(members, {
    get: (target, key) =>
      key in target || typeof key === 'symbol' ? target[key] : refuse(`CanvasRenderingContext2D.${key}`),
    set: (target, key, value) => !Object.hasOwn(METHODS, key) || Reflect.set(target, key, value),
    has: refuseListing,
    ownKeys: refuseListing,
    getPrototypeOf: refuseListing,
  });
});

const getContext = (canvas, kind) => (kind === '2d' ? contextOf(canvas) : refuse(`a canvas's '${kind}' context`));

module.exports = { getContext };
