import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Call } from '../api/call.ts';
import { ask } from '../api/client.ts';
import { type Fault, Refusal } from '../api/errors.ts';
import { useAction } from '../api/use-action.ts';
import { Curl } from '../ui/curl.tsx';
import { asSentence, Failure } from '../ui/loaded.tsx';
import { Faults } from './fields.tsx';

/** The request that a form would send, and what is wrong with its fields. */
export interface Request {
  call: Call;
  faults: Fault[];
}

interface Props<T> extends Request {
  submit: string;
  onDone(reply: T): void;
  /** Faults that are shown at once, and that do not stop the request. */
  foreseen?: Fault[];
  /** Puts a fault that the service finds into the form's own terms. */
  reword?(fault: Fault, refusal: Refusal): Fault;
  /** In place of simply sending `call`. */
  send?(): Promise<T>;
  /** The call to show as a command, where `call` holds a secret. */
  shown?: Call;
  /** More buttons, beside the one that submits. */
  actions?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/**
 * A form that sends one request. From the first try on, each fault stands at its field, whether the page or the
 * service found it. A refusal that concerns no field of the form stands above the button.
 */
export function Form<T>({
  call,
  faults,
  submit,
  onDone,
  send,
  foreseen = [],
  reword = (fault) => fault,
  shown = call,
  actions,
  children,
  ...rest
}: Props<T>): VNode {
  const form = useRef<HTMLFormElement>(null);
  const [tries, setTries] = useState(0);
  const [marked, setMarked] = useState(false);
  const { run, clear, busy, error } = useAction(send ?? (() => ask<T>(call)), onDone);
  const refused = error instanceof Refusal ? error.faults.map((fault) => reword(fault, error)) : [];
  const found = [...refused, ...(tries > 0 ? faults : []), ...foreseen];
  const unplaced = refused.length === 0 && error ? error : found[0] && new Error(asSentence(found[0].message));
  const firstMarked = (): HTMLElement | null | undefined => form.current?.querySelector('[aria-invalid=true]');

  // The fields learn of their faults after the form is drawn, so these effects must wait for the paint.
  useEffect(() => {
    const field = firstMarked();
    field?.closest('details')?.toggleAttribute('open', true);
    setMarked(Boolean(field));
  });
  useEffect(() => firstMarked()?.focus(), [tries, busy]);

  const onSubmit = (event: Event): void => {
    event.preventDefault();
    setTries(tries + 1);
    if (faults.length === 0) run();
  };
  return (
    <form ref={form} class={rest.class ?? 'card'} noValidate onSubmit={onSubmit} onInput={clear}>
      <Faults.Provider value={found}>{children}</Faults.Provider>
      <Failure error={marked ? new Error('Correct what is marked above.') : unplaced} />
      <div class="actions">
        <button type="submit" class="primary" aria-busy={busy}>
          {submit}
        </button>
        {actions}
      </div>
      {faults.length === 0 && <Curl call={shown} />}
    </form>
  );
}
