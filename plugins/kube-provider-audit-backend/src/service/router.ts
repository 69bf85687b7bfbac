import { pipeline } from 'node:stream/promises';
import type { AuditorService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type { Request, Router } from 'express';
import type { Knex } from 'knex';
import {
  auditReadPermission,
  pullRequestPermission,
  scanPermission,
} from '@kube-provider-audit/plugin-common';
import type { Paging, ReportFilter } from '@kube-provider-audit/plugin-common';
import { readLog, symptomKinds } from '@kube-provider-audit/report';
import type { Symptom } from '@kube-provider-audit/report';
import type { ClusterMaps } from '../clusters/ClusterMaps';
import { ClusterReport } from '../clusters/ClusterReport';
import { contestedOn } from '../clusters/contests';
import { normalRef } from '../entityRefs';
import type { PullRequests } from '../pullRequests/createPullRequests';
import { explainInEntity, explainInScope } from '../reports/explainSymptoms';
import { exportFindings } from '../reports/exportFindings';
import { exportProviders } from '../reports/exportProviders';
import { HiddenCode } from '../reports/HiddenCode';
import { listEntities } from '../reports/listEntities';
import { listFindings, listGroups } from '../reports/listFindings';
import { listProviders } from '../reports/listProviders';
import { Scope } from '../reports/Scope';
import { summarise } from '../reports/summarise';
import { scopeFor } from '../reports/withheld';
import type { Access } from './Access';
import type { EntityService } from './EntityService';
import { validatedRouter } from './validatedRouter';

interface Dependencies {
  db: Knex;
  access: Access;
  entities: EntityService;
  maps: ClusterMaps;
  pullRequests: PullRequests;
  auditor: AuditorService;
}

/** Each handler authorizes, and calls one method. */
export function createRouter(deps: Dependencies): Router {
  const { db, access, entities, maps, pullRequests, auditor } = deps;
  const scopeOf = async (request: Request, filter: ReportFilter) =>
    scopeFor(db, await access.report(request), filter);
  const ofReport =
    <Query, Answer>(read: (scope: Scope, query: Query) => Promise<Answer>) =>
    async ({ request, query }: { request: Request; query: Query & ReportFilter }) =>
      read(await scopeOf(request, query), query);
  const contestedFor = async ({ visible }: Scope) => contestedOn(await maps.viewOf(visible));
  const ofMap =
    <Query, Answer>(read: (map: ClusterReport, query: Query, id: string) => Promise<Answer>) =>
    async ({ request, query }: { request: Request; query: Query }) => {
      const scope = new Scope(db, await access.report(request), query ?? {});
      const map = new ClusterReport(await maps.viewOf(scope.visible), scope);
      return read(map, query, request.params.id);
    };

  async function audited<Result>(
    eventId: string,
    request: Request,
    meta: JsonObject,
    action: () => Promise<Result>,
    metaOf?: (result: Result) => JsonObject,
  ): Promise<Result> {
    const event = await auditor.createEvent({ eventId, request, meta, severityLevel: 'medium' });
    const result = await action().catch(async error => {
      await event.fail({ error: toError(error) });
      throw error;
    });
    await event.success({ meta: metaOf?.(result) });
    return result;
  }

  /** A change shows code, so it takes the right to read the audit too. */
  async function toChange(request: Request) {
    await access.entity(request, refOf(request), auditReadPermission);
    const entity = await access.entity(request, refOf(request), pullRequestPermission);
    return { entity, hidden: new HiddenCode(db, (await access.viewer(request)).visible) };
  }

  return validatedRouter({
    async getAudit({ request }) {
      const entity = await access.entity(request, refOf(request), auditReadPermission);
      return entities.audit(entity, await access.viewer(request));
    },

    async getSource({ request, query }) {
      const entity = await access.entity(request, refOf(request), auditReadPermission);
      return entities.source(entity, query.file, await access.viewer(request));
    },

    requestScan({ request }) {
      const entityRef = refOf(request);
      return audited('scan-request', request, { entityRef }, async () => {
        await entities.requestScan(await access.entity(request, entityRef, scanPermission));
        return {};
      });
    },

    uploadPlan({ request, body }) {
      const entityRef = refOf(request);
      const { root, environment, commit } = body;
      return audited('plan-upload', request, { entityRef, root, environment, commit }, async () =>
        entities.uploadPlan(await access.uploadTarget(request, entityRef), body),
      );
    },

    previewChange({ request, body: { change } }) {
      const meta = { entityRef: refOf(request), kind: change.kind };
      return audited('change-preview', request, meta, async () => {
        const { preview } = await pullRequests.drafts.draft(await toChange(request), change);
        return preview;
      });
    },

    openPullRequest({ request, body }) {
      const meta = { entityRef: refOf(request), kind: body.change.kind };
      const open = async () => pullRequests.opener.open(await toChange(request), body);
      return audited('pull-request-open', request, meta, open, ({ url, isNew }) => ({
        url,
        isNew,
      }));
    },

    async listPullRequests({ request }) {
      await access.entity(request, refOf(request), auditReadPermission);
      return pullRequests.lists.ofEntity(refOf(request));
    },

    getRollout: ofReport((scope, page: Paging) => pullRequests.lists.rollout(scope, page)),

    listEntities: ofReport(async (scope, page) =>
      listEntities(scope, page, await contestedFor(scope)),
    ),
    listFindings: ofReport(listFindings),
    listGroups: ofReport(listGroups),
    listProviders: ofReport(listProviders),
    getSummary: ofReport(async scope => summarise(scope, await contestedFor(scope))),

    listClusters: ofMap((map, query) => map.clusters(query)),
    getCluster: ofMap((map, _, id) => map.cluster(id)),
    listClusterUsers: ofMap((map, query, id) => map.users(id, query)),
    listContested: ofMap((map, query, id) => map.contested(id, query)),
    listMoves: ofMap((map, query, id) => map.moves(id, query)),
    getImpact: ofMap((map, query, id) => map.impact(id, query)),
    listUnpinned: ofMap((map, query) => map.unpinned(query)),
    listUnplaced: ofMap((map, query) => map.unplaced(query)),

    exportFindings({ request, response, query: { format = 'json', ...filter } }) {
      return audited('export', request, { format }, async () => {
        const { type, content } = exportFindings(await scopeOf(request, filter), format);
        await pipeline(content, response.attachment(`kube-provider-audit.${format}`).type(type));
      });
    },

    exportProviders({ request, response, query: { format = 'json', ...filter } }) {
      return audited('export', request, { format, list: 'providers' }, async () => {
        const { type, content } = exportProviders(await scopeOf(request, filter), format);
        const name = `kube-provider-audit-inventory.${format}`;
        await pipeline(content, response.attachment(name).type(type));
      });
    },

    async explain({ request, body: { log = '', filter = {}, symptoms: given } }) {
      const symptoms = given?.filter(isKnown) ?? readLog(log);
      const entityRef = filter.entity?.length === 1 && normalRef(filter.entity[0], 'component');
      if (!entityRef) return explainInScope(await scopeOf(request, filter), symptoms);
      await access.entity(request, entityRef, auditReadPermission);
      const hidden = new HiddenCode(db, (await access.viewer(request)).visible);
      return explainInEntity(db, entityRef, symptoms, hidden);
    },
  });
}

/** A newer client may know more kinds. */
function isKnown(symptom: { kind: string }): symptom is Symptom {
  return symptomKinds.some(kind => kind === symptom.kind);
}

function refOf({ params: { kind, namespace, name } }: Request): string {
  return `${kind}:${namespace}/${name}`.toLowerCase();
}
