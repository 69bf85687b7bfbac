import type { Attribute, Expression } from '../hcl/ast';
import { isReferenceStart, looksLikeSecret } from '../redaction/secrets';
import type { Step } from './provenance';
import { referencesInAttribute } from './references';

const mostNames = 3;

function namesUsedBy(attribute: Attribute): string {
  const all = referencesInAttribute(attribute)
    .filter(({ names }) => isReferenceStart(names[0]))
    .map(({ names }) => names.join('.'))
    .filter(name => !looksLikeSecret(name));
  const quoted = [...new Set(all)].map(name => `\`${name}\``);
  const more = quoted.length - mostNames;
  return quoted.slice(0, mostNames).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** What an expression is, by its form and the names in it. It quotes no constant. */
function phraseOf(expression: Expression, names: string): string {
  const from = names && `, from ${names}`;
  switch (expression.kind) {
    case 'literal':
      if (expression.value === null) return 'null';
      return expression.value === '' ? 'an empty string' : 'a constant';
    case 'template':
      return expression.parts.length === 1
        ? phraseOf(expression.parts[0], names)
        : `a string${from}`;
    case 'traversal':
      if (expression.base.kind !== 'name') return `a part of ${phraseOf(expression.base, names)}`;
      return /^`[^`]*`$/.test(names) ? names : `an element${from}`;
    case 'call':
      return `the result of \`${expression.name}()\`${from}`;
    case 'conditional':
      return `one of two values${from}`;
    case 'tuple':
      return `a list${from}`;
    case 'object':
      return `an object${from}`;
    case 'for':
      return `the result of a \`for\`${from}`;
    default:
      return `a computed value${from}`;
  }
}

/** The step through a local, an input or an output. Few are ever shown, so the note is worded only then. */
export class NamedValue implements Step {
  constructor(
    readonly address: string,
    readonly name: string | undefined,
    readonly place: Attribute,
    private readonly verb: string,
    readonly sensitive = false,
  ) {}

  get note(): string {
    return `${this.verb} ${phraseOf(this.place.expression, namesUsedBy(this.place))}`;
  }
}
