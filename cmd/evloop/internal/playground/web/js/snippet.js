// A snippet with its options: what a draft, a link and an example hold. Every field is a string.

export const blank = { code: '', language: 'js', markup: '', host: '', compared: '', clicks: '', flags: '' };

const languages = ['js', 'ts', 'jsx', 'tsx', 'html'];
export const markupName = 'page.html';

const wordsOf = (text) => text.split(' ').filter(Boolean);

/** Makes a snippet of what came from a link or from storage, or throws. */
export function checked(value) {
  if (typeof value?.code !== 'string') throw new TypeError('there is no code');
  const snippet = Object.fromEntries(Object.keys(blank).map((name) => [name, value[name] ?? blank[name]]));
  if (Object.values(snippet).some((field) => typeof field !== 'string') || !languages.includes(snippet.language)) {
    throw new TypeError('a field is faulty');
  }
  return snippet;
}

export const nameOf = ({ language }) => (language === 'html' ? markupName : `snippet.${language}`);
export const comparedIn = ({ compared }) => wordsOf(compared);
export const clicksIn = ({ clicks }) =>
  clicks
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
const hasMarkup = ({ language, markup }) => language !== 'html' && markup.trim() !== '';

/** The working folder's files, by name. */
export function filesOf(snippet) {
  return { [nameOf(snippet)]: snippet.code, ...(hasMarkup(snippet) && { [markupName]: snippet.markup }) };
}

/** A playground.Request. */
export function requestFor(kind, snippet) {
  const flags = [
    ...(hasMarkup(snippet) ? [`--html=${markupName}`] : []),
    ...clicksIn(snippet).map((selector) => `--click=${selector}`),
    ...(kind === 'compare' ? comparedIn(snippet).map((host) => `--host=${host}`) : []),
  ];
  return { kind, file: nameOf(snippet), host: snippet.host, flags, typed: snippet.flags };
}
