import './bottom.mjs';
