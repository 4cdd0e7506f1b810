export interface Diagnosis {
  /** What was observed. */
  readonly what: string;
  readonly advice?: string;
  /** A known mistake in the server's settings would explain it, and then takes the place of the advice. */
  readonly mayBeSettings?: boolean;
  /** A server of the other HTTP transport would behave so. */
  readonly mayBeOtherTransport?: boolean;
  readonly httpStatus?: number;
}

/** A failure that already carries its diagnosis. */
export class DiagnosedError extends Error {
  constructor(readonly diagnosis: Diagnosis) {
    super(diagnosis.what);
  }
}
