// What is pasted over a whole snippet often comes from an article or a chat, and says what language it is in.

/** Left in, a fence is valid JavaScript: two template strings, which only throw. A copy may miss its end. */
const fenced = /^\s*(?<fence>`{3,}|~{3,})[ \t]*(?<tag>\w*)[^\n`]*\n(?<code>[^]*?)(?:(?<=\n)[ \t]*\k<fence>\s*)?$/;
const anyFence = /^[ \t]*(```|~~~)/m;

const languageOfTag = new Map([
  ['ts', 'ts'],
  ['typescript', 'ts'],
  ['jsx', 'jsx'],
  ['tsx', 'tsx'],
]);

const startsWithTag = (code) => /^\s*</.test(code);
const hasScript = (code) => /<(!doctype|html|script)\b/i.test(code);

/** Returns { code, language }. The language stays the present one unless the text tells against that. */
export function readPasted(pasted, present) {
  const text = pasted.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const block = fenced.exec(text)?.groups;
  const { code, tag } = block && !anyFence.test(block.code) ? block : { code: text, tag: '' };
  const named = languageOfTag.get(tag.toLowerCase());
  if (named) return { code, language: named };
  if (startsWithTag(code)) return { code, language: hasScript(code) ? 'html' : present };
  // As a page, a script would be mere text, and print nothing.
  return { code, language: present === 'html' && !hasScript(code) ? 'js' : present };
}
