import { kubeconfigCommands } from '../knowledge/commands';
import { takesNoCommand } from '../knowledge/launchers';
import { Aim, isLiteral } from './Aim';
import { planning, toolOf } from './terraformArguments';

const namesTerraform = /(?<![\w.-])(terraform|tofu|terragrunt)(\.exe)?(?![/\w.-])/;
const writingPrograms = new Set([
  ...'cp mv ln scp rsync install curl wget tee'.split(' '),
  ...kubeconfigCommands.map(({ program }) => program),
]);
const writingArgument = /^["']?(cp|copy|download|-o|--?out(put|-file)?)\b/;

/** Plans and applies. */
export const runningTerraform = new Aim({
  command(program, args) {
    if (toolOf(program)) {
      const action = args.find(({ text }) => !/^-[\w-]+=/.test(text))?.text ?? '';
      return !/^[a-z]+$/.test(action) || planning.test(action) || /^(run|stack)$/.test(action);
    }
    if (program === 'echo' || program === 'printf') return false;
    // Another program may be given Terraform's command line, to run it.
    const mayHideIt = !takesNoCommand.has(program);
    return args.some(arg => namesTerraform.test(arg.text) || (mayHideIt && !isLiteral(arg)));
  },
});

/** Files that are written, kubeconfigs among them. */
export const writingFiles = new Aim({
  command: (program, args) =>
    writingPrograms.has(program) ||
    program.startsWith('python') ||
    args.some(({ text }) => writingArgument.test(text) || namesTerraform.test(text)),
  redirection: ({ operator, target }) =>
    operator.includes('>') && operator !== '>&' && !target?.text.startsWith('/dev/'),
});
