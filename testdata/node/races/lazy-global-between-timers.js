// The first use of some globals loads a library.
setTimeout(() => console.log('A 10'), 10);
[MessageChannel, MessageEvent, performance].map((value) => typeof value);
setTimeout(() => console.log('B 1'), 1);
