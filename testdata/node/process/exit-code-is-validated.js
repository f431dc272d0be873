// From Node 20, exitCode takes only integers and strings of them.
console.log(process.exitCode);
for (const code of ['3', 'three', '', 1.5, null, true, undefined, 2 ** 32 + 4, '5']) {
  try {
    process.exitCode = code;
    console.log([process.exitCode]);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
