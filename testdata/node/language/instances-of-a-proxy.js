class Animal {}
const Plain = new Proxy(Animal, {});
class Dog extends Plain {}
console.log(new Plain() instanceof Plain, new Dog() instanceof Plain, {} instanceof Plain, 1 instanceof Plain);
console.log(new Animal() instanceof Dog, new Dog() instanceof Dog, new Animal() instanceof Plain.bind());

const Logged = new Proxy(Animal, {
  get(target, key) {
    console.log('get', key);
    return target[key];
  },
});
console.log(new Animal() instanceof Logged);

class Even {
  static [Symbol.hasInstance](value) {
    return value % 2 === 0;
  }
}
console.log(2 instanceof new Proxy(Even, {}), 3 instanceof new Proxy(Even, {}));
