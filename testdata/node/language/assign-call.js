console.log('before'); function f() {} try { f() = 1; } catch (e) { console.log(e.name); }
