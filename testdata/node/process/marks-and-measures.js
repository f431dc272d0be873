// Marks and measures are kept in order of their start.
performance.mark('b', { startTime: 7, detail: { n: 1 } });
console.log(performance.mark('a', { startTime: 2 }));
console.log(performance.measure('between', 'a', 'b'));
console.log(JSON.stringify(performance.measure('back', { end: 'b', duration: 1, detail: 0 })));
console.log(performance.getEntries().map(({ name }) => name), performance.getEntriesByName('b')[0].detail);
performance.clearMarks('a');
console.log(performance.getEntriesByType('mark').length);
for (const bad of [() => performance.measure('m', 'a'), () => performance.mark('m', { startTime: -1 })]) {
  try {
    bad();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
