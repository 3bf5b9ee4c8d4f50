import { rewriteJson, type Step } from './step.ts';

/** An observed game kept fingerprints of its uploads, by which it told old rows from new. An append now says which they are. */
export const uploadPrints: Step = {
  game({ blocks }) {
    rewriteJson(blocks, 'uploads', ({ options, closed, isSumInferred, wasListedTwice, keys }) => ({
      options: wasListedTwice ? { ...options, listed: 'twice' } : options,
      closed,
      isSumInferred,
      keys,
    }));
  },
};
