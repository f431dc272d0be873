at('b');
