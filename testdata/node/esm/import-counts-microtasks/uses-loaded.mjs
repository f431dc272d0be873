import './deep.mjs';
import './flat.mjs';
mark('body');
