function x(): void {}
function outer(): string { function x(): void {} return x.name; }
{ const f = () => { class x {} return x.name; }; console.log(f()); }
console.log(outer(), x.name);
