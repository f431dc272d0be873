function attempt(body) {
  try {
    body();
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}
const o = { a: null };
attempt(() => absent);
attempt(() => o.f());
attempt(() => new o.a());
attempt(() => o.b.c);
attempt(() => { o.a.c = 1; });
attempt(() => null.c);
attempt(() => { const unset = undefined; unset.f(); });
attempt(() => { early; let early; });
attempt(() => { const fixed = 1; fixed = 2; });
attempt(() => new Array(-1));
attempt(() => [].reduce(() => {}));
attempt(() => { class A {} A(); });
attempt(() => { o.o = o; JSON.stringify(o); });
attempt(() => 1n + 1);
attempt(() => decodeURIComponent('%'));
attempt(() => { const running = (function* () { running.next(); })(); running.next(); });
attempt(function recurse() { recurse(); });
try {
  JSON.parse('{');
} catch (error) {
  console.log(error.name, error instanceof SyntaxError);
}
