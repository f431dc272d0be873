mark('bottom');
