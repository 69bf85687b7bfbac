import { isIdle } from '../connections/connection';
import type { Exec } from '../connections/exec';
import { flagOf } from '../connections/exec';
import { shellSyntaxIn } from '../connections/execSyntax';
import { appendElements } from '../edits/layout';
import { stringOf } from '../expressions/inspect';
import { textWithGaps } from '../expressions/show';
import type { NotAPlugin } from '../knowledge/credentials';
import { notPlugins } from '../knowledge/credentials';
import type { Rule } from './rule';
import { atProvider, eachConnection } from './rule';
import { allOf, providerPatch, rewriteConstant } from './shared/patches';

function notAPlugin(exec: Exec): NotAPlugin | undefined {
  // A pipe shows that its author meant to reshape the output, and has a finding of its own.
  if (shellSyntaxIn(exec)) return undefined;
  const line = [...exec.args.map(textWithGaps), ...(exec.open ? ['${more}'] : [])].join(' ');
  return notPlugins.find(
    ({ program, args }) => program.test(exec.program ?? '') && args.test(line),
  );
}

const patch = providerPatch(({ model, connection, argument }) => {
  const [exec, ...others] = connection.execs;
  const { mend } = notAPlugin(exec) ?? {};
  const args = argument('exec', 'args')?.value;
  // Flags about the file have no place in the other command.
  const isAboutFile = flagOf(exec, '--kubeconfig', '--alias', '--user-alias', '--context');
  if (!mend || !args || others.length > 0 || isAboutFile) return [];
  const replaced = exec.args
    .filter(arg => Object.hasOwn(mend.replace, stringOf(arg) ?? ''))
    .map(arg => rewriteConstant(arg, mend.replace[stringOf(arg)!], model));
  const added = mend.add && !flagOf(exec, mend.add[0]) ? [mend.add] : [];
  return [
    allOf(
      ...replaced,
      ...added.map(([flag, value]) => appendElements(args, [`"${flag}", "${value}"`])),
    ),
  ];
});

export const execNoCredential: Rule = {
  id: 'exec-no-credential',
  severity: 'error',
  when: 'always',
  patch,
  check: eachConnection(connection => {
    for (const exec of connection.execs) {
      const command = notAPlugin(exec);
      if (!command) continue;
      return {
        ...atProvider(connection, 'exec.args'),
        ...(isIdle(connection) ? { severity: 'warning' } : {}),
        message: `The \`exec\` of \`${connection.configuration.address}\` runs \`${exec.program}\` in a way that ${command.does}. It prints no ExecCredential, so every request fails.`,
        advice: `Run ${command.instead}.`,
      };
    }
    return undefined;
  }),
};
