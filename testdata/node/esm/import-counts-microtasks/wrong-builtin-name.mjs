import { absent } from 'node:path';
