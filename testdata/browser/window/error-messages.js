// How an error event words each kind of thrown value.
addEventListener('error', (event) => console.log(event.message));
class Custom extends Error {}
class Named extends Error { name = 'Named'; }
class Plain {}
const values = [new Error(), new Custom('c'), new Named('n'), {}, { message: 'm' }, { name: 'N', message: 'm' }, new Plain(), [1, 2], undefined,
  { toString: () => 'own text' }, new DOMException('d', 'AbortError')];
for (const value of values) setTimeout(() => { throw value; });
