import type { Data } from '../pipeline/data';
import { mapping, unknown } from '../pipeline/data';
import type { Scope } from '../pipeline/evaluate';
import type { PipelineFile } from '../pipeline/Reading';
import { functions } from './functions';
import type { Variables } from './Variables';

/** What the `${{ }}` at one place in a file can see. */
export class Frame implements Scope {
  readonly functions = functions;

  constructor(
    readonly file: PipelineFile,
    /** `parameters`, and the names that `each` binds. */
    private readonly names: ReadonlyMap<string, Data>,
    readonly variables: Variables,
    readonly assume: Scope['assume'],
  ) {}

  lookup(written: string): Data {
    const name = written.toLowerCase();
    return (
      this.names.get(name) ??
      (name === 'variables' ? mapping([], key => this.variables.asWritten(key)) : unknown(written))
    );
  }

  withName(name: string, value: Data): Frame {
    const names = new Map(this.names).set(name.toLowerCase(), value);
    return new Frame(this.file, names, this.variables, this.assume);
  }

  withVariables(variables: Variables): Frame {
    return new Frame(this.file, this.names, variables, this.assume);
  }

  /** At the top of a template, before it has its parameters. */
  inside(file: PipelineFile): Frame {
    return new Frame(file, new Map(), this.variables, this.assume);
  }
}
