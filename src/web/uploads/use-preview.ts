import { useEffect, useRef, useState } from 'preact/hooks';
import { formatOfName, isLogFormat } from '../../formats/limits.ts';
import type { Preview } from '../../formats/preview.ts';
import type { Call } from '../api/call.ts';
import { useReply } from '../api/use-reply.ts';

/** Of a larger log, only this much is previewed. Any other large file is not. */
const HEAD_BYTES = 2 ** 22;

const LINE_FEED = 10;

/** A copy in memory of a file's first lines. A copy stays readable when the file is saved again. */
async function headOf(file: File): Promise<File | undefined> {
  const whole = file.size <= HEAD_BYTES;
  if (!whole && !isLogFormat(formatOfName(file.name) ?? 'csv')) return undefined;
  const bytes = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const end = bytes.lastIndexOf(LINE_FEED) + 1;
  // In little-endian UTF-16, a zero completes the line feed.
  return new File([whole ? bytes : bytes.subarray(0, bytes[end] === 0 && end % 2 === 1 ? end + 1 : end)], file.name);
}

export interface Previewed {
  /** The latest. It stays while the next is on its way, so that the form does not jump. */
  preview?: Preview;
  /** False while the preview is of other settings. */
  current: boolean;
  /** True if it is only of the start of the file. */
  partial: boolean;
}

/** How the service would read a file with these options. Without options, nothing new is asked. */
export function usePreview(file: File | undefined, query: Call['query']): Previewed {
  const [copy, setCopy] = useState<{ of: File; head?: File }>();
  useEffect(() => {
    // A file that cannot be read is reported when it is uploaded.
    if (file)
      headOf(file).then(
        (head) => setCopy({ of: file, head }),
        () => {},
      );
  }, [file]);
  const head = copy?.of === file ? copy?.head : undefined;
  const { data } = useReply<Preview>(head && query && { path: 'games/preview', query, file: head }, { delayMs: 150 });
  const latest = useRef<Preview>(undefined);
  latest.current = head && (data ?? latest.current);
  return { preview: latest.current, current: data !== undefined, partial: (file?.size ?? 0) > HEAD_BYTES };
}
