// performance, crypto and navigator.
performance.mark('a', { startTime: 10 });
performance.mark('b', { startTime: 25 });
const measure = performance.measure('ab', 'a', 'b');
console.log(measure.duration, measure.entryType, measure instanceof PerformanceMeasure, performance.getEntriesByType('mark').length);
try { performance.measure('x', 'none'); } catch (error) { console.log(error.name, error.message); }
console.log(String(performance), String(navigator), navigator.onLine, typeof navigator.sendBeacon, atob(btoa('hi')));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()), crypto.getRandomValues(new Uint8Array(3)).length);
