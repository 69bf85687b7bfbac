import { identityApiRef, useApi } from '@backstage/core-plugin-api';
import type { KubeProviderAuditApi, ReportFilter } from '@kube-provider-audit/plugin-common';
import { severities, verdicts, type AuthMethod, providerTypes } from '@kube-provider-audit/report';
import { createContext, useContext, useMemo } from 'react';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import { kubeProviderAuditApiRef } from '../api';
import { useT } from '../translation';
import type { Request } from '../ui/Loaded';
import { useLive } from '../ui/useLive';
import { among, useQuery } from '../ui/useQuery';

const refreshMs = 60_000;

export const authMethods: readonly AuthMethod[] = [
  'exec',
  'token',
  'client-certificate',
  'password',
  'kubeconfig',
  'runner',
  'none',
];
/** In days. */
export const ages = ['1', '7', '30'] as const;
export const states = ['open', 'waived', 'resolved', 'all'] as const;

/** The filter that the URL holds. Its keys are those of the API, and `mine`. */
export function filterOf(query: URLSearchParams): ReportFilter {
  const all = (key: string) => query.getAll(key).filter(Boolean);
  const days = Number(query.get('newWithinDays'));
  const filter: ReportFilter = {
    entity: all('entity'),
    owner: all('owner'),
    system: all('system'),
    rule: all('rule'),
    severity: among(query, 'severity', severities),
    verdict: among(query, 'verdict', verdicts),
    provider: among(query, 'provider', providerTypes),
    version: all('version'),
    auth: among(query, 'auth', authMethods),
    command: all('command'),
    wrongCluster: query.get('wrongCluster') === 'true',
    newWithinDays: Number.isInteger(days) && days >= 1 && days <= 365 ? days : undefined,
    group: all('group')[0],
    text: query.get('text')?.trim(),
    state: among(query, 'state', states)[0],
    examples: query.get('examples') === 'true',
  };
  return Object.fromEntries(
    Object.entries(filter).filter(([, value]) => (Array.isArray(value) ? value.length : value)),
  );
}

/** The part of a filter that chooses components, and leaves none of their open findings out. */
export function scopeOf(filter: ReportFilter): ReportFilter {
  const keys = ['entity', 'owner', 'system', 'examples'];
  return Object.fromEntries(Object.entries(filter).filter(([key]) => keys.includes(key)));
}

/** Whether a filter can leave out open findings of the components that it selects. */
export function hidesFindings(filter: ReportFilter): boolean {
  return Object.keys(scopeOf(filter)).length < Object.keys(filter).length;
}

/** The filter of the URL. "My teams" stays a word there, so a shared link shows each reader their own. */
export function useUrlFilter(): Request<ReportFilter> {
  const identityApi = useApi(identityApiRef);
  const { query } = useQuery();
  const identity = useAsyncRetry(() => identityApi.getBackstageIdentity(), [identityApi]);
  const mine = query.get('mine') === 'true';
  const user = mine ? identity.value : undefined;
  // As text, so that turning a page leaves the filter the same object.
  const written = JSON.stringify(filterOf(query));
  const value = useMemo((): ReportFilter | undefined => {
    if (!mine) return JSON.parse(written);
    if (!user) return undefined;
    const owner = [...new Set([user.userEntityRef, ...user.ownershipEntityRefs])];
    return { ...JSON.parse(written), owner };
  }, [written, mine, user]);
  return {
    loading: !value && identity.loading,
    value,
    error: mine ? identity.error : undefined,
    retry: identity.retry,
  };
}

export const FilterContext = createContext<ReportFilter>({});

/** What an empty list says. It blames the filters only if some are set. */
export function useEmptyWords(): string {
  const t = useT();
  const filter = useContext(FilterContext);
  const narrowed = useQuery().query.has('status') || Object.keys(filter).length > 0;
  return t(narrowed ? 'report.empty' : 'report.nothing');
}

/** Asks the backend under the report's filter, and again when it or `variant` changes, or time passes. */
export function useFiltered<Value>(
  ask: (api: KubeProviderAuditApi, filter: ReportFilter) => Promise<Value>,
  variant?: unknown,
  isChanging?: (value: Value) => boolean,
): Request<Value> {
  const api = useApi(kubeProviderAuditApiRef);
  const filter = useContext(FilterContext);
  return useLive(() => ask(api, filter), [api, filter, JSON.stringify(variant)], {
    everyMs: refreshMs,
    isChanging,
  });
}
