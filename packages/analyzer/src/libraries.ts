import type * as Re2 from 're2js';
import type * as Bash from 'unbash';

// Most scans need none of these, and loading one takes longer than scanning a small root.

export const re2 = (): typeof Re2 => require('re2js');
export const bash = (): typeof Bash => require('unbash');
