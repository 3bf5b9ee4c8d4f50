import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: string;
  onSubmit(event: Event): void;
  /** Called on Escape. A dialog without it stays open. */
  onClose?(): void;
  children: ComponentChildren;
}

/** A modal form, open for as long as it is rendered. */
export function Dialog({ title, onSubmit, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = (): void => {
    if (dialog.current?.isConnected) dialog.current.showModal();
  };
  useLayoutEffect(open, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose ?? open}>
      <form class="stack" onSubmit={onSubmit}>
        <h2>{title}</h2>
        {children}
      </form>
    </dialog>
  );
}
