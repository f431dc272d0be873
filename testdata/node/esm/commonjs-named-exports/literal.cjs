const a = 1;
module.exports = { a, b: a, 'c': a, method() {}, tooLate: a };
