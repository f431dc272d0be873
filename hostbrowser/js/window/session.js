'use strict';
// The entries of the page's own history. https://html.spec.whatwg.org/multipage/browsing-the-web.html#session-history-entries

const { refuse } = require('engine/runtime');
const { withoutFragment } = require('engine/url/parse');
const { URL } = require('engine/url/url');
const tasks = require('internal/tasks');
const page = require('native/page');
const site = require('native/site');

// Browsers forget older entries.
const MOST_ENTRIES = 48;

// An entry has its state as a message's payload. `state` is what history.state shows of the present one.
const entries = [{ url: new URL(site.url()), payload: null }];
const session = { index: 0, state: null, isTraversing: false, doubt: undefined };

const currentUrl = () => entries[session.index].url;
const events = () => require('window/events');

function enter(index) {
  const { url, payload } = entries[index];
  session.index = index;
  session.state = payload === null ? null : require('messaging/transfer').receivedValue(payload);
  site.moveTo(url.href);
}

function addEntry(url, payload, replaces) {
  if (session.isTraversing) refuse('changing the history before a traversal has ended');
  const index = session.index + (replaces ? 0 : 1);
  entries.splice(index, replaces ? 1 : Infinity, { url, payload });
  if (entries.length > MOST_ENTRIES) session.doubt = `among more than ${MOST_ENTRIES} entries`;
  enter(index);
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application
function announce(from) {
  const to = currentUrl();
  if (require('native/window').isListenedFor('popstate'))
    events().fireAtWindow(new (events().PopStateEvent)('popstate', { state: session.state }));
  if (from.href === to.href || withoutFragment(from) !== withoutFragment(to)) return;
  tasks.queueTask('dom-manipulation', 'hashchange event', () => {
    events().fireAtWindow(new (events().HashChangeEvent)('hashchange', { oldURL: from.href, newURL: to.href }));
  });
}

function mayScroll({ hash }) {
  if (!['scroll', 'scrollend'].some(require('dom/listening').mayBeNoticed)) return false;
  const [dom, name] = [require('native/dom'), require('engine/url/percent').percentDecode(hash.slice(1))];
  const isTarget = (element) => ['id', 'name'].some((each) => dom.attribute(element, each) === name);
  return dom.select(dom.document(), '[id], a[name]').some(isTarget);
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-fragid
function navigate(text, replaces = false) {
  const from = currentUrl();
  const to = URL.canParse(text, from.href) ? new URL(text, from.href) : undefined;
  if (!to?.href.includes('#') || withoutFragment(to) !== withoutFragment(from)) refuse('leaving the page');
  if (to.href === from.href) {
    if (require('native/window').isListenedFor('popstate') || session.state !== null)
      refuse('a navigation to the present URL, with a popstate listener or a state');
    return;
  }
  if (mayScroll(to)) refuse('layout, which decides whether going to a fragment fires a scroll event');
  if (!replaces && !page.hasFinishedLoading()) session.doubt = 'after the fragment changed while the page was loading';
  addEntry(to, null, replaces);
  announce(from);
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#traverse-the-history-by-a-delta
function traverse(delta) {
  const index = session.index + delta;
  if (delta === 0 || index < 0) refuse('leaving the page');
  if (session.isTraversing) refuse('a traversal of the history before the last has ended');
  if (session.doubt) refuse(`a traversal of the history ${session.doubt}`);
  if (index >= entries.length) return;
  session.isTraversing = true;
  const arrive = () => {
    const from = currentUrl();
    session.isTraversing = false;
    enter(index);
    announce(from);
  };
  tasks.queueTask('navigation', 'popstate event', arrive, { latency: 'traversal' });
}

module.exports = { addEntry, currentUrl, navigate, session, traverse };
