import { oncePer } from '../../oncePer';
import { folderOf, resolve } from '../../paths';
import type { Package } from '../../workspace/Package';
import type { Data } from '../pipeline/data';
import {
  at,
  constant,
  entriesOf,
  isUnknown,
  itemsOf,
  mapping,
  mappingOf,
  nothing,
  scalar,
  stringOf,
  wordsOf,
} from '../pipeline/data';
import type { PipelineFile, Reading } from '../pipeline/Reading';
import type { Scenario } from '../pipeline/scenarios';
import { Expander, trueOrFalse } from './Expander';
import type { Frame } from './Frame';
import type { Variables } from './Variables';
import { variablesIn } from './Variables';

interface Parameter {
  readonly name: string;
  readonly type?: string;
  readonly byDefault?: Data;
  /** What a person who starts the pipeline may pick. */
  readonly options: readonly Data[];
}

/** By their names in lower case, from a list or from the older mapping of defaults. */
const parametersIn = oncePer((documents: readonly Data[]): ReadonlyMap<string, Parameter> => {
  const declared = at(documents[0], 'parameters');
  const all: Parameter[] =
    declared?.kind === 'map'
      ? entriesOf(declared).map(([name, byDefault]) => ({ name, byDefault, options: [] }))
      : itemsOf(declared).map(parameterOf);
  return new Map(all.map(each => [each.name.toLowerCase(), each]));
});

function parameterOf(item: Data): Parameter {
  const type = stringOf(at(item, 'type'));
  const options = type === 'boolean' ? trueOrFalse : itemsOf(at(item, 'values'));
  return { name: stringOf(at(item, 'name')) ?? '', type, byDefault: at(item, 'default'), options };
}

function asDeclared(value: Data, { type }: Parameter): Data {
  const text = stringOf(value);
  if (value.kind !== 'scalar' || text === undefined) return value;
  if (type === 'boolean' && /^(true|false)$/i.test(text))
    return constant(text.toLowerCase() === 'true');
  return type === 'string' ? scalar(value.text) : value;
}

/** Puts a pipeline together from its templates, in one scenario. */
export class Templates {
  readonly expander: Expander;
  private readonly found = new Map<Data, Package | undefined>();
  private repositories: readonly Data[] = [];

  constructor(
    private readonly reading: Reading,
    private readonly scenario: Scenario,
  ) {
    this.expander = new Expander(scenario, (call, frame) => this.template(call, frame));
  }

  /** The pipeline of a file, or of the part of it that `root` holds. */
  expandPipeline(file: PipelineFile, root: Data, predefined: Variables): Data {
    const parameters = mapping([], name => {
      const parameter = parametersIn(file.documents).get(name.toLowerCase());
      if (!parameter) return nothing;
      const picked = this.scenario.pick(`parameters.${name.toLowerCase()}`, parameter.options);
      return asDeclared((isUnknown(picked) && parameter.byDefault) || picked, parameter);
    });
    const start = this.expander.frameAtTop(file, parameters, predefined);
    this.repositories = itemsOf(
      this.expander.expand(at(root, 'resources', 'repositories') ?? nothing, start),
    );
    const own = this.expander.expand(root, start);
    const call = at(own, 'extends');
    const base =
      call &&
      this.template(call, start.withVariables(predefined.withThoseOf(at(own, 'variables'))));
    if (!base) return own;
    const variables = [own, base].flatMap(each => variablesIn(at(each, 'variables')));
    return mapping([
      ...entriesOf(own),
      ...entriesOf(base),
      ['variables', mapping(variables.map(([name, text]) => [name, scalar(text)]))],
    ]);
  }

  /** Undefined where it is out of reach. */
  private template(call: Data, frame: Frame): Data | undefined {
    const { reading } = this;
    const reference = at(call, 'template') ?? call;
    const place = reference.place ?? call.place!;
    const [name, alias] = wordsOf(reference).trim().split('@');
    const within = alias === undefined ? frame.file.package : this.repositoryOf(alias);
    if (!within || isUnknown(reference)) {
      reading.lacks(name, wordsOf(at(call, 'parameters')), place);
      if (!within) reading.mayBeOwn(name, place);
      return undefined;
    }
    const from = (folder: string) => resolve(folder, `./${name.replaceAll('\\', '/')}`) ?? name;
    const beside = from(folderOf(place.source.path));
    let path = alias === undefined && !name.startsWith('/') ? beside : from('.');
    // A template that names its own repository writes its path from its own folder.
    if (!within.has(path) && within === frame.file.package && within.has(beside)) path = beside;
    const file = reading.open(within, path, [place, ...frame.file.callers], true);
    const outer = frame.inside(file);
    const inner = outer.withName('parameters', this.argumentsOf(at(call, 'parameters'), outer));
    const content = this.expander.expand(file.documents[0] ?? mapping(), inner);
    const base = at(content, 'extends');
    return base ? this.template(base, inner) : content;
  }

  /** What a call gives, and the defaults of the template's other parameters. */
  private argumentsOf(given: Data | undefined, frame: Frame): Data {
    const declared = parametersIn(frame.file.documents);
    const values = new Map<string, Data>();
    const entries = new Map<string, Data>();
    if (given?.kind === 'map')
      given.entries.forEach((value, name) => {
        const key = name.toLowerCase();
        (declared.has(key) ? values : entries).set(key, value);
      });
    declared.forEach((parameter, key) => {
      const value = values.get(key) ?? this.expander.expand(parameter.byDefault ?? nothing, frame);
      entries.set(parameter.name, asDeclared(value, parameter));
    });
    return mappingOf(entries);
  }

  declarationOf(alias: string): Data | undefined {
    return this.repositories.find(each => stringOf(at(each, 'repository')) === alias);
  }

  /** The repository that `resources` gives an alias. */
  repositoryOf(alias: string): Package | undefined {
    if (alias === 'self') return this.reading.repository;
    const declared = this.declarationOf(alias);
    if (declared && !this.found.has(declared)) this.found.set(declared, this.find(declared));
    return declared && this.found.get(declared);
  }

  private find(declared: Data): Package | undefined {
    const [type = 'git', name, ref] = ['type', 'name', 'ref'].map(key =>
      stringOf(at(declared, key)),
    );
    if (!name || isUnknown(at(declared, 'ref')) || ref?.includes('$')) return undefined;
    if (/^github$/i.test(type)) return this.reading.other(`github.com/${name}.git`, ref, false);
    if (/^bitbucket$/i.test(type))
      return this.reading.other(`bitbucket.org/${name}.git`, ref, false);
    const [repository, project = '-'] = name.split('/').reverse();
    return type === 'git'
      ? this.reading.other(`dev.azure.com/-/${project}/_git/${repository}`, ref)
      : undefined;
  }
}
