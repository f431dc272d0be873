import './trigger.mjs';
import './failing.mjs';
