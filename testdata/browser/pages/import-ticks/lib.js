count('lib', 4);
