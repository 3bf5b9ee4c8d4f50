import { setParams, useParams, useUnshared } from '../route.ts';

export type Bind<Key extends string> = (key: Key) => { value: string; onChange(value: string): void };

export interface FormState<Key extends string> {
  /** The text of each field. */
  draft: Record<Key, string>;
  /** Gives a field its `value` and `onChange`. */
  bind: Bind<Key>;
  update(change: Partial<Record<Key, string>>): void;
}

/** A form whose changed fields are kept in the link. The `unshared` ones are kept only in this tab's history. */
export function useForm<Key extends string>(
  initial: Record<Key, string>,
  unshared: readonly NoInfer<Key>[] = [],
): FormState<Key> {
  const [inLink, inHistory] = [useParams(), useUnshared()];
  const draft = { ...initial };
  for (const key of Object.keys(initial) as Key[])
    draft[key] = (unshared.includes(key) ? inHistory : inLink)[key] ?? initial[key];

  function update(change: Record<string, string | undefined>): void {
    const [toLink, toHistory]: (typeof change)[] = [{}, {}];
    for (const key of Object.keys(change) as Key[])
      (unshared.includes(key) ? toHistory : toLink)[key] = change[key] === initial[key] ? undefined : change[key];
    setParams(toLink, toHistory);
  }
  return { draft, update, bind: (key) => ({ value: draft[key], onChange: (value) => update({ [key]: value }) }) };
}
