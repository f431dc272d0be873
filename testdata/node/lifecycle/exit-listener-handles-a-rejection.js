// The drain after the exit event tells of a rejection that was handled late.
const p = Promise.reject(1); process.on('unhandledRejection', ()=>console.log('ur'));process.on('rejectionHandled', ()=>console.log('rh')); process.on('exit', (c) => { p.catch(()=>console.log('c')); process.emitWarning('w') }); process.on('warning', ()=>console.log('w'))
