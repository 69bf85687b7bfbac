import { at, mapping, wordsOf } from '../pipeline/data';
import { Reading } from '../pipeline/Reading';
import { inEachScenario } from '../pipeline/scenarios';
import type { RunSource } from '../RunSource';
import { Contexts } from './Contexts';
import { eventsOf, Trigger } from './trigger';
import { callsOut, jobsThatMatter, Workflow } from './Workflow';

/** Gitea and Forgejo run workflows of the same form. */
const workflowFolders = ['.github/workflows', '.gitea/workflows', '.forgejo/workflows'];

export const githubActions: RunSource = {
  name: 'GitHub Actions',
  kind: 'pipeline',
  read(files) {
    const reading = new Reading(files, {
      refuses: { repeatedKeys: true, brokenExpressions: true },
    });
    const paths = workflowFolders
      .flatMap(folder => files.repository.filesIn(folder))
      .filter(path => /\.ya?ml$/.test(path));
    const matters = (text: string) => callsOut.test(text) || reading.mentions.mayRunTerraform(text);
    return reading.eachFile(paths, matters, file => {
      const [root] = file.documents;
      if (eventsOf(root).length === 0) return;
      for (const [id, job] of jobsThatMatter(file, reading)) {
        const read = () =>
          inEachScenario(scenario => {
            const trigger = new Trigger(file, scenario);
            const contexts = new Contexts(trigger, { inputs: trigger.inputs, env: mapping() });
            return new Workflow(reading, file, contexts).job(id).runs;
          });
        const about = () => [job, at(root, 'env'), at(root, 'defaults')].map(wordsOf).join('\n');
        reading.attempt(job.place!, () => read().forEach(runs => reading.add(runs, runs)), about);
      }
    });
  },
};
