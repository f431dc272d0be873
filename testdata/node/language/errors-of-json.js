// JSON's messages, which have changed more than once.
const attempts = [
  () => { JSON.parse(''); },
  () => { JSON.parse(); },
  () => { JSON.parse({}); },
  () => { JSON.parse('{'); },
  () => { JSON.parse('[1,'); },
  () => { JSON.parse('[1,]'); },
  () => { JSON.parse('[1 2]'); },
  () => { JSON.parse('[1'); },
  () => { JSON.parse('{"a":1,}'); },
  () => { JSON.parse('{"a" 1}'); },
  () => { JSON.parse('{"a"'); },
  () => { JSON.parse('{"a":1,"b" 1}'); },
  () => { JSON.parse('{"a":1 "b":2}'); },
  () => { JSON.parse("{'a':1}"); },
  () => { JSON.parse('{ bad json o_O }'); },
  () => { JSON.parse('invalid json'); },
  () => { JSON.parse('not json'); },
  () => { JSON.parse('tru'); },
  () => { JSON.parse('t"'); },
  () => { JSON.parse('n1'); },
  () => { JSON.parse('NaN'); },
  () => { JSON.parse('1 2'); },
  () => { JSON.parse('{} x'); },
  () => { JSON.parse('01'); },
  () => { JSON.parse('-'); },
  () => { JSON.parse('-x'); },
  () => { JSON.parse('1.'); },
  () => { JSON.parse('1.x'); },
  () => { JSON.parse('1e'); },
  () => { JSON.parse('"abc'); },
  () => { JSON.parse('"a\nb"'); },
  () => { JSON.parse('"\\x"'); },
  () => { JSON.parse('"\\u12x4"'); },
  () => { JSON.parse('{\n  "a": 1,\n  b: 2\n}'); },
  () => { JSON.parse('<!DOCTYPE html><html><head><title>a long page</title></head></html>'); },
  () => { JSON.parse('{"first": 1, "second": undefined, "third": 3, "fourth": 4}'); },
  () => { JSON.parse('{"first": 1, "second": 2, "third": 3, "fourth": x}'); },
  () => { JSON.parse('{"名前": 値}'); },
  () => { JSON.parse('1', () => { throw new SyntaxError('from the reviver'); }); },
  () => { const a = {}; a.self = a; JSON.stringify(a); },
  () => { const a = []; a.push(a); JSON.stringify(a); },
  () => { const a = { b: {} }; a.b.a = a; JSON.stringify({ a }); },
  () => { class N {} const a = new N(); a.b = [{ c: { d: { a } } }]; JSON.stringify(a); },
  () => { const a = { b: { c: { d: {} } } }; a.b.c.d.a = a; JSON.stringify(a); },
  () => { JSON.stringify({ a: BigInt(1) }); },
];
attempts.forEach((attempt, index) => {
  try {
    attempt();
    console.log(`${index}`, 'no error');
  } catch (error) {
    console.log(`${index}`, String(error));
  }
});
