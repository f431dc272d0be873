setTimeout(fail, 20);
