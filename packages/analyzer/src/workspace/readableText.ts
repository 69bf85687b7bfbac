import { decodeText } from '../hcl/decodeText';
import { maxFileBytes } from '../limits';
import type { Snapshot } from '../snapshot';

/** A file's text, or empty if it cannot be read: the scan of a root that needs it reports that. @public */
export function readableText(path: string, snapshot: Snapshot): string {
  try {
    return decodeText(snapshot.read(path, maxFileBytes));
  } catch {
    return '';
  }
}
