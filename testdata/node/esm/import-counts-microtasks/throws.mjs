mark('body');
throw new RangeError('thrown');
