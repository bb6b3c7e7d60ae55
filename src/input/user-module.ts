/** A user's file, once it has been run. */
export interface UserModule {
  /** What messages call it. */
  readonly name: string;
  readonly exports: Readonly<Record<string, unknown>>;
}
