setTimeout(fail, 100);
