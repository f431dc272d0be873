class Sub extends Promise {}
for (const kind of [Promise, Sub]) {
  const cycle = kind.resolve().then(() => cycle);
  cycle.catch((error) => console.log(error.message));
}
