using note = { [Symbol.dispose]: () => console.log('sibling disposed') };
Promise.resolve().then(() => console.log('tick 1')).then(() => console.log('tick 2')).then(() => console.log('tick 3'));
