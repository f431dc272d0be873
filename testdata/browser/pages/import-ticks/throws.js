count('throws', 4);
throw new RangeError('no');
