function g() {}
var g;
