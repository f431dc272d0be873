import './middle.mjs';
mark('body');
