// A crash during the exit leaves a code that was set.
process.on('exit', () => { console.log('exit'); process.exitCode=4; Promise.reject(new Error('late')); });
