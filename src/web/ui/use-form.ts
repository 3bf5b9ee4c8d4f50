import { useState } from 'preact/hooks';

export type Bind<T> = <Key extends keyof T>(key: Key) => { value: T[Key]; onChange(value: T[Key]): void };

/** A form's values, a function that gives a field its `value` and `onChange`, and one that sets several at once. */
export function useForm<T extends object>(initial: T): [T, Bind<T>, (change: Partial<T>) => void] {
  const [values, setValues] = useState(initial);
  const update = (change: Partial<T>): void => setValues((old) => ({ ...old, ...change }));
  const bind: Bind<T> = (key) => ({
    value: values[key],
    onChange: (value) => setValues((old) => ({ ...old, [key]: value })),
  });
  return [values, bind, update];
}
