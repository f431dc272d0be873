// This does not parse.
let x = ;
