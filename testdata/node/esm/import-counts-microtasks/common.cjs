mark('body');
