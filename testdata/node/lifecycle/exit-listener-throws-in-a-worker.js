// A worker that fails during its exit keeps its code.
const {Worker}=require('worker_threads'); new Worker("process.on('exit',()=>{throw new Error('x')})",{eval:true}).on('error',e=>console.log('err',e.message)).on('exit',c=>console.log(c))
