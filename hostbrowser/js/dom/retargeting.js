'use strict';
// How an event looks from each node on its way through shadow trees. https://dom.spec.whatwg.org/#concept-event-dispatch

const { refuse } = require('engine/runtime');
const { hostOf, outwards, retarget } = require('dom/interface');
const dom = require('native/dom');

// The roots of the shadow trees that a node is in, from the innermost.
function shadowRootsAround(node) {
  const host = dom.isNode(node) ? hostOf(node) : null;
  return host === null ? [] : [dom.root(node), ...shadowRootsAround(host)];
}

// A stop is a node or the window, with the `target` and the `related` target that its listeners see.
function stopsOf(origin, { type, composed, relatedTarget }) {
  const nodes = outwards(origin);
  if (!composed) nodes.splice(nodes.indexOf(dom.root(origin)) + 1);
  if (nodes.at(-1) === dom.document() && type !== 'load') nodes.push(globalThis);
  const stops = [];
  for (const node of nodes) {
    const scope = dom.isNode(node) ? node : dom.document();
    const target = retarget(origin, scope);
    const related = dom.isNode(relatedTarget) ? retarget(relatedTarget, scope) : relatedTarget;
    // A move within a shadow tree is none for the trees around it.
    if (node === target && target === related && (node !== origin || relatedTarget !== origin)) break;
    stops.push({ node, target, related, roots: shadowRootsAround(node) });
  }
  return stops;
}

// This is all worked out ahead, since listeners may move the nodes.
class Retargeting {
  #state;
  #stops;

  constructor(origin, state) {
    this.#state = state;
    this.#stops = stopsOf(origin, state);
    if (this.#stops.length === 0 && !state.isTrusted)
      refuse('an event whose relatedTarget is in the shadow tree of its target');
    this.path = this.#stops.map(({ node }) => node);
    const last = this.#stops.at(-1);
    this.endsInShadow = last === undefined || last.roots.length + shadowRootsAround(last.related).length > 0;
  }

  isTarget(index) {
    return this.#stops[index].node === this.#stops[index].target;
  }

  enter(index) {
    const { node, target, related, roots } = this.#stops[index];
    const shows = (stop) => stop.roots.every((root) => !dom.isClosed(root) || roots.includes(root));
    this.#show(target, related);
    this.#state.path = this.#stops.filter(shows).map((stop) => stop.node);
    this.#state.isInShadow = roots.length > 0 && !(dom.quirks.shadowRootsSeeWindowEvent && node === roots[0]);
  }

  leave() {
    const last = this.#stops.at(-1);
    if (this.endsInShadow) this.#show(null, null);
    else this.#show(last.target, last.related);
    this.#state.isInShadow = false;
  }

  #show(target, relatedTarget) {
    Object.assign(this.#state, { target, srcElement: target }, 'relatedTarget' in this.#state && { relatedTarget });
  }
}

module.exports = { Retargeting };
