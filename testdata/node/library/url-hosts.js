// International names, and addresses in their longer and shorter forms.
const show = (text) => {
  try {
    console.log(new URL(text).href);
  } catch (error) {
    console.log(error.name);
  }
};
for (const host of ['Zürich.example', 'straße.example', 'магазин.example', '日本語.jp', 'xn--zrich-kva.example']) {
  show(`https://${host}/ü?ü#ü`);
}
for (const host of ['[2001:0DB8:0:0:0:0:0:7]:8443', '[::ffff:10.0.0.1]', '[1::2::3]', '127.1', '0x7f.0.0.01', '3232235777']) {
  show(`http://${host}/`);
}
// These only look like numbers.
for (const host of ['node.-1', '+7', '123456789012345678901234z']) show(`http://${host}/`);

const url = new URL('https://user@old.example:8443/path?query#fragment');
for (const [part, value] of [['hostname', 'bücher.example'], ['host', '[fe80::0:1]:443'], ['port', '81'], ['hostname', '10.1']]) {
  url[part] = value;
  console.log(url.href, url.origin);
}
url.searchParams.append('a b', 'ü');
console.log(url.href);
console.log(new URL('../up', 'redis://[::2]:6379/a/b/c').href);
