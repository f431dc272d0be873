// The exit event ends with a drain, in which ticks alone are lost.
process.on('unhandledRejection', ()=>{console.log('ur'); process.nextTick(console.log,'tick'); Promise.resolve().then(()=>console.log('then2'))});
process.on('exit', () => { console.log('exit'); process.nextTick(console.log,'t'); Promise.reject(new Error('late')); Promise.resolve().then(()=>console.log('then')) });
