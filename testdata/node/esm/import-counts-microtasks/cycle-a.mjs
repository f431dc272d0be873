import './cycle-b.mjs';
mark('body');
