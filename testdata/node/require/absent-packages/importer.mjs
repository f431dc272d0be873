import 'absent';
console.log('never');
