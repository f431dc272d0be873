await using connection = {
  isOpen: true,
  async [Symbol.asyncDispose]() {
    await null;
    this.isOpen = false;
    console.log('closed');
  },
};
export function describe() {
  return connection.isOpen;
}
