import type { Summary } from '@kube-provider-audit/plugin-common';
import { providerTypes, ruleIds } from '@kube-provider-audit/report';
import { useChoices } from '../audit/useChoices';
import { useT } from '../translation';
import { Action } from '../ui/controls';
import { CheckField, Fields, SearchField, SelectField, type Choice } from '../ui/fields';
import { Row, Stack } from '../ui/layout';
import { useQuery } from '../ui/useQuery';
import { shortRef } from './componentParts';
import { Export } from './Export';
import { ages, authMethods, filterOf, scopeOf, states } from './filter';
import { RemoveFilter } from './RemoveFilter';

const asChoice = (value: string): Choice => ({ value, label: value });
const refChoice = (value: string): Choice => ({ value, label: shortRef(value) });

/** A view that lists no findings gets just the filters that choose components. */
export function Filters({ facets, view }: { facets?: Summary['facets']; view?: string }) {
  const scopeOnly = view === 'explain' || view === 'clusters' || view === 'pull-requests';
  const searches = view !== 'explain' && view !== 'pull-requests';
  const t = useT();
  const common = useChoices();
  const { query, change } = useQuery();
  const filter = scopeOnly ? scopeOf(filterOf(query)) : filterOf(query);
  const text = (searches && query.get('text')) || '';
  const age = String(filter.newWithinDays ?? '');
  const mine = query.get('mine') === 'true';
  const keysInUse = [...Object.keys(filter), ...(mine ? ['mine'] : []), ...(text ? ['text'] : [])];

  const select = (
    key: 'owner' | 'system' | 'rule' | 'severity' | 'verdict' | 'provider' | 'version' | 'auth',
    offered: Choice[],
  ) => {
    // A link can hold several values, or one that is not on offer. That is then a choice too.
    const values: string[] = key === 'owner' && mine ? [t('filter.mine')] : (filter[key] ?? []);
    const value = values.join(' ');
    const labels = values.map(
      each => offered.find(choice => choice.value === each)?.label ?? shortRef(each),
    );
    const choices = [common.all, ...offered];
    if (!choices.some(choice => choice.value === value))
      choices.push({ value, label: labels.join(', ') });
    return (
      <SelectField
        label={t(`filter.${key}`)}
        value={value}
        choices={choices}
        onChange={chosen =>
          change({
            [key]: chosen.split(' '),
            ...(key === 'owner' && { mine: undefined }),
            ...(key === 'auth' && { command: undefined }),
          })
        }
      />
    );
  };
  const removable = (key: string, name: string | undefined) =>
    name && <RemoveFilter name={name} onRemove={() => change({ [key]: undefined })} />;

  return (
    <section aria-label={t('filter.title')}>
      <Stack gap={8}>
        <Fields minWidth={150}>
          {searches && (
            <SearchField
              label={t('filter.text')}
              value={text}
              onChange={typed => change({ text: typed })}
            />
          )}
          {select('owner', (facets?.owners ?? []).map(refChoice))}
          {select('system', (facets?.systems ?? []).map(refChoice))}
          {!scopeOnly && (
            <>
              {select('severity', common.severity)}
              {select('rule', [...ruleIds].sort().map(asChoice))}
              {select('verdict', common.verdict)}
              {select('provider', providerTypes.map(asChoice))}
              {select('version', (facets?.versions ?? []).map(asChoice))}
              {select(
                'auth',
                authMethods.map(value => ({ value, label: t(`inventory.auth.${value}`) })),
              )}
              <SelectField
                label={t('finding.firstSeen')}
                value={age}
                choices={[
                  { value: '', label: t('filter.anyTime') },
                  ...[...new Set([...ages, age].filter(Boolean))].map(value => ({
                    value,
                    label: t('filter.within', { count: Number(value) }),
                  })),
                ]}
                onChange={newWithinDays => change({ newWithinDays })}
              />
              <SelectField
                label={t('filter.state')}
                value={filter.state ?? 'open'}
                choices={states.map(value => ({ value, label: t(`filter.states.${value}`) }))}
                onChange={state => change({ state: state === 'open' ? undefined : state })}
              />
            </>
          )}
        </Fields>
        <Row spread>
          <Row gap={16}>
            <CheckField
              label={t('filter.mine')}
              checked={mine}
              onChange={on => change({ mine: on ? 'true' : undefined, owner: undefined })}
            />
            {!scopeOnly && (
              <CheckField
                label={t('filter.wrongCluster')}
                checked={filter.wrongCluster ?? false}
                onChange={on => change({ wrongCluster: on ? 'true' : undefined })}
              />
            )}
            {view !== 'clusters' && view !== 'pull-requests' && (
              <CheckField
                label={t('filter.examples')}
                checked={filter.examples ?? false}
                onChange={on => change({ examples: on ? 'true' : undefined })}
              />
            )}
            {removable('group', filter.group && t('filter.group'))}
            {removable(
              'command',
              filter.command && t('filter.command', { value: filter.command.join(', ') }),
            )}
            {removable('entity', filter.entity?.map(shortRef).join(', '))}
            {keysInUse.length > 0 && (
              <Action
                variant="text"
                color="primary"
                onClick={() => change(Object.fromEntries(keysInUse.map(key => [key, undefined])))}
              >
                {t('filter.clear')}
              </Action>
            )}
          </Row>
          {!scopeOnly && <Export list={view === 'inventory' ? 'providers' : 'findings'} />}
        </Row>
      </Stack>
    </section>
  );
}
