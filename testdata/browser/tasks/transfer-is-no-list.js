const { port1 } = new MessageChannel();
for (const list of [undefined, null, { length: 0 }, { transfer: [] }, '', 1, new Set()]) {
  const calls = [
    () => postMessage('', '*', list),
    () => postMessage('', { transfer: list }),
    () => port1.postMessage('', list),
    () => port1.postMessage('', { transfer: list }),
    () => structuredClone('', { transfer: list }),
  ];
  const results = calls.map((call) => {
    try {
      return call(), 'ok';
    } catch (error) {
      return error.name;
    }
  });
  console.log(JSON.stringify(list), results.join());
}
