for (const name of ['./two-functions.mjs', './function-and-var.mjs']) {
  await import(name).then(() => console.log('loaded'), (error) => console.log(String(error)));
}
