import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: string;
  /** Called on Escape. A dialog without it stays open. */
  onClose?(): void;
  children: ComponentChildren;
}

/** Handles a click on a button that closes its dialog. The browser then returns the focus to where it was. */
export function closeDialog({ currentTarget }: Event): void {
  (currentTarget as Element).closest('dialog')?.close();
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = (): void => {
    if (dialog.current?.isConnected) dialog.current.showModal();
  };
  useLayoutEffect(open, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose ?? open}>
      <div class="stack">
        <h2>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}
