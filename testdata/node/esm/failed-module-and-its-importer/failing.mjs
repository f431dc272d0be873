started();
await failure;
