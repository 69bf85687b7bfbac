import type { Attribute, Expression } from './ast';
import type { SourceFile } from './SourceFile';

/** Most values of a repository are never asked for, so each is parsed when first read. */
export class LazyAttribute implements Attribute {
  private parsed?: Expression;

  constructor(
    readonly source: SourceFile,
    readonly name: string,
    readonly start: number,
    readonly valueStart: number,
    readonly end: number,
    private readonly parse: (start: number, end: number) => Expression,
    readonly isCommon = false,
  ) {}

  get expression(): Expression {
    this.parsed ??= this.parse(this.valueStart, this.end);
    return this.parsed;
  }
}
