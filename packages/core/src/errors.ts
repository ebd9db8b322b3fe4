/** A failure that the user can act on. Its message is one clear sentence, shown without a stack trace. */
export class CrgError extends Error {
  override readonly name = 'CrgError';

  /** `usage` means a wrong call, such as a bad flag or setting. */
  constructor(
    message: string,
    readonly code: 'failed' | 'usage' = 'failed',
  ) {
    super(message);
  }
}
