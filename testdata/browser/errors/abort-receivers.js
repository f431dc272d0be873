const { abort } = new AbortController();
for (const fault of [() => abort(), () => abort.call({}), () => AbortSignal.prototype.throwIfAborted.call({})]) {
  try {
    fault();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
