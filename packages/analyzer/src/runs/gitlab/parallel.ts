import type { Data } from '../pipeline/data';
import {
  asText,
  at,
  constant,
  entriesOf,
  mapping,
  scalar,
  stringOf,
  unknown,
} from '../pipeline/data';
import { combinationsOf, refuseLargeMatrix } from '../pipeline/matrix';
import { joined } from '../pipeline/texts';
import { flatItemsOf } from './merge';
import { slugOf } from './rules';

/** One of the jobs that GitLab makes of a definition. */
export interface JobInstance {
  /** The variables that say which one it is. */
  readonly identity: Data;
  readonly matrix: Data;
}

/** A child pipeline's jobs have their own. */
export const identityVariable = /^CI_(JOB_NAME(_SLUG)?|NODE_(INDEX|TOTAL))$/;

function identityOf(name: Data, index?: Data, total = constant('1')): Data {
  const text = stringOf(name);
  return mapping([
    ['CI_JOB_NAME', name],
    [
      'CI_JOB_NAME_SLUG',
      text === undefined ? unknown('$CI_JOB_NAME_SLUG') : constant(slugOf(text)),
    ],
    ['CI_NODE_TOTAL', total],
    ...(index ? [['CI_NODE_INDEX', index] as const] : []),
  ]);
}

function matrixOf(written: Data): Data[] {
  const all: Data[] = [];
  for (const entry of flatItemsOf(written)) {
    const axes = entriesOf(entry).map(([name, values]) => [name, flatItemsOf(values)] as const);
    all.push(...combinationsOf(axes, written.place!).map(entries => mapping(entries)));
    refuseLargeMatrix(all.length, written.place!);
  }
  return all;
}

/** GitLab calls them `deploy: [eu, prod]` and `deploy 1/3`. */
export function instancesOf(name: string, job: Data): JobInstance[] {
  const parallel = at(job, 'parallel');
  if (!parallel) return [{ identity: identityOf(constant(name)), matrix: mapping() }];
  const written = at(parallel, 'matrix');
  const count = Number(stringOf(parallel));
  if (!written && !(count >= 1)) {
    const [own, index, total] = ['JOB_NAME', 'NODE_INDEX', 'NODE_TOTAL'].map(each =>
      unknown(`$CI_${each}`),
    );
    return [{ identity: identityOf(own, index, total), matrix: mapping() }];
  }
  if (!written) refuseLargeMatrix(count, parallel.place!);
  const all = written ? matrixOf(written) : Array.from({ length: count }, () => mapping());
  return all.map((matrix, index) => {
    const values = entriesOf(matrix)
      .flatMap(([, value]) => [', ', asText(value)])
      .slice(1);
    const suffix = written ? [': [', ...values, ']'] : [` ${index + 1}/${count}`];
    const own = scalar(joined([name, ...suffix]));
    return {
      identity: identityOf(own, constant(`${index + 1}`), constant(`${all.length}`)),
      matrix,
    };
  });
}
