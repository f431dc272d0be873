import { absent } from './flat.mjs';
