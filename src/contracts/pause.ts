/** Lets other work run. Long loops await it often; it returns at once until a time slice is used up. */
export type Pause = () => Promise<void> | undefined;
