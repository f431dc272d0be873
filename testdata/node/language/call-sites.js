const original = Error.prepareStackTrace;
function sites(above) {
  Error.prepareStackTrace = (_, list) => list;
  const holder = {};
  Error.captureStackTrace(holder, above ?? sites);
  const { stack } = holder;
  Error.prepareStackTrace = original;
  return stack;
}
function show() {
  const [site] = sites(show);
  console.log(
    String(site).replace(/\/(.*\/)?/, ''), site.getFunctionName(), site.getMethodName(), site.getTypeName(), site.getLineNumber(),
    site.getColumnNumber(), site.isToplevel(), site.isConstructor(), site.isNative(), site.isEval(), typeof site.getThis(), typeof site.getFunction(),
  );
}
function Plain() { show(); }
Plain.prototype.inferred = function () { show(); };
class Strict {
  constructor() { show(); }
  method() { show(); }
  static shared() { show(); }
}
show();
Plain();
new Plain().inferred();
({ alias: Plain }).alias();
new Strict().method();
Strict.shared();
(function outer() { (function inner() { console.log(sites().slice(0, 2).map((site) => site.getFunctionName())); })(); })();
console.log(eval('sites()')[0].getEvalOrigin().replace(/\/(.*\/)?/, ''), sites()[0], sites(function absent() {}).length);

Error.prepareStackTrace = (error, list) => `${error.message} on line ${list[0].getLineNumber()}`;
console.log(new Error('made').stack);
try { null.a; } catch (error) { console.log(error.stack); }
