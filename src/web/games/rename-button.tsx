import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '../api/types.ts';
import { TextField } from '../forms/fields.tsx';
import { Form } from '../forms/form.tsx';
import { FormReader } from '../forms/reader.ts';
import { closeDialog, Dialog } from '../ui/dialog.tsx';

export function RenameButton({ game, onRenamed }: { game: Game; onRenamed(): void }): VNode {
  const [typed, setTyped] = useState<string>();
  const read = new FormReader();
  const json = { name: read.text('name', typed ?? '', 'Enter a name.') };
  const close = (): void => setTyped(undefined);
  return (
    <>
      <button type="button" onClick={() => setTyped(game.name)}>
        Rename
      </button>
      {typed !== undefined && (
        <Dialog title="Rename the game" onClose={close}>
          <Form
            class="stack"
            call={{ method: 'PATCH', path: `games/${game.id}`, json }}
            faults={read.faults}
            submit="Save the name"
            onDone={() => {
              close();
              onRenamed();
            }}
            actions={
              <button type="button" onClick={closeDialog}>
                Close
              </button>
            }
          >
            <TextField label="Name of the game" field="name" value={typed} onChange={setTyped} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
