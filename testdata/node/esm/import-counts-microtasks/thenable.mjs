mark('body');
export function then(resolve) {
  mark('then');
  resolve(Promise.resolve(1));
}
