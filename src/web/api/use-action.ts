import { useState } from 'preact/hooks';

export interface Action {
  /** Does the work, unless it is under way already. As a form's handler, it keeps the browser from submitting. */
  run(event?: Event): Promise<void>;
  busy: boolean;
  error?: Error;
}

/** Something that the user sets off, and that may take a while or fail. */
export function useAction(work: () => Promise<unknown>): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  async function run(event?: Event): Promise<void> {
    event?.preventDefault();
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    }
  }
  return { ...state, run };
}
