const log = (value) => (console.log('evaluates', typeof value), value);
const o = { a: 1.05, big: 2n, get g() { return log(1.1); }, set g(value) { console.log('sets', value); } };
console.log((log(o)[log('a')] **= log(10)), o.a, (o.g **= 7), (o.big **= 70n), '1.05' ** [10]);

class Base { get s() { return 1.05; } set s(value) { console.log('super', value); } }
class Derived extends Base {
  #p = 1.05;
  async raise() {
    console.log((this.#p **= await 10), (super.s **= await 10), (super['s'] **= 3));
  }
}
new Derived().raise();
try { o.absent.x **= 2; } catch (error) { console.log(error.message); }
