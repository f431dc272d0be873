await null;
count('waits', 5);
