import type { FileId } from '@crg/core';
import type { OpenRequest } from '@crg/linker';

/**
 * What linking adds to one file lies in the store as a file of its own, so that it can be written again without
 * resolving. Its first node is a File, which is shown only where the file is not code.
 */
export interface LinkRecord {
  isLinks: true;
  id: FileId;
  path: string;
  slots: number;
  /** Of all that is stored for it. */
  digest: string;
  isTest?: true;
  /** The files that are not code and that it leads to. */
  assets?: string[];
  openRequests?: readonly OpenRequest[];
}
