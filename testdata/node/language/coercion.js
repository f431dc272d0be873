// The conversions that interviews ask about.
console.log([] + [], [] + {}, {} + [], +[], +{}, +[[]], [1] + [2], '5' - 2, '5' + 2, true + true, null + 1, undefined + 1);
console.log([] == ![], null == 0, null >= 0, '' == 0, [0] == false, NaN === NaN, Object.is(-0, 0), '2' > '12', 1 < 2 < 3, 3 > 2 > 1);
console.log(['1', '2', '3'].map(parseInt), parseInt(0.0000005), parseInt('0x1f'), Number(' '), Number('1_0'), parseFloat('.5e1x'));
console.log(0.1 + 0.2, 1e21, 1e-7, -0, 0 * -1, 2 ** 53 + 1, 9007199254740993, 5 % -2, -4 % 2, 1 / -0, Math.round(-0.5), Math.max());
console.log((1.005).toFixed(2), (2.5).toFixed(0), (0.5).toFixed(0), (0.1).toString(2), (255).toString(16), (123.456).toPrecision(4));
console.log(Math.pow(2, 10), 2 ** -2, (-8) ** 0.5, 1 ** Infinity, "3" ** 2, Math.log10(1000), Math.sqrt(2), Math.exp(1), Math.cbrt(27), Math.hypot(3, 4));
console.log([10, 9, 1, undefined, , 'a'].sort(), [, 1].map((x) => 2), Array(3).join('-'), [null, undefined].join(), typeof null);
console.log(Object.keys({ b: 1, 2: 1, a: 1, 1: 1, '-1': 1 }), JSON.stringify({ a: undefined, b: NaN, c: [() => {}], d: new Map() }));
const counter = { i: 1, valueOf() { return this.i++; } };
console.log(counter == 1 && counter == 2, `${counter}`, { [Symbol.toPrimitive]: (hint) => hint } + '');
const cycle = [1];
cycle.push(cycle);
console.log(String(cycle), 'ß'.toUpperCase(), '😀'.length, [...'😀a'].length, 'a'.localeCompare('B'), ['b', 'A', 'a'].sort((x, y) => x.localeCompare(y)));
console.log('2020-01-02'.replace(/(?<y>\d+)-(\d+)/, '$2/$<y>'), '1234567'.replace(/\B(?=(\d{3})+$)/g, ','), /(?<=a)b/.exec('ab'), /\p{L}/u.test('é'));
console.log(new Boolean(false) ? 1 : 2, typeof new String('a'), Symbol('a').toString(), isNaN('a'), 1 << 32, -1 >>> 0, ~~-1.5);
