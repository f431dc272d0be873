const open = <T,>(name: T): AsyncDisposable => ({ [Symbol.asyncDispose]: async () => console.log(name) });
await using first: AsyncDisposable = open<string>('first'), second = open(2) as AsyncDisposable;
for (await using each of [open('each')] satisfies AsyncDisposable[]) console.log('body');
