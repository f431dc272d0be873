console.log((2 ** 63).toString(16), (-(2 ** 63)).toString(2).length, (2 ** 63).toString(), (2 ** 63).toString(32));
