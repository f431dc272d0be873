import 'node:util';
mark('body');
