import { Problem } from '../../problem.ts';
import { excerpt, parseReply } from '../protocol.ts';
import { Child, type Launch } from './child.ts';

interface PendingLine {
  count: number;
  limit: number;
  read: number;
  replies: unknown[];
  resolve(replies: unknown[]): void;
  reject(error: Error): void;
}

/** A long-lived program that answers each line on stdin with a line of JSON on stdout. */
export class LineChild extends Child {
  private readonly label: string;
  private question?: PendingLine;
  private line = '';
  /** Why its output can no longer be trusted. */
  private fault?: Error;

  constructor(launch: Launch) {
    super(launch);
    this.label = launch.label;
    this.process.stdout?.setEncoding('utf8').on('data', (text: string) => this.take(text));
    void this.exit.then((error) => {
      if (this.process.exitCode === 0) error.message += ' before it answered each line of stdin with a line of stdout';
      this.question?.reject(error);
    });
  }

  /** Sends `lines`, and parses the `count` replies, which may have `limit` characters in all. */
  async ask(lines: string, count: number, limit: number): Promise<unknown[]> {
    const replies = await new Promise<unknown[]>((resolve, reject) => {
      if (this.fault) throw this.fault;
      this.question = { count, limit, read: 0, replies: [], resolve, reject };
      this.process.stdin?.write(lines);
    });
    if (this.fault) throw this.fault;
    return replies;
  }

  private take(text: string): void {
    const pieces = text.split('\n');
    for (let k = 0; k < pieces.length && !this.fault; k++) {
      const { question } = this;
      if (!question) {
        // Read as the next request's reply, it would put samples at the wrong profile.
        if (pieces[k].trim()) this.refuse(`wrote more lines than it was asked for: ${excerpt(pieces[k])}`);
        continue;
      }
      this.line += pieces[k];
      question.read += pieces[k].length + 1;
      if (question.read > question.limit) this.refuse(`wrote over ${question.limit} characters for one batch`);
      else if (k < pieces.length - 1) this.endLine(question);
    }
  }

  private endLine(question: PendingLine): void {
    const line = this.line.trim();
    this.line = '';
    if (line === '') return;
    const reply = parseReply(line);
    if (reply === undefined) this.refuse(`wrote a line that is not JSON: ${excerpt(line)}`);
    else if (question.replies.push(reply) === question.count) {
      this.question = undefined;
      question.resolve(question.replies);
    }
  }

  private refuse(cause: string): void {
    this.fault = new Problem(
      'simulator-failed',
      `${this.label} ${cause}. Write one reply per request to stdout, and logs to stderr.`,
    );
    this.question?.reject(this.fault);
    this.process.stdout.pause();
  }
}
