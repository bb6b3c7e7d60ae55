import type { Version, Versions } from './versions.js';

/** The draft that this tab edits, in a studio without a file. Tabs that edit the same draft follow each other. */
export class Draft {
  /** Whether it began as a copy of work from a page that starts with other code. */
  readonly isCarriedOver: boolean;
  private version: Version;

  /** `given` is the code that this page begins with. */
  constructor(
    private readonly versions: Versions,
    private readonly given: string,
  ) {
    const drafts = versions.all.filter(({ base }) => base !== undefined);
    const own = drafts.find(({ id }) => id === history.state?.draft) ?? drafts.findLast(({ base }) => base === given);
    const other = drafts.findLast(({ code, base }) => code !== base);
    this.isCarriedOver = own?.base !== given && other !== undefined;
    this.version = own?.base === given ? own : versions.newDraft((own ?? other)?.code ?? given, given);
    this.remember();
  }

  get id(): string {
    return this.version.id;
  }

  get code(): string {
    return this.version.code;
  }

  save(code: string): void {
    this.version = this.versions.save({ ...this.version, code, time: Date.now() });
  }

  /** Leaves the present draft as it is, and goes on with a new one. */
  begin(code: string): void {
    this.version = this.versions.newDraft(code, this.given);
    this.remember();
  }

  /** Hears of changes that another tab makes to it. */
  onChange(listener: (code: string) => void): void {
    const { shelf } = this.versions;
    shelf.onChange((id) => id === this.id && listener((shelf.get(id) ?? this.version).code));
  }

  /** A reload comes back to this draft, and not to the latest of any tab. */
  private remember(): void {
    history.replaceState({ draft: this.id }, '');
  }
}
