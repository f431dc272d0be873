module.exports = [require('split'), require('split/file')];
