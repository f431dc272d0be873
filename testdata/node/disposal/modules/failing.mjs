using broken = {
  [Symbol.dispose]() {
    throw 'disposal';
  },
};
throw 'body';
