'use strict';
// Cuts a sequence of chunks into lines.

const { now } = require('engine/runtime');
const quirks = require('internal/quirks/lines');
const { StringDecoder } = require('string_decoder');

class Splitter {
  // The start of a line that has no end yet.
  rest = '';
  #decoder = new StringDecoder('utf8');
  // When the last chunk came, if it ended with a carriage return.
  #returnAt;

  // A line feed belongs to a carriage return in the chunk before, if it follows within `patience` milliseconds.
  linesIn(chunk, patience) {
    let text = this.#decoder.write(chunk);
    if (
      this.#returnAt !== undefined &&
      text[0] === '\n' &&
      (patience === Infinity || now() - this.#returnAt <= patience)
    )
      text = text.slice(1);
    this.#returnAt = text.endsWith('\r') ? now() : undefined;
    const lines = text.split(quirks.lineBreak);
    lines[0] = this.rest + lines[0];
    this.rest = lines.pop();
    return lines;
  }
}

module.exports = Splitter;
