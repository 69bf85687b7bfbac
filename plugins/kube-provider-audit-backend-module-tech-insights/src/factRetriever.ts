import type {
  FactRetriever,
  TechInsightFact,
} from '@backstage-community/plugin-tech-insights-node';
import { parseEntityRef } from '@backstage/catalog-model';
import type { EntityRow } from '@kube-provider-audit/plugin-common';
import { allItems } from '@kube-provider-audit/plugin-node';
import type { KubeProviderAuditService } from '@kube-provider-audit/plugin-node';
import { DateTime } from 'luxon';

interface Fact {
  type: 'boolean' | 'integer';
  description: string;
  of(row: EntityRow): boolean | number;
}

const facts: Record<string, Fact> = {
  kubeProviderAuditComplete: {
    type: 'boolean',
    description:
      'The last scan succeeded, read all of the code and verified every provider. Without this, a count of 0 proves nothing.',
    of: row =>
      row.status === 'scanned' &&
      !row.stale &&
      row.diagnostics === 0 &&
      row.verdicts.unverified === 0,
  },
  kubeProviderErrors: {
    type: 'integer',
    description: 'Open findings that are errors.',
    of: row => row.findings.error,
  },
  kubeProviderWarnings: {
    type: 'integer',
    description: 'Open findings that are warnings.',
    of: row => row.findings.warning,
  },
  kubeProviderWrongClusterRisks: {
    type: 'integer',
    description: 'Open findings by which requests can reach a cluster other than the intended one.',
    of: row => row.wrongCluster,
  },
  // All who read the fact get the same, so it gives no count that the other writer's entity may hide.
  kubeProviderHasContestedObject: {
    type: 'boolean',
    description: 'Another state writes one of its Kubernetes objects too, in any repository.',
    of: row => Boolean(row.contested),
  },
  kubeProviderConfigurations: {
    type: 'integer',
    description: 'Configurations of the kubernetes, helm, kubectl and flux providers.',
    of: row => Object.values(row.verdicts).reduce((sum, count) => sum + count, 0),
  },
  kubeProviderStableConfigurations: {
    type: 'integer',
    description: 'Those of them whose cluster is named and known at plan time.',
    of: row => row.verdicts.stable,
  },
};

function mapFacts<Value>(map: (fact: Fact) => Value): Record<string, Value> {
  return Object.fromEntries(Object.entries(facts).map(([name, fact]) => [name, map(fact)]));
}

export function createFactRetriever(audit: KubeProviderAuditService): FactRetriever {
  return {
    id: 'kubeProviderAuditFactRetriever',
    // Tech Insights stores the schema under this version: raise it whenever the facts change.
    version: '1.1.0',
    title: 'Terraform Kubernetes providers',
    description: "What kube-provider-audit found in each entity's Terraform.",
    schema: mapFacts(({ type, description }) => ({ type, description })),
    async handler({ auth }) {
      const api = audit.as(await auth.getOwnServiceCredentials());
      // SQLite's default timestamp is not ISO 8601, so a time to live would delete new facts at once.
      const timestamp = DateTime.now();
      const results: TechInsightFact[] = [];
      for await (const row of allItems(page => api.listEntities({ ...page, sort: 'entity' }))) {
        results.push({
          entity: parseEntityRef(row.entityRef),
          facts: mapFacts(fact => fact.of(row)),
          timestamp,
        });
      }
      return results;
    },
  };
}
