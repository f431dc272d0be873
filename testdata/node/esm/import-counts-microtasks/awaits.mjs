mark('body');
await 0;
