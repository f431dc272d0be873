for (const space of [9.5, 11, 2 ** 63, 1e30, Infinity, -Infinity, NaN]) console.log(JSON.stringify([space], null, space));
