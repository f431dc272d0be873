for (const list of [document.querySelectorAll('body'), document.getElementsByTagName('head')]) {
  const keys = [];
  for (const key in list) keys.push(key);
  console.log(keys.join());
}
