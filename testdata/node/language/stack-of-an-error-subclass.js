class Base extends Error {
  constructor(message) {
    super(message);
  }
}
class Derived extends Base {
  constructor() {
    super('derived');
  }
}
class Bare extends Base {}
function make(Kind) {
  return new Kind('made');
}
for (const Kind of [Base, Derived, Bare]) console.log(make(Kind).stack.split('\n')[1].replace(/\(.*\//, '('));
