// All but the first recurse in Go too, which in a browser runs on a stack of about a megabyte.
const ways = {
  call: function f() { f(); },
  getter: () => ({ get x() { return this.x; } }).x,
};
for (const [name, way] of Object.entries(ways)) {
  try {
    way();
  } catch (error) {
    console.log(name, error.name, error.message);
  }
}

const sum = (n) => (n === 0 ? 0 : [n].map((x) => x + sum(x - 1))[0]);
console.log(sum(1000));
const descend = async (n) => (n === 0 ? 'bottom' : await descend(n - 1));
descend(1000).then(console.log);
