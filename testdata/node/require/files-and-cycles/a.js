console.log('a starts', require.main === module, module.parent.id);
exports.early = 1;
require('./b');
exports.late = 2;
