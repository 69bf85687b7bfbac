import { checkoutPath } from '../../paths';
import { holdsSecrets, overridable, overriderOf } from '../../shell/overrides';
import type { Text } from '../../shell/text';
import { gapOf, textOf } from '../../shell/text';
import type { Data } from '../pipeline/data';
import {
  asText,
  at,
  entriesOf,
  itemsOf,
  mapping,
  scalar,
  stringOf,
  unknown,
  wordsOf,
} from '../pipeline/data';
import type { Scope, Truth } from '../pipeline/evaluate';
import { evaluate, truthOf } from '../pipeline/evaluate';
import { joined, replaced, split, withStars } from '../pipeline/texts';
import { functions, written } from './functions';

export const agentFolder = '/runner/work';

/** Where the repositories of a job lie side by side, if it checks out more than one. */
export const sourcesFolder = `${agentFolder}/s`;

/** Where a job gathers what it publishes, and downloads a build's artifacts. */
export const stagingFolder = `${agentFolder}/a`;

const predefined = new Map(
  Object.entries({
    'Build.SourcesDirectory': checkoutPath,
    'Build.Repository.LocalPath': checkoutPath,
    'System.DefaultWorkingDirectory': checkoutPath,
    'Pipeline.Workspace': agentFolder,
    'Build.ArtifactStagingDirectory': stagingFolder,
    'System.ArtifactsDirectory': stagingFolder,
    'Agent.BuildDirectory': agentFolder,
    'Agent.TempDirectory': '/runner/temp',
  }).map(([name, path]) => [name.toUpperCase(), textOf(path)]),
);

const noOverriders = new Map<Text, string>();
const isVault = /vault|(?<![a-z])kv(?![a-z])/i;
const macro = /\$\(([A-Za-z_][\w.-]*)\)/g;

/** Starts the name of an entry that stands for variables which no file here gives. */
const unseen = '(unseen) ';

/** The entries of `variables`, in either of its forms. */
export function variablesIn(node: Data | undefined): [string, Text][] {
  if (node?.kind === 'map') return entriesOf(node).map(([name, value]) => [name, asText(value)]);
  return itemsOf(node).flatMap(item => {
    const [name, value] = [stringOf(at(item, 'name')), at(item, 'value')];
    if (name && value) return [[name, asText(value)]];
    const group = at(item, 'group');
    if (group && !holdsSecrets(wordsOf(group)) && !isVault.test(wordsOf(group)))
      return [[unseen + wordsOf(group), textOf('a variable group')]];
    return at(item, 'unread') ? [[unseen, textOf('a template that is out of reach')]] : [];
  });
}

/** Among several checkouts, a folder whose name is computed is this repository's: the others' names are written out. */
function withOwnCheckout({ parts, places }: Text): Text {
  const leadsToGap = (index: number) => {
    const part = parts[index];
    return (
      typeof part === 'string' && part.endsWith(`${sourcesFolder}/`) && index + 1 < parts.length
    );
  };
  const kept = parts.map((part, index) => {
    if (leadsToGap(index))
      return (part as string).slice(0, -sourcesFolder.length - 1) + checkoutPath;
    return leadsToGap(index - 1) ? '' : part;
  });
  return joined([{ parts: kept, places }]);
}

/** A pipeline's variables, whose names match in any case. One that no file sets may be set in the project. */
export class Variables implements Scope {
  readonly functions = functions;
  private readonly expanded = new Map<string, Text>();
  private exported?: Map<string, Text>;
  private latest?: { node: Data; variables: Variables };

  constructor(
    private readonly values: ReadonlyMap<string, Text> = predefined,
    /** What may replace a value when the pipeline runs, by that value. */
    private readonly overriders: ReadonlyMap<Text, string> = noOverriders,
  ) {}

  with(entries: Iterable<readonly [string, Text]>): Variables {
    let values: Map<string, Text> | undefined;
    let { overriders } = this;
    for (const [name, value] of entries) {
      values ??= new Map(this.values);
      if (!name.startsWith(unseen)) values.set(name.toUpperCase(), value);
      else overriders = new Map([...values.values()].map(each => [each, withStars(value)]));
    }
    return values ? new Variables(values, overriders) : this;
  }

  /** `node` is what `variables` holds. Scenarios share the nodes that have no expression, and so the result. */
  withThoseOf(node: Data | undefined): Variables {
    if (!node) return this;
    if (this.latest?.node !== node) this.latest = { node, variables: this.with(variablesIn(node)) };
    return this.latest.variables;
  }

  /** Its names and the known parts of its values, to search for words. */
  get words(): string {
    return [...this.values].map(([name, value]) => `${name}: ${withStars(value)}`).join('\n');
  }

  /** The known parts of the values that a text's macros stand for. */
  usedBy(text: string): string {
    return [...text.matchAll(macro)]
      .map(([, name]) => `\n${withStars(this.valueOf(name))}`)
      .join('');
  }

  /** As a template expression sees it: with its macros still in it. */
  asWritten(name: string): Data {
    const value = this.values.get(name.toUpperCase());
    return value ? scalar(value) : unknown(`$(${name})`);
  }

  lookup(name: string): Data {
    return name.toLowerCase() === 'variables'
      ? mapping([], key => scalar(this.valueOf(key)))
      : unknown(name);
  }

  /** The `condition` of a stage, a job or a step. */
  allows(owner: Data): Truth {
    if (stringOf(at(owner, 'enabled'))?.toLowerCase() === 'false') return false;
    const condition = at(owner, 'condition');
    const text = stringOf(condition)?.trim();
    return !condition || (text === undefined ? undefined : !text || truthOf(evaluate(text, this)));
  }

  /** Fills in each `$(name)`. In a script, one such as `$(pwd)` is left to the shell unless a variable has its name. */
  expand(text: Text, isScript = false): Text {
    const filled = replaced(text, macro, ([whole, name]) =>
      isScript && /^[a-z]+$/.test(name) && !this.values.has(name.toUpperCase())
        ? whole
        : this.valueOf(name),
    );
    return withOwnCheckout(filled);
  }

  /** In words where a value in it may be replaced, so that the others do not share its lines. */
  expandScript(script: Text): Text | Text[] {
    const whole = this.expand(script, true);
    if (!overriderOf(whole)) return whole;
    return split(script, /(?<=\s)(?=\S)/).map(word => this.expand(word, true));
  }

  /** They reach a step's environment in upper case, so `TF_VAR_env` sets no variable `env`. */
  get environment(): Map<string, Text> {
    return (this.exported ??= new Map(
      [...this.values.keys()].map(name => [name.replace(/[. ]/g, '_'), this.valueOf(name)]),
    ));
  }

  private valueOf(name: string): Text {
    const key = name.toUpperCase();
    if (!this.expanded.has(key)) {
      // It stands while the value is worked out, for one that refers to itself.
      this.expanded.set(
        key,
        gapOf({ label: `$(${name})`, secret: /TOKEN|PASSWORD|SECRET|KEY/.test(key) }),
      );
      const value = this.values.get(key);
      const expression = value && /^\s*\$\[(.*)\]\s*$/s.exec(stringOf(scalar(value)) ?? '')?.[1];
      if (expression)
        this.expanded.set(key, joined([written(evaluate(expression, this))], ...value.places));
      else if (value) this.expanded.set(key, this.expand(value));
      const overrider = value && this.overriders.get(value);
      if (overrider) this.expanded.set(key, overridable(this.expanded.get(key)!, overrider));
    }
    return this.expanded.get(key)!;
  }
}
