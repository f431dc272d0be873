// Whole powers are rounded once. Older versions differ from these in the last digit.
console.log(Math.pow(10, 308), 10 ** -5, 1.05 ** 10, 0.1 ** 3, 10 ** 25, 3 ** 40, (-1.1) ** 7, 2n ** 70n, 2 ** 1024, (-0) ** -1);
