// Dates and numbers in en-US and UTC.
const date = new Date(Date.UTC(2024, 0, 5, 15, 4, 9, 7));
console.log(String(date), '|', date.toTimeString(), '|', date.toDateString(), '|', date.toUTCString(), '|', date.getTimezoneOffset());
console.log(date.toLocaleString(), '|', date.toLocaleDateString(), '|', date.toLocaleTimeString(), '|', `${new Date(NaN)}`, new Date(NaN).toLocaleString());
console.log(new Date(0).toLocaleTimeString('en-US'), new Date(0).toLocaleTimeString([], { hour: '2-digit', minute: '2-digit' }));
console.log(date.toLocaleTimeString('en-US', { hour12: false }), date.toLocaleString(undefined, { timeZone: 'UTC' }));
console.log(date.toLocaleDateString('en-US', { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' }));
console.log(date.toLocaleDateString('en-US', { month: 'short', day: 'numeric' }), date.toLocaleDateString('en', { year: 'numeric', month: '2-digit', day: '2-digit' }));
console.log(date.toLocaleDateString('en-US', { weekday: 'short' }), date.toLocaleString('en-US', { month: 'long' }));
console.log(new Date(2024, 1, 30).toISOString(), new Date('2024-03-01 10:00').getHours(), new Date('March 7, 2021 10:00').toJSON(), Date.parse('2021/03/07'));
console.log(/^\w{3} \w{3} \d\d \d{4} [\d:]{8} GMT\+0000 \(Coordinated Universal Time\)$/.test(Date()), typeof (date + 1), typeof (date - 1));
console.log([1234567.891, 0.5, -1000, 1e21, 0.0005, 1.0005, 999.9999, NaN, -Infinity].map((n) => n.toLocaleString()));
console.log((1234.5).toLocaleString('en-US', { minimumFractionDigits: 2 }), (1234.567).toLocaleString(undefined, { maximumFractionDigits: 0 }));
console.log((-1234.5).toLocaleString('en-US', { style: 'currency', currency: 'USD' }), (0.256).toLocaleString('en-US', { style: 'percent' }));
console.log([1000, date].toLocaleString(), (5).toLocaleString('en-US', { minimumIntegerDigits: 2, useGrouping: false }));
