import { absent } from './common.cjs';
