// The user's own texts, in the browser's storage. A link or an example becomes a new draft when it is first edited, so
// opening one overwrites nothing.
import { withStorage } from '../../../viewer/js/header.js';
import { checked } from './snippet.js';

const prefix = 'evloop-draft:';
const mostDrafts = 100;

function read(id) {
  return withStorage((storage) => {
    const { snippet, time } = JSON.parse(storage.getItem(prefix + id));
    return { id, snippet: checked(snippet), time: Number(time) };
  });
}

/** Each is { id, snippet, time }, and the latest comes first. */
export function listDrafts() {
  const keys = withStorage(Object.keys) ?? [];
  const drafts = keys.filter((key) => key.startsWith(prefix)).map((key) => read(key.slice(prefix.length)));
  return drafts.filter(Boolean).sort((a, b) => b.time - a.time);
}

function write(id, snippet, time) {
  return withStorage((storage) => {
    storage.setItem(prefix + id, JSON.stringify({ snippet, time }));
    return { id, snippet, time };
  });
}

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** Returns the draft, or if another tab has saved over it, a copy that keeps its text. */
export function rescued(draft) {
  const stored = read(draft.id);
  return (stored && stored.time !== draft.time && write(newId(), draft.snippet, draft.time)) || draft;
}

/** Saves over a draft, or as a new one if there is none or another tab has changed it. It returns nothing if it fails. */
export function saveDraft(snippet, over) {
  const isNew = !over || read(over.id)?.time !== over.time;
  const saved = write(isNew ? newId() : over.id, snippet, Math.max(Date.now(), (over?.time ?? 0) + 1));
  if (isNew) for (const old of listDrafts().slice(mostDrafts)) localStorage.removeItem(prefix + old.id);
  return saved;
}
