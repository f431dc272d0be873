function f() {}
async function f() {}
