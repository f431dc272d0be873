// Colours source text. It goes by the look of a token alone, and the pieces always add up to the text.

const keywords = new Set(
  `as break case catch class const continue debugger default delete do else enum export extends finally for from
  function if implements import in instanceof interface let new of return static super switch this throw try typeof var
  void while with`.split(/\s+/),
);
const pausing = new Set(['async', 'await', 'yield']);
const literals = new Set(['true', 'false', 'null', 'undefined', 'NaN', 'Infinity']);

const scriptToken = new RegExp(
  [
    /(?<comment>\/\/.*|^#!.*|\/\*[^]*?(?:\*\/|$))/,
    /(?<string>'(?:\\[^]|[^'\\\n])*'?|"(?:\\[^]|[^"\\\n])*"?)/,
    /(?<number>\d[\w.]*)/,
    /(?<word>[\p{ID_Start}_$][\p{ID_Continue}$]*)(?=(?<call>\()?)/u,
    /(?<space>\s+)|[^]/,
  ]
    .map((part) => part.source)
    .join('|'),
  'uy',
);
const templatePart = /[`}](?:\\[^]|\$(?!\{)|[^`\\$])*(?:`|\$\{)?/y;
const pattern = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\[\n]){1,400}\/[a-z]*/y;
const beforePattern = /^(?:|[(,=:[!&|?{;>+*%~^-]|return|typeof|case|yield|await)$/;

function matchAt(expression, text, offset) {
  expression.lastIndex = offset;
  return expression.exec(text);
}

function kindOf({ comment, string, number, word, call }, previous) {
  if (word && previous !== '.') {
    if (pausing.has(word)) return 'pause';
    if (keywords.has(word)) return 'keyword';
    if (literals.has(word)) return 'number';
  }
  return (comment && 'comment') || (string && 'string') || (number && 'number') || (call && 'call') || '';
}

function* scriptPieces(text) {
  // For each open brace, whether it opened a template's substitution.
  const braces = [];
  for (let offset = 0, previous = ''; offset < text.length;) {
    const match = matchAt(scriptToken, text, offset);
    let [piece, kind] = [match[0], kindOf(match.groups, previous)];
    if (piece === '{') {
      braces.push(false);
    } else if (piece === '`' || (piece === '}' && braces.pop())) {
      [piece, kind] = [matchAt(templatePart, text, offset)[0], 'string'];
      if (piece.endsWith('${')) braces.push(true);
    } else if (piece === '/' && beforePattern.test(previous)) {
      piece = matchAt(pattern, text, offset)?.[0] ?? piece;
      kind = piece === '/' ? '' : 'string';
    }
    if (kind !== 'comment' && !match.groups.space) previous = piece;
    offset += piece.length;
    yield [kind, piece];
  }
}

const markupToken =
  /(?<comment><!--[^]*?(?:-->|$))|(?<tag><[/!]?[a-z][\w-]*)(?<rest>(?:"[^"]*"|'[^']*'|[^>])*>?)|[^][^<]*/iy;
const scriptBody = /[^]*?(?=<\/script|$)/iy;

function* markupPieces(text) {
  for (let offset = 0; offset < text.length;) {
    const match = matchAt(markupToken, text, offset);
    const { comment, tag, rest } = match.groups;
    offset += match[0].length;
    if (!tag) {
      yield [comment ? 'comment' : '', match[0]];
      continue;
    }
    yield ['keyword', tag];
    yield* rest
      .split(/("[^"]*"|'[^']*'|>$)/)
      .map((piece, i) => [i % 2 ? (piece === '>' ? 'keyword' : 'string') : '', piece]);
    if (tag.toLowerCase() === '<script') {
      const [body] = matchAt(scriptBody, text, offset);
      offset += body.length;
      yield* scriptPieces(body);
    }
  }
}

/** A larger file is left plain. */
const mostColoured = 200_000;

/** Returns the lines of a file, each a list of [kind, text]. Lines end as JavaScript's do. */
export function highlight({ name, text }) {
  const plain = text
    .replace(/^\ufeff/, '')
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/\n$/, '');
  const split = /\.html?$/i.test(name) ? markupPieces : scriptPieces;
  const lines = [[]];
  for (const [kind, piece] of plain.length > mostColoured ? [['', plain]] : split(plain)) {
    piece.split('\n').forEach((part, i) => {
      if (i > 0) lines.push([]);
      const last = lines.at(-1).at(-1);
      if (last?.[0] === kind) last[1] += part;
      else if (part) lines.at(-1).push([kind, part]);
    });
  }
  return lines;
}
