class Store {
  constructor() {
    console.log('made');
  }
  async load() {
    console.log(await 'loaded');
  }
  static async open() {
    await new Store().load();
    console.log('open');
  }
}
Store.open();
console.log(Store.open.constructor.name);
