console.log('slow starts');
await new Promise((resolve) => setTimeout(resolve, 100));
console.log('slow ends');
