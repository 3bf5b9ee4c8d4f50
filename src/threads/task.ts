import { Problem, type ProblemData } from '../problem.ts';
import { toProblem } from '../system-errors.ts';
import { beginTask, type CriticalSection } from './critical-section.ts';

/** What a thread offers: functions of one argument, by name. Arguments and results are cloned on the way. */
export type Tasks<T> = { [Name in keyof T]: (input: never) => unknown };

/** A thread's reply. A Problem travels as data, because a cloned error loses its class and its code. */
export type Envelope = { value: unknown } | { problem: ProblemData };

export interface Message {
  task: string;
  input: unknown;
  section: CriticalSection;
}

export async function enclose(work: () => unknown): Promise<Envelope> {
  try {
    return { value: await work() };
  } catch (error) {
    const problem = toProblem(error);
    if (problem) return { problem: problem.toJSON() };
    throw error;
  }
}

export function open(envelope: Envelope): unknown {
  if ('problem' in envelope) throw Problem.from(envelope.problem);
  return envelope.value;
}

/** Makes the default export of a ThreadPool's file. */
export function serveTasks<T extends Tasks<T>>(tasks: T): (message: Message) => Promise<Envelope> {
  return ({ task, input, section }) => {
    beginTask(section);
    return enclose(() => tasks[task as keyof T](input as never));
  };
}
