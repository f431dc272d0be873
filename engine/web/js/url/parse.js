'use strict';
// A record has the parts that the URL class shows, from `href` to `hash`, without `origin` and `searchParams`.

const { refuse } = require('engine/runtime');
const { urlPathAlsoEscapes = '', unmodelledUrls = [], isUnmodelledUrlChange } = require('host/web');

const parser = require('engine/url/parser')(urlPathAlsoEscapes);

function checked(record, input = '') {
  const odd = [input, record?.href ?? ''].find((text) => unmodelledUrls.some((kind) => kind.test(text)));
  return odd === undefined ? record : refuse(`the URL '${odd}' on this host`);
}

// Returns the record after the setter of that part.
function change(record, part, value) {
  if (isUnmodelledUrlChange?.(record, part, value)) refuse(`setting URL.${part} to '${value}' on this host`);
  return checked(parser.change(record.href, part, value));
}

module.exports = {
  change,
  // `base` is a record. Returns undefined for invalid input.
  parse: (input, base) => checked(parser.parse(input, base?.href ?? ''), input),
  // The path and query. Unlike `search`, this keeps a question mark that nothing follows.
  targetOf: ({ href, pathname }) => pathname + /^[^?#]*([^#]*)/.exec(href)[1],
  withoutFragment: ({ href }) => href.split('#', 1)[0],
};
