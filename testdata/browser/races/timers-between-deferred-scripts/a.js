at('a');
