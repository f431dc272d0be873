// A call from inside a constructor is no construction.
function report(label) {
  console.log(label, new.target?.name, (() => new.target?.name)());
}
function Point(x) {
  if (!new.target) return new Point(x);
  this.x = x;
}
function Shape() {
  report('plain');
  report`tagged`;
  this.report('method');
  new report('new');
  console.log(Point(1), new.target.name);
  (function* () {
    console.log('generator', new.target);
  })().next();
  (async function () {
    await null;
    console.log('async', new.target);
  })();
  (async () => console.log('async arrow', new.target.name))();
}
Shape.prototype.report = report;
new Shape();

class Account {
  constructor(balance) {
    if (balance < 0) throw RangeError('negative');
    if (balance === 0) Promise(() => {});
    console.log(Function('return 1')(), Error('plain').message);
  }
}
for (const balance of [-1, 0, 1]) {
  try {
    new Account(balance);
  } catch (error) {
    console.log(error.name, error instanceof Error);
  }
}
