// From Node 20, an explicit undefined clears the exit code.
process.exitCode = 4;
process.on('exit', (code) => console.log('exit', code, process._exiting));
process.exit(undefined);
