let count = 0;
console.log('counter runs');
export const next = () => ++count;
export const url = import.meta.url;
