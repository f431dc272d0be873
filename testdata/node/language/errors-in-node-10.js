// The everyday errors, which Node 10 words differently.
function attempt(body) {
  try {
    body();
  } catch (error) {
    console.log(String(error));
  }
}
attempt(() => undefined.a);
attempt(() => { null.a = 1; });
attempt(() => { x; let x; });
attempt(() => { const { a } = null; });
attempt(() => { const {} = undefined; });
attempt(() => (({ a }) => a)());
attempt(() => ({}).f());
attempt(() => [1].map({}));
attempt(() => JSON.parse('{a}'));
