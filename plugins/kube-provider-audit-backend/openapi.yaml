# Written by `yarn openapi` from the type Routes of the common package.
openapi: 3.0.3
info:
  title: kube-provider-audit
  version: "1"
  description: Which cluster each Terraform Kubernetes provider talks to. Every route takes a user's or a service's token, and answers only for the entities that the catalog shows that caller. Fields may be added to any response.
  license:
    name: Apache-2.0
servers:
  - url: /
security:
  - backstage: []
paths:
  /entities/{kind}/{namespace}/{name}:
    get:
      operationId: getAudit
      summary: One entity's status, and its part of its repository's last good report.
      parameters:
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EntityAudit"
        default:
          $ref: "#/components/responses/Refusal"
  /entities/{kind}/{namespace}/{name}/scan:
    post:
      operationId: requestScan
      summary: Puts the entity's repository at the front of the queue. The audit has `scan` set until the scan ends.
      parameters:
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
      responses:
        "202":
          description: The answer.
          content:
            application/json:
              schema:
                type: object
        default:
          $ref: "#/components/responses/Refusal"
  /entities/{kind}/{namespace}/{name}/source:
    get:
      operationId: getSource
      summary: A file that the report points at, with constants masked, for an entity that is read from disk.
      parameters:
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/file"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SourceView"
        default:
          $ref: "#/components/responses/Refusal"
  /entities/{kind}/{namespace}/{name}/plans:
    post:
      operationId: uploadPlan
      summary: Stores what a pipeline derived from a plan. It takes a service's token only.
      parameters:
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlanUpload"
      responses:
        "201":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportedPlan"
        default:
          $ref: "#/components/responses/Refusal"
  /entities/{kind}/{namespace}/{name}/preview:
    post:
      operationId: previewChange
      summary: Works a change out on the scanned commit, and writes nothing.
      parameters:
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                change:
                  $ref: "#/components/schemas/Change"
              required:
                - change
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangePreview"
        default:
          $ref: "#/components/responses/Refusal"
  /entities/{kind}/{namespace}/{name}/pull-requests:
    post:
      operationId: openPullRequest
      summary: Opens a previewed change's pull request as the token's user, or finds the one that is open.
      parameters:
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PullRequestOrder"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OpenedPullRequest"
        default:
          $ref: "#/components/responses/Refusal"
    get:
      operationId: listPullRequests
      summary: The pull requests for an entity's findings.
      parameters:
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EntityPullRequests"
        default:
          $ref: "#/components/responses/Refusal"
  /pull-requests:
    get:
      operationId: getRollout
      summary: Each entity that has a finding which fits, with its patches and its pull request.
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rollout"
        default:
          $ref: "#/components/responses/Refusal"
  /entities:
    get:
      operationId: listEntities
      summary: Every entity that is not `not-applicable`, worst first.
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/sort"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/verdict"
        - $ref: "#/components/parameters/provider"
        - $ref: "#/components/parameters/version"
        - $ref: "#/components/parameters/auth"
        - $ref: "#/components/parameters/command"
        - $ref: "#/components/parameters/wrongCluster"
        - $ref: "#/components/parameters/newWithinDays"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/text"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/examples"
        - $ref: "#/components/parameters/status"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfEntityRow"
        default:
          $ref: "#/components/responses/Refusal"
  /findings:
    get:
      operationId: listFindings
      summary: The organisation's findings, the worst first.
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
        - name: sort
          in: query
          allowReserved: true
          schema:
            $ref: "#/components/schemas/FindingSort"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/verdict"
        - $ref: "#/components/parameters/provider"
        - $ref: "#/components/parameters/version"
        - $ref: "#/components/parameters/auth"
        - $ref: "#/components/parameters/command"
        - $ref: "#/components/parameters/wrongCluster"
        - $ref: "#/components/parameters/newWithinDays"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/text"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/examples"
        - $ref: "#/components/parameters/restsOn"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfFindingRow"
        default:
          $ref: "#/components/responses/Refusal"
  /groups:
    get:
      operationId: listGroups
      summary: Findings with one cause, in the order in which to fix them.
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/verdict"
        - $ref: "#/components/parameters/provider"
        - $ref: "#/components/parameters/version"
        - $ref: "#/components/parameters/auth"
        - $ref: "#/components/parameters/command"
        - $ref: "#/components/parameters/wrongCluster"
        - $ref: "#/components/parameters/newWithinDays"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/text"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/examples"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfFindingGroup"
        default:
          $ref: "#/components/responses/Refusal"
  /providers:
    get:
      operationId: listProviders
      summary: The inventory of provider configurations.
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
        - name: sort
          in: query
          allowReserved: true
          schema:
            $ref: "#/components/schemas/ProviderSort"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/verdict"
        - $ref: "#/components/parameters/provider"
        - $ref: "#/components/parameters/version"
        - $ref: "#/components/parameters/auth"
        - $ref: "#/components/parameters/command"
        - $ref: "#/components/parameters/wrongCluster"
        - $ref: "#/components/parameters/newWithinDays"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/text"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/examples"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfProviderRow"
        default:
          $ref: "#/components/responses/Refusal"
  /summary:
    get:
      operationId: getSummary
      summary: Coverage, totals, teams, the trend and the inventory.
      parameters:
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/verdict"
        - $ref: "#/components/parameters/provider"
        - $ref: "#/components/parameters/version"
        - $ref: "#/components/parameters/auth"
        - $ref: "#/components/parameters/command"
        - $ref: "#/components/parameters/wrongCluster"
        - $ref: "#/components/parameters/newWithinDays"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/text"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/examples"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Summary"
        default:
          $ref: "#/components/responses/Refusal"
  /export:
    get:
      operationId: exportFindings
      summary: Every finding that fits the filter, as a file. If the export fails part of the way, the connection is cut.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/verdict"
        - $ref: "#/components/parameters/provider"
        - $ref: "#/components/parameters/version"
        - $ref: "#/components/parameters/auth"
        - $ref: "#/components/parameters/command"
        - $ref: "#/components/parameters/wrongCluster"
        - $ref: "#/components/parameters/newWithinDays"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/text"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/examples"
      responses:
        "200":
          description: The answer.
          content:
            text/csv: {}
            application/json: {}
            application/sarif+json: {}
        default:
          $ref: "#/components/responses/Refusal"
  /export/providers:
    get:
      operationId: exportProviders
      summary: Every provider configuration that fits the filter, as a file.
      parameters:
        - name: format
          in: query
          description: "`GET /export?format=`"
          allowReserved: true
          schema:
            type: string
            enum:
              - csv
              - json
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/verdict"
        - $ref: "#/components/parameters/provider"
        - $ref: "#/components/parameters/version"
        - $ref: "#/components/parameters/auth"
        - $ref: "#/components/parameters/command"
        - $ref: "#/components/parameters/wrongCluster"
        - $ref: "#/components/parameters/newWithinDays"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/text"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/examples"
      responses:
        "200":
          description: The answer.
          content:
            text/csv: {}
            application/json: {}
        default:
          $ref: "#/components/responses/Refusal"
  /explain:
    post:
      operationId: explain
      summary: What explains an error, the likeliest first. The body is neither stored nor logged.
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ExplainRequest"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Explanations"
        default:
          $ref: "#/components/responses/Refusal"
  /clusters:
    get:
      operationId: listClusters
      summary: The clusters that the organisation's runs make or call.
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
        - name: sort
          in: query
          allowReserved: true
          schema:
            $ref: "#/components/schemas/ClusterSort"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/text"
        - name: name
          in: query
          description: A cluster's whole name.
          allowReserved: true
          schema:
            maxLength: 1000
            pattern: ^[^\x00]*$
            type: string
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfClusterRow"
        default:
          $ref: "#/components/responses/Refusal"
  /clusters/{id}:
    get:
      operationId: getCluster
      summary: One cluster, by its id or its name. A name that fits several gives 409, and lists them.
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterDetail"
        default:
          $ref: "#/components/responses/Refusal"
  /clusters/{id}/users:
    get:
      operationId: listClusterUsers
      summary: The runs that call a cluster, and as whom.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/text"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfUserRow"
        default:
          $ref: "#/components/responses/Refusal"
  /clusters/{id}/contested:
    get:
      operationId: listContested
      summary: The objects that two states write in a cluster.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfContestedRow"
        default:
          $ref: "#/components/responses/Refusal"
  /clusters/{id}/moves:
    get:
      operationId: listMoves
      summary: The runs that have moved to a cluster or away from it, newest first.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfMoveRow"
        default:
          $ref: "#/components/responses/Refusal"
  /clusters/{id}/impact:
    get:
      operationId: getImpact
      summary: What to apply again if a cluster is replaced, in order.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImpactPage"
        default:
          $ref: "#/components/responses/Refusal"
  /unpinned:
    get:
      operationId: listUnpinned
      summary: The runs that reach whichever cluster is at hand.
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/text"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfUnpinnedRow"
        default:
          $ref: "#/components/responses/Refusal"
  /unplaced:
    get:
      operationId: listUnplaced
      summary: The runs whose cluster the map cannot name, and why.
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/entity"
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/text"
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOfUnplacedRow"
        default:
          $ref: "#/components/responses/Refusal"
components:
  securitySchemes:
    backstage:
      type: http
      scheme: bearer
  responses:
    Refusal:
      description: 400 for a bad request, 401 without a token, 403 without the permission, 404 for what is hidden or missing, 409 for a name that fits several clusters or a change that cannot be made, 429 and 502 for a Git host that is at its rate limit or down.
      content:
        application/json:
          schema:
            type: object
            required:
              - error
            properties:
              error:
                type: object
                properties:
                  name:
                    type: string
                  message:
                    type: string
  parameters:
    kind:
      name: kind
      in: path
      required: true
      schema:
        type: string
        pattern: ^[^\x00/:]+$
    namespace:
      name: namespace
      in: path
      required: true
      schema:
        type: string
        pattern: ^[^\x00/:]+$
    name:
      name: name
      in: path
      required: true
      schema:
        type: string
        pattern: ^[^\x00/:]+$
    file:
      name: file
      in: query
      required: true
      allowReserved: true
      schema:
        maxLength: 1000
        pattern: ^[^\x00]*$
        type: string
    offset:
      name: offset
      in: query
      allowReserved: true
      schema:
        type: integer
        minimum: 0
        maximum: 100000000
    limit:
      name: limit
      in: query
      description: Default 25, at most 200.
      allowReserved: true
      schema:
        type: integer
        minimum: 1
        maximum: 200
    rule:
      name: rule
      in: query
      allowReserved: true
      schema:
        type: array
        items:
          maxLength: 1000
          pattern: ^[^\x00]*$
          type: string
        maxItems: 500
    entity:
      name: entity
      in: query
      allowReserved: true
      schema:
        type: array
        items:
          maxLength: 1000
          pattern: ^[^\x00]*$
          type: string
        maxItems: 500
    owner:
      name: owner
      in: query
      description: Entity references, such as `group:default/payments`.
      allowReserved: true
      schema:
        type: array
        items:
          maxLength: 1000
          pattern: ^[^\x00]*$
          type: string
        maxItems: 500
    system:
      name: system
      in: query
      allowReserved: true
      schema:
        type: array
        items:
          maxLength: 1000
          pattern: ^[^\x00]*$
          type: string
        maxItems: 500
    sort:
      name: sort
      in: query
      allowReserved: true
      schema:
        $ref: "#/components/schemas/EntitySort"
    order:
      name: order
      in: query
      allowReserved: true
      schema:
        type: string
        enum:
          - asc
          - desc
    severity:
      name: severity
      in: query
      allowReserved: true
      schema:
        type: array
        items:
          $ref: "#/components/schemas/Severity"
        maxItems: 500
    verdict:
      name: verdict
      in: query
      allowReserved: true
      schema:
        type: array
        items:
          $ref: "#/components/schemas/Verdict"
        maxItems: 500
    provider:
      name: provider
      in: query
      allowReserved: true
      schema:
        type: array
        items:
          $ref: "#/components/schemas/ProviderType"
        maxItems: 500
    version:
      name: version
      in: query
      description: "A provider version, or its first parts: `2` and `2.31` both match 2.31.0."
      allowReserved: true
      schema:
        type: array
        items:
          maxLength: 1000
          pattern: ^[^\x00]*$
          type: string
        maxItems: 500
    auth:
      name: auth
      in: query
      description: Ways of authenticating.
      allowReserved: true
      schema:
        type: array
        items:
          $ref: "#/components/schemas/AuthMethod"
        maxItems: 500
    command:
      name: command
      in: query
      description: Programs that `exec` runs, such as `aws`.
      allowReserved: true
      schema:
        type: array
        items:
          maxLength: 1000
          pattern: ^[^\x00]*$
          type: string
        maxItems: 500
    wrongCluster:
      name: wrongCluster
      in: query
      description: Only findings by which requests can reach another cluster.
      allowReserved: true
      schema:
        type: boolean
    newWithinDays:
      name: newWithinDays
      in: query
      description: Only findings that were first seen within so many days.
      allowReserved: true
      schema:
        type: integer
        minimum: 1
        maximum: 365
    group:
      name: group
      in: query
      allowReserved: true
      schema:
        maxLength: 1000
        pattern: ^[^\x00]*$
        type: string
    text:
      name: text
      in: query
      allowReserved: true
      allowEmptyValue: true
      schema:
        maxLength: 1000
        pattern: ^[^\x00]*$
        type: string
    state:
      name: state
      in: query
      description: "Default: `open`, which leaves out waived and resolved findings."
      allowReserved: true
      schema:
        type: string
        enum:
          - open
          - waived
          - resolved
          - all
    examples:
      name: examples
      in: query
      description: "Takes in roots in example and test folders. Default: false."
      allowReserved: true
      schema:
        type: boolean
    status:
      name: status
      in: query
      allowReserved: true
      schema:
        type: array
        items:
          type: string
          enum:
            - pending
            - scanned
            - failed
            - unverified
        maxItems: 500
    restsOn:
      name: restsOn
      in: query
      description: Gives each row its `restsOn`.
      allowReserved: true
      schema:
        type: boolean
    format:
      name: format
      in: query
      allowReserved: true
      schema:
        $ref: "#/components/schemas/ExportFormat"
    id:
      name: id
      in: path
      required: true
      schema:
        maxLength: 1000
        pattern: ^[^\x00]*$
        type: string
  schemas:
    EntityAudit:
      description: "`GET /entities/:kind/:namespace/:name`"
      type: object
      properties:
        status:
          $ref: "#/components/schemas/AuditStatus"
        reason:
          description: Why the status is `not-applicable`.
          type: string
          enum:
            - no-terraform
            - no-source
            - opted-out
            - kind-not-scanned
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        scannedAt:
          description: When the report was last known to match the repository.
          type: string
        commit:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        stale:
          description: The last scan failed, and `report` is the last good one.
          type: boolean
        error:
          type: string
        scan:
          description: A scan that is waiting or under way.
          type: string
          enum:
            - queued
            - running
        note:
          description: "In plain words: what a queued scan or a routine check is waiting for, or why there is nothing to scan."
          type: string
        report:
          $ref: "#/components/schemas/Report"
        sourceUrl:
          description: The repository's top folder on the web, at the scanned commit. Absent for a folder on disk.
          type: string
        lineUrl:
          description: A link to a line at the scanned commit, with `{path}` and `{line}` to fill in.
          type: string
        moduleLineUrls:
          description: The same for each remote package of the report, by its id.
          type: object
          additionalProperties:
            type: string
        history:
          description: By fingerprint.
          type: object
          additionalProperties:
            $ref: "#/components/schemas/Sighting"
        plans:
          type: array
          items:
            $ref: "#/components/schemas/ImportedPlan"
        clusters:
          description: Absent for a caller who may not read the organisation's report.
          type: array
          items:
            $ref: "#/components/schemas/EntityCluster"
      required:
        - status
        - stale
    AuditStatus:
      description: "How far an entity's audit has come. `not-applicable`: no Terraform, no source location, or opted out."
      type: string
      enum:
        - pending
        - scanned
        - failed
        - not-applicable
    Report:
      description: What one scan found.
      type: object
      properties:
        schemaVersion:
          type: number
          enum:
            - 1
        roots:
          type: array
          items:
            $ref: "#/components/schemas/RootModule"
        providers:
          type: array
          items:
            $ref: "#/components/schemas/Provider"
        runs:
          description: One for each run, never merged.
          type: array
          items:
            $ref: "#/components/schemas/Run"
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        diagnostics:
          type: array
          items:
            $ref: "#/components/schemas/Diagnostic"
        unread:
          description: What the scan could not read.  {@link  couldHaveSeen  }  tells what that may hide.
          type: array
          items:
            $ref: "#/components/schemas/Unread"
        unreadModules:
          description: What to fetch for a fuller scan, the most needed first.
          type: array
          items:
            $ref: "#/components/schemas/UnreadModule"
        modules:
          type: array
          items:
            $ref: "#/components/schemas/RemotePackage"
        plans:
          type: array
          items:
            $ref: "#/components/schemas/PlanSummary"
      required:
        - schemaVersion
        - roots
        - providers
        - runs
        - findings
        - diagnostics
    RootModule:
      description: A folder that Terraform is run in.
      type: object
      properties:
        path:
          type: string
        environments:
          description: Every environment that was judged; empty where there is one set of variables.
          type: array
          items:
            type: string
        terraform:
          $ref: "#/components/schemas/Version"
        example:
          type: boolean
      required:
        - path
        - environments
    Version:
      description: A version, and how it is known.
      type: object
      properties:
        value:
          type: string
        from:
          type: string
          enum:
            - lock
            - constraint
            - declared
            - assumed
        newestKnown:
          description: "Set where `value` is newer than any release that the analyzer knows: the one that it was judged as."
          type: string
        location:
          $ref: "#/components/schemas/Location"
      required:
        - value
        - from
    Location:
      description: A span of a file. Lines and columns count from 1; the end column is one past the last character.
      type: object
      properties:
        file:
          description: From the scanned root, with `/`; or, with `module`, from the top of that module's package.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        line:
          type: number
        column:
          type: number
        endLine:
          type: number
        endColumn:
          type: number
        module:
          description: The `id` of an entry in the report's `modules`. Only trace steps lie in remote modules.
          type: string
      required:
        - file
        - line
        - column
        - endLine
        - endColumn
    Provider:
      description: One provider configuration of a root module.
      type: object
      properties:
        root:
          description: The root module's folder, `.` at the top.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          description: Set where the root's environments differ.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environments:
          description: The names of all the runs that it stands for, as in the report's `runs`. Absent where they have none.
          type: array
          items:
            type: string
        address:
          description: Such as `provider.kubernetes` or `module.apps.provider.helm.east`.
          type: string
        type:
          $ref: "#/components/schemas/ProviderType"
        alias:
          type: string
        location:
          $ref: "#/components/schemas/Location"
        verdict:
          $ref: "#/components/schemas/Verdict"
        reason:
          type: string
        users:
          description: How many resources and data sources use it; 0 shows as unused.
          type: number
        usedBy:
          description: The addresses of those users, without instance keys; at most 200.
          type: array
          items:
            type: string
        mayBeUsedBy:
          description: Calls of modules out of reach that are handed it. With any, 0 `users` does not mean unused.
          type: array
          items:
            type: string
        version:
          $ref: "#/components/schemas/Version"
        connection:
          $ref: "#/components/schemas/Connection"
        outlook:
          description: "Where its requests go: the worst case among its users, on the declared runner."
          type: object
          properties:
            first-plan:
              $ref: "#/components/schemas/Destination"
            no-change:
              $ref: "#/components/schemas/Destination"
            cluster-updated:
              $ref: "#/components/schemas/Destination"
            cluster-replaced:
              $ref: "#/components/schemas/Destination"
            destroy:
              $ref: "#/components/schemas/Destination"
          required:
            - first-plan
            - no-change
            - cluster-updated
            - cluster-replaced
            - destroy
        quotes:
          type: array
          items:
            $ref: "#/components/schemas/Quote"
        example:
          description: Its root lies in an example or test folder.
          type: boolean
      required:
        - root
        - address
        - type
        - location
        - verdict
        - reason
        - users
        - usedBy
        - version
        - connection
        - outlook
    ProviderType:
      description: The providers that are audited.
      type: string
      enum:
        - kubernetes
        - helm
        - kubectl
        - flux
        - kustomization
        - argocd
    Verdict:
      description: Which cluster a provider configuration reaches.
      type: string
      enum:
        - deferred
        - default-kubeconfig
        - ambient
        - unverified
        - stable
    Connection:
      description: Which cluster a provider talks to, and as whom.
      type: object
      properties:
        cluster:
          description: In plain words, as are `identity` and `fallback`. Names stand in backticks.
          type: string
        identity:
          type: string
        fallback:
          type: string
        auth:
          $ref: "#/components/schemas/AuthMethod"
        command:
          description: The program that `exec` runs.
          type: string
        kubeconfig:
          description: The kubeconfig file that is read, with `${…}` for parts that the source does not give.
          type: string
        context:
          description: The kubeconfig context that is pinned.
          type: string
        wordings:
          description: "Where `cluster` or `identity` lists several environments: what holds in each, for the first 20 that differ."
          type: array
          items:
            type: object
            properties:
              environments:
                type: array
                items:
                  type: string
              cluster:
                type: string
              identity:
                type: string
            required:
              - environments
              - cluster
              - identity
      required:
        - cluster
        - identity
        - auth
    AuthMethod:
      description: The kind of credential that a provider presents.
      type: string
      enum:
        - exec
        - token
        - client-certificate
        - password
        - kubeconfig
        - runner
        - none
    Destination:
      description: Where a provider's requests go at one moment.
      type: string
      enum:
        - intended
        - fallback
        - error
        - no-request
        - unverified
    Quote:
      description: A name that a result shows, and a file outside the root's folder in which some of it is written. Only Backstage's reports have them.
      type: object
      properties:
        file:
          description: From the scanned root, with `/`; or, with `module`, from the top of that module's package.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        module:
          description: The `id` of an entry in the report's `modules`. Only trace steps lie in remote modules.
          type: string
        text:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
      required:
        - file
        - text
    Run:
      description: One way in which a root is really applied. `jobs`, `partialState` and a use's `stages` and `otherUsers` serve to find moves, and Backstage's routes leave them out.
      type: object
      properties:
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        workspace:
          type: string
        source:
          description: The tool that runs it, such as "GitHub Actions".
          type: string
        jobs:
          description: The jobs or targets that start it, each as `FILE#NAME`.
          type: array
          items:
            type: string
        evidence:
          description: The pipeline, wrapper or settings lines; none for a run of the defaults.
          type: array
          items:
            $ref: "#/components/schemas/Location"
        state:
          description: The state that it keeps, in a form that is equal for all who name it, such as `s3://bucket/key`.
          type: string
        partialState:
          description: In place of `state`, a hash of those parts of its location that are known.
          type: string
        reads:
          description: The states that it reads.
          type: array
          items:
            type: string
        makes:
          type: array
          items:
            $ref: "#/components/schemas/Cluster"
        outputs:
          description: Its outputs that identify a cluster, or pass on another state's output.
          type: object
          additionalProperties:
            type: object
            properties:
              cluster:
                $ref: "#/components/schemas/Cluster"
              through:
                $ref: "#/components/schemas/StateOutput"
        uses:
          type: array
          items:
            $ref: "#/components/schemas/Use"
        quotes:
          type: array
          items:
            $ref: "#/components/schemas/Quote"
        example:
          description: Its root lies in an example or test folder.
          type: boolean
      required:
        - root
        - evidence
        - reads
        - makes
        - uses
    Cluster:
      description: A Kubernetes cluster, as far as committed files make it certain.
      type: object
      properties:
        kind:
          description: "`eks`, `gke`, `aks`, `kind` and so on; `context` where only a kubeconfig names it; else `unknown`."
          type: string
        name:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        scope:
          description: What is known of `account`, `project`, `subscription`, `resourceGroup` and `region`; else of its `server`, or the `kubeconfig` of a context that many clusters have.
          type: object
          additionalProperties:
            type: string
      required:
        - kind
        - scope
    StateOutput:
      description: An output of the run that keeps a state.
      type: object
      properties:
        state:
          type: string
        output:
          type: string
      required:
        - state
        - output
    Use:
      description: What one provider configuration does in one run.
      type: object
      properties:
        provider:
          description: Such as `provider.kubernetes`, as in the report's `providers`.
          type: string
        verdict:
          $ref: "#/components/schemas/Verdict"
        cluster:
          $ref: "#/components/schemas/Cluster"
        through:
          $ref: "#/components/schemas/StateOutput"
        kubeconfig:
          description: The path of the kubeconfig that it reads, where that is not committed and not the default one. `*` is a part that is not known.
          type: string
        stages:
          description: "Where the cluster's name or account is not known: the stages, such as `production`, in the names of the secrets, paths and logins that decide it."
          type: array
          items:
            type: string
        unnamed:
          description: Why the cluster has no name, and the setting that would supply it, in plain words.
          type: string
        identity:
          $ref: "#/components/schemas/Identity"
        writes:
          type: array
          items:
            $ref: "#/components/schemas/WrittenObject"
        otherUsers:
          description: The other resources that use it, and the calls of unread modules that may.
          type: array
          items:
            type: string
        unused:
          description: No resource or data source uses it in this run.
          type: boolean
      required:
        - provider
        - verdict
        - identity
        - writes
    Identity:
      description: As whom a provider calls its cluster. It never holds a secret.
      type: object
      properties:
        method:
          description: An  {@link  AuthMethod  } .
          type: string
        principal:
          description: Such as a role's ARN, a profile or a service account.
          type: string
      required:
        - method
    WrittenObject:
      description: A Kubernetes object whose name is certain.
      type: object
      properties:
        kind:
          type: string
        namespace:
          type: string
        name:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        address:
          description: The resource that writes it.
          type: string
        location:
          $ref: "#/components/schemas/Location"
        waived:
          description: A waiver or a setting accepts that another state writes it too.
          type: boolean
      required:
        - kind
        - name
    Finding:
      description: One fault.
      type: object
      properties:
        rule:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        severity:
          $ref: "#/components/schemas/Severity"
        when:
          $ref: "#/components/schemas/When"
        message:
          description: This configuration's cause and consequence. Plain text; names stand in backticks.
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          description: Set where the root's environments differ.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environments:
          description: The names of all the runs that have it, as in the report's `runs`. Absent where they have none.
          type: array
          items:
            type: string
        wordedFor:
          description: The one of those whose values `message` quotes, where it would differ for others.
          type: string
        wordings:
          description: What it says in those others, for the first 20 that differ.
          type: array
          items:
            type: object
            properties:
              environments:
                type: array
                items:
                  type: string
              message:
                type: string
              advice:
                type: string
            required:
              - environments
              - message
              - advice
        provider:
          description: The address of the provider configuration concerned.
          type: string
        address:
          description: The address of the block at fault.
          type: string
        location:
          $ref: "#/components/schemas/Location"
        snippet:
          $ref: "#/components/schemas/Snippet"
        trace:
          description: From the argument to the cause.
          type: array
          items:
            $ref: "#/components/schemas/TraceStep"
        affects:
          description: Addresses that suffer.
          type: array
          items:
            type: string
        fix:
          description: "`advice` is plain text, in which an indented line is a command; `patch` is a unified diff."
          type: object
          properties:
            advice:
              type: string
            patch:
              type: string
            needsContext:
              description: "It has no patch only because nothing names its cluster: the name of a context would give it one."
              type: boolean
            needsSplit:
              description: Its remedy is `kube-provider-audit split`, which may still refuse the root.
              type: boolean
          required:
            - advice
        waiver:
          type: object
          properties:
            reason:
              type: string
            expires:
              type: string
              maxLength: 1000
              pattern: ^[^\x00]*$
          required:
            - reason
        fingerprint:
          description: "Of rule, root from the repository's top, address and cause; never of a value or a line number. It is unique in a report: findings that differ only by environment also take that in."
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        aliases:
          description: The fingerprints that it has with other environments beside it.  {@link  StoredFindings  }  matches by them.
          type: array
          items:
            type: string
        foundDespite:
          description: The `id` of each of the report's `unread` that concerns it, and that it was found without.
          type: array
          items:
            type: string
        pipelines:
          description: The CI systems that run its root, as in a run's `source`.
          type: array
          items:
            type: string
        group:
          description: "Equal for findings with one cause: in a shared module, in copies of one file, or in the provider blocks of one root. Groups that match across repositories mean the same text."
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        wrongCluster:
          description: Requests can reach a real cluster other than the intended one.
          type: boolean
        example:
          description: Its root lies in an example or test folder, so by default it counts toward nothing.
          type: boolean
        symptoms:
          description: The kinds of error that it causes, where they are not those of its whole rule.
          type: array
          items:
            type: string
          maxItems: 100
        errorNames:
          description: What those errors would quote, such as an object's name or an argument.
          type: array
          items:
            type: string
        fromPlan:
          description: It rests on a plan, and not on the source alone.
          type: boolean
        quotes:
          type: array
          items:
            $ref: "#/components/schemas/Quote"
      required:
        - rule
        - severity
        - when
        - message
        - root
        - address
        - location
        - trace
        - affects
        - fix
        - fingerprint
        - group
    Severity:
      description: How bad a finding is.
      type: string
      enum:
        - error
        - warning
        - info
    When:
      description: On which plans a finding bites.
      type: string
      enum:
        - always
        - on-change
        - environment
    Snippet:
      description: The lines at fault, with every constant that is not known to be harmless masked.
      type: object
      properties:
        startLine:
          type: number
        lines:
          description: Masking keeps each line's length, so a location's columns still fit.
          type: array
          items:
            type: string
      required:
        - startLine
        - lines
    TraceStep:
      description: One step from an argument to the cause of a finding.
      type: object
      properties:
        address:
          description: Terraform's own address, without instance keys.
          type: string
        location:
          $ref: "#/components/schemas/Location"
        note:
          type: string
      required:
        - address
        - note
    Diagnostic:
      description: Something that kept the analyzer from seeing all of the code.
      type: object
      properties:
        code:
          type: string
        message:
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        location:
          $ref: "#/components/schemas/Location"
      required:
        - code
        - message
    Unread:
      description: Something that a scan could not read. Without `module` or `provider`, it may hide any finding of its root.
      type: object
      properties:
        code:
          description: As in the diagnostic that names the cause.
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        below:
          description: It also concerns every root below that folder.
          type: boolean
        module:
          description: The address of a module call, such as `module.apps`. It hides what lies in or passes through it.
          type: string
        provider:
          description: The address of a provider configuration whose connection is in doubt.
          type: string
        onlyLostRuns:
          description: A part of a pipeline that nothing ties to Terraform. It hides only the findings of runs that are no longer seen.
          type: boolean
        id:
          description: Names what may stay unread for good, such as a module on a host that nobody set up. It hides no finding that was found without it.
          type: string
        source:
          description: "For a call that counts toward the report's `unreadModules`: the `source` there."
          type: string
        needed:
          description: "Beside `source`: a provider's connection depends on this call."
          type: boolean
      required:
        - code
        - root
    UnreadModule:
      description: A repository or a registry module that a scan lacked, and that may hold or feed a provider.
      type: object
      properties:
        source:
          description: Without version, folder or credentials, such as `github.com/acme/modules`.
          type: string
        calls:
          type: number
        roots:
          description: How many roots call it.
          type: number
        needed:
          description: A provider's connection depends on it.
          type: boolean
      required:
        - source
        - calls
        - roots
        - needed
    RemotePackage:
      description: A package from another repository that a trace passes through.
      type: object
      properties:
        id:
          type: string
        url:
          description: Its top folder on the web, where the host knows it.
          type: string
      required:
        - id
    PlanSummary:
      description: What was derived from one `terraform show -json`. It holds addresses, without instance keys, and never a value.
      type: object
      properties:
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        terraformVersion:
          type: string
        plannedAt:
          description: When Terraform made the plan, where it says so.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        errored:
          description: Planning failed part of the way.
          type: boolean
        incomplete:
          description: "It does not cover the whole root: it was targeted, only refreshes, or defers changes."
          type: boolean
        otherRoot:
          description: Most of its blocks are not in `root`.
          type: boolean
        datedInFuture:
          description: "`plannedAt` was still to come when the plan was read."
          type: boolean
        deferredChanges:
          description: Resources whose change Terraform leaves to a later plan.
          type: array
          items:
            type: string
        replacements:
          type: array
          items:
            $ref: "#/components/schemas/Replacement"
        deferredReads:
          description: Data sources that the plan leaves until apply.
          type: array
          items:
            type: object
            properties:
              address:
                type: string
              reason:
                type: string
                enum:
                  - dependency-pending
                  - config-unknown
                  - unstated
            required:
              - address
              - reason
        vanished:
          description: Kubernetes objects that the refresh did not find and that the plan creates again.
          type: array
          items:
            type: string
      required:
        - root
        - terraformVersion
        - errored
        - replacements
        - deferredReads
        - vanished
    Replacement:
      description: A resource that a plan replaces.
      type: object
      properties:
        address:
          type: string
        cluster:
          description: It is a Kubernetes cluster.
          type: boolean
        deferred:
          description: Terraform leaves it to a later plan.
          type: boolean
        forcedBy:
          description: The attributes that force it. Their values are never included.
          type: array
          items:
            $ref: "#/components/schemas/ForcingAttribute"
        reason:
          description: "Set where no attribute forces it: it is tainted, or named by `-replace` or `replace_triggered_by`."
          type: string
          enum:
            - tainted
            - requested
            - triggered
        cascade:
          description: Replaced resources from this one's cause back to the first cause; empty if this is the first.
          type: array
          items:
            type: string
        providers:
          description: Provider configurations that lose their connection.
          type: array
          items:
            type: string
        atRisk:
          description: Kubernetes objects that those configurations manage.
          type: array
          items:
            type: string
      required:
        - address
        - cluster
        - forcedBy
        - cascade
        - providers
        - atRisk
    ForcingAttribute:
      description: An attribute whose change forces a replacement.
      type: object
      properties:
        path:
          description: Such as `network_profile[0].network_plugin_mode`. It ends before a map's key, which is a value.
          type: string
        unknown:
          description: The new value is not known until apply.
          type: boolean
        from:
          description: The changing resource or deferred data source that the new value comes from.
          type: string
        differsOnlyIn:
          description: Before and after differ in nothing else.
          type: string
          enum:
            - case
            - spacing
            - order
        inferred:
          description: The plan does not say what forces the replacement, so this is a changed attribute that may.
          type: boolean
      required:
        - path
    Sighting:
      description: When a finding was seen, by its fingerprint. Times are ISO 8601.
      type: object
      properties:
        firstSeen:
          type: string
        lastSeen:
          type: string
        resolvedAt:
          type: string
        stale:
          description: "It is from an earlier scan: the last one failed, or could not read the code that it lies in."
          type: boolean
      required:
        - firstSeen
        - lastSeen
    ImportedPlan:
      description: An uploaded plan, as it is shown.
      type: object
      properties:
        root:
          description: From the repository's top, as is every path here.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        commit:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        pullRequest:
          description: Set for a pull request's plan, which never changes the default branch's card.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        branch:
          description: The branch that was planned. A plan of another branch than the scanned one changes no card either.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        summary:
          $ref: "#/components/schemas/PlanSummary"
        findings:
          description: The findings that rest on the plan.
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        unsettled:
          description: The same with no setting of the repository applied, so that the backend can apply its locked rules.
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        uploadedAt:
          type: string
        counted:
          description: Its findings are part of the entity's report.
          type: boolean
        notCounted:
          description: "In the answer to an upload: why it is not counted, as a sentence."
          type: string
      required:
        - commit
        - counted
        - findings
        - root
        - summary
        - uploadedAt
    EntityCluster:
      description: A cluster that one of an entity's runs makes or calls, as the map has it for the caller.
      type: object
      properties:
        id:
          description: Such as `eks.shop-prod`. Where several clusters have one name, a suffix tells them apart. It is safe in a URL, and holds no account's id.
          type: string
        cluster:
          type: object
          properties:
            name:
              type: string
              maxLength: 1000
              pattern: ^[^\x00]*$
            kind:
              description: "`eks`, `gke`, `aks`, `kind` and so on; `context` where only a kubeconfig names it; else `unknown`."
              type: string
            scope:
              description: What is known of `account`, `project`, `subscription`, `resourceGroup` and `region`; else of its `server`, or the `kubeconfig` of a context that many clusters have.
              type: object
              additionalProperties:
                type: string
          required:
            - kind
            - name
            - scope
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        workspace:
          type: string
        provider:
          description: Absent where the run makes the cluster.
          type: string
        contested:
          description: How many of the entity's objects in that cluster another state writes too.
          type: number
      required:
        - cluster
        - id
        - root
    SourceView:
      description: "`GET /entities/:kind/:namespace/:name/source?file=`: only for entities read from disk, which have no web page to link to. Constants are masked."
      type: object
      properties:
        file:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        lines:
          type: array
          items:
            type: string
      required:
        - file
        - lines
    PlanUpload:
      description: What a pipeline derived from a plan.
      type: object
      properties:
        root:
          description: From the repository's top, as is every path here.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        commit:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        pullRequest:
          description: Set for a pull request's plan, which never changes the default branch's card.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        branch:
          description: The branch that was planned. A plan of another branch than the scanned one changes no card either.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        summary:
          $ref: "#/components/schemas/PlanSummary"
        findings:
          description: The findings that rest on the plan.
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        unsettled:
          description: The same with no setting of the repository applied, so that the backend can apply its locked rules.
          type: array
          items:
            $ref: "#/components/schemas/Finding"
      required:
        - root
        - commit
        - summary
        - findings
      additionalProperties: false
    Change:
      anyOf:
        - $ref: "#/components/schemas/PatchChange"
        - $ref: "#/components/schemas/PinChange"
        - $ref: "#/components/schemas/SplitChange"
        - $ref: "#/components/schemas/WaiverChange"
      description: What a pull request is to do.
    PatchChange:
      description: The patches of one finding, of one rule's findings, or with neither of all the entity's findings.
      type: object
      properties:
        kind:
          type: string
          enum:
            - patch
        fingerprint:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        rule:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
      required:
        - kind
      additionalProperties: false
    PinChange:
      description: Pins a finding that has `fix.needsContext` to kubeconfig contexts.
      type: object
      properties:
        kind:
          type: string
          enum:
            - pin
        fingerprint:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        contexts:
          description: One for each environment of the root, or one without `environment` for the whole root.
          type: array
          items:
            type: object
            properties:
              name:
                type: string
                maxLength: 1000
                pattern: ^[^\x00]*$
              environment:
                type: string
                maxLength: 1000
                pattern: ^[^\x00]*$
            required:
              - name
          maxItems: 100
      required:
        - kind
        - fingerprint
        - contexts
    SplitChange:
      description: Splits the root of a finding that has `fix.needsSplit`.
      type: object
      properties:
        kind:
          type: string
          enum:
            - split
        fingerprint:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        folder:
          description: The new root, from the repository's top.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
      required:
        - kind
        - fingerprint
        - folder
    WaiverChange:
      description: Appends a finding's waiver to the settings file at the repository's top.
      type: object
      properties:
        kind:
          type: string
          enum:
            - waiver
        fingerprint:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        reason:
          maxLength: 1000
          pattern: ^[^\x00]*$
          type: string
        expires:
          description: A day, as `YYYY-MM-DD`.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
      required:
        - kind
        - fingerprint
        - reason
    ChangePreview:
      description: A change, worked out on the scanned commit.
      type: object
      properties:
        id:
          description: Stands for all of this. Opening the pull request takes it.
          type: string
        repository:
          description: The repository's URL.
          type: string
        commit:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        branch:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        title:
          type: string
        files:
          description: Unified diffs, with constants masked or left out unless they are known to be harmless.
          type: array
          items:
            type: object
            properties:
              path:
                type: string
              diff:
                type: string
            required:
              - path
              - diff
        fingerprints:
          description: The findings that it mends or waives.
          type: array
          items:
            type: string
        notes:
          description: What to know before opening it, such as a patch that was left out. Names stand in backticks.
          type: array
          items:
            type: string
        steps:
          description: What to do around the merge, in order. An indented line is a command.
          type: array
          items:
            type: string
      required:
        - id
        - repository
        - commit
        - branch
        - title
        - files
        - fingerprints
        - notes
        - steps
    PullRequestOrder:
      description: The body of `POST …/pull-requests`.
      type: object
      properties:
        change:
          $ref: "#/components/schemas/Change"
        previewId:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        token:
          description: The user's own, for the Git host. It is neither stored nor logged.
          type: string
      required:
        - change
        - previewId
        - token
    OpenedPullRequest:
      description: "`isNew` is false if it was open already, and then it was left as it is."
      type: object
      properties:
        number:
          type: number
        url:
          type: string
        state:
          type: string
          enum:
            - open
            - merged
            - closed
        unconfirmed:
          description: The backend could not read the state from the host, so that is the last one known.
          type: boolean
        kind:
          type: string
          enum:
            - patch
            - pin
            - split
            - waiver
        title:
          type: string
        openedAt:
          type: string
        isNew:
          type: boolean
      required:
        - isNew
        - kind
        - number
        - openedAt
        - state
        - title
        - url
    EntityPullRequests:
      description: "`GET /entities/:kind/:namespace/:name/pull-requests`"
      type: object
      properties:
        items:
          description: The newest first, each with those of the entity's findings that it is for.
          type: array
          items:
            type: object
            properties:
              fingerprints:
                type: array
                items:
                  type: string
              number:
                type: number
              url:
                type: string
              state:
                type: string
                enum:
                  - open
                  - merged
                  - closed
              unconfirmed:
                description: The backend could not read the state from the host, so that is the last one known.
                type: boolean
              kind:
                type: string
                enum:
                  - patch
                  - pin
                  - split
                  - waiver
              title:
                type: string
              openedAt:
                type: string
            required:
              - fingerprints
              - kind
              - number
              - openedAt
              - state
              - title
              - url
        unavailable:
          description: Why none can be opened for this entity, as a sentence.
          type: string
        lockedRules:
          description: The rules whose findings cannot be waived.
          type: array
          items:
            type: string
      required:
        - items
        - lockedRules
    Rollout:
      description: "`GET /pull-requests`. Pull requests with waivers are left out."
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/RolloutRow"
        total:
          type: number
        counts:
          description: Pull requests, on every page.
          type: object
          properties:
            open:
              type: number
            merged:
              type: number
            closed:
              type: number
          required:
            - open
            - merged
            - closed
        checking:
          description: Some states have yet to be read from their hosts, which the next request goes on with.
          type: boolean
      required:
        - checking
        - counts
        - items
        - total
    RolloutRow:
      description: How far one entity is with the findings that fit the filter.
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        findings:
          description: Open findings.
          type: number
        patches:
          description: Those of them that have a patch.
          type: number
        pullRequest:
          $ref: "#/components/schemas/PullRequestRow"
        unavailable:
          description: Why none can be opened, as a sentence.
          type: string
      required:
        - entityRef
        - findings
        - patches
        - repository
    PullRequestRow:
      description: A pull request that was opened from here.
      type: object
      properties:
        number:
          type: number
        url:
          type: string
        state:
          type: string
          enum:
            - open
            - merged
            - closed
        unconfirmed:
          description: The backend could not read the state from the host, so that is the last one known.
          type: boolean
        kind:
          type: string
          enum:
            - patch
            - pin
            - split
            - waiver
        title:
          type: string
        openedAt:
          type: string
      required:
        - number
        - url
        - state
        - kind
        - title
        - openedAt
    EntitySort:
      type: string
      enum:
        - priority
        - entity
        - owner
        - scannedAt
    PageOfEntityRow:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/EntityRow"
        total:
          type: number
      required:
        - items
        - total
    EntityRow:
      description: "`GET /entities`: every entity but those that are `not-applicable`, worst first."
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        status:
          $ref: "#/components/schemas/AuditStatus"
        stale:
          type: boolean
        error:
          type: string
        scannedAt:
          type: string
        verdicts:
          $ref: "#/components/schemas/VerdictCounts"
        findings:
          $ref: "#/components/schemas/SeverityCounts"
        wrongCluster:
          type: number
        diagnostics:
          description: How many diagnostics say that some of its code was not read. Above 0, it is not all clear.
          type: number
        contested:
          description: How many of its objects another state writes too, in any repository, without a waiver. Absent for none.
          type: number
        ownedElsewhere:
          description: "Under an owner filter: its findings that the counts leave out, because another team owns their root."
          type: array
          items:
            type: object
            properties:
              owner:
                type: string
              findings:
                type: number
            required:
              - findings
      required:
        - diagnostics
        - entityRef
        - findings
        - repository
        - stale
        - status
        - verdicts
        - wrongCluster
    VerdictCounts:
      description: Provider configurations, by verdict.
      type: object
      properties:
        deferred:
          type: number
        default-kubeconfig:
          type: number
        ambient:
          type: number
        unverified:
          type: number
        stable:
          type: number
      required:
        - deferred
        - default-kubeconfig
        - ambient
        - unverified
        - stable
    SeverityCounts:
      description: Open findings, by severity.
      type: object
      properties:
        error:
          type: number
        warning:
          type: number
        info:
          type: number
      required:
        - error
        - warning
        - info
    FindingSort:
      type: string
      enum:
        - priority
        - severity
        - rule
        - entity
        - owner
        - firstSeen
    PageOfFindingRow:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/FindingRow"
        total:
          type: number
      required:
        - items
        - total
    FindingRow:
      description: "`GET /findings`. The default order, `priority`, goes by severity, and within one puts wrong-cluster risks first."
      type: object
      properties:
        firstSeen:
          type: string
        lastSeen:
          type: string
        resolvedAt:
          type: string
        stale:
          description: "It is from an earlier scan: the last one failed, or could not read the code that it lies in."
          type: boolean
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        finding:
          $ref: "#/components/schemas/Finding"
        verdict:
          $ref: "#/components/schemas/Verdict"
        url:
          type: string
        restsOn:
          description: "If it was asked for: the other entities in whose code the finding lies, or from which it quotes."
          type: array
          items:
            type: string
      required:
        - finding
        - firstSeen
        - lastSeen
        - repository
    PageOfFindingGroup:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/FindingGroup"
        total:
          type: number
      required:
        - items
        - total
    FindingGroup:
      description: "`GET /groups`: findings with one cause, in the order in which to fix them."
      type: object
      properties:
        group:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        findings:
          type: number
        entities:
          type: number
        sample:
          $ref: "#/components/schemas/FindingRow"
      required:
        - group
        - findings
        - entities
        - sample
    ProviderSort:
      type: string
      enum:
        - verdict
        - entity
        - owner
        - provider
        - version
    PageOfProviderRow:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ProviderRow"
        total:
          type: number
      required:
        - items
        - total
    ProviderRow:
      description: "`GET /providers`"
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        provider:
          $ref: "#/components/schemas/Provider"
        stale:
          description: Its repository's last scan failed, so this is from an earlier one.
          type: boolean
      required:
        - provider
        - repository
    ReportFilter:
      description: Narrows the organisation's report. Values of one key are alternatives; in a URL the key repeats.
      type: object
      properties:
        entity:
          type: array
          items:
            maxLength: 1000
            pattern: ^[^\x00]*$
            type: string
          maxItems: 500
        owner:
          description: Entity references, such as `group:default/payments`.
          type: array
          items:
            maxLength: 1000
            pattern: ^[^\x00]*$
            type: string
          maxItems: 500
        system:
          type: array
          items:
            maxLength: 1000
            pattern: ^[^\x00]*$
            type: string
          maxItems: 500
        rule:
          type: array
          items:
            maxLength: 1000
            pattern: ^[^\x00]*$
            type: string
          maxItems: 500
        severity:
          type: array
          items:
            $ref: "#/components/schemas/Severity"
          maxItems: 500
        verdict:
          type: array
          items:
            $ref: "#/components/schemas/Verdict"
          maxItems: 500
        provider:
          type: array
          items:
            $ref: "#/components/schemas/ProviderType"
          maxItems: 500
        version:
          description: "A provider version, or its first parts: `2` and `2.31` both match 2.31.0."
          type: array
          items:
            maxLength: 1000
            pattern: ^[^\x00]*$
            type: string
          maxItems: 500
        auth:
          description: Ways of authenticating.
          type: array
          items:
            $ref: "#/components/schemas/AuthMethod"
          maxItems: 500
        command:
          description: Programs that `exec` runs, such as `aws`.
          type: array
          items:
            maxLength: 1000
            pattern: ^[^\x00]*$
            type: string
          maxItems: 500
        wrongCluster:
          description: Only findings by which requests can reach another cluster.
          type: boolean
        newWithinDays:
          description: Only findings that were first seen within so many days.
          type: integer
          minimum: 1
          maximum: 365
        group:
          maxLength: 1000
          pattern: ^[^\x00]*$
          type: string
        text:
          maxLength: 1000
          pattern: ^[^\x00]*$
          type: string
        state:
          description: "Default: `open`, which leaves out waived and resolved findings."
          type: string
          enum:
            - open
            - waived
            - resolved
            - all
        examples:
          description: "Takes in roots in example and test folders. Default: false."
          type: boolean
      additionalProperties: false
    Summary:
      description: "`GET /summary`"
      type: object
      properties:
        coverage:
          description: Entities. `unverified` counts those of `scanned` that have an unverified provider, or code that was not read.
          type: object
          properties:
            total:
              type: number
            scanned:
              type: number
            pending:
              type: number
            failed:
              type: number
            unverified:
              type: number
            noTerraform:
              type: number
            notScanned:
              type: number
          required:
            - total
            - scanned
            - pending
            - failed
            - unverified
            - noTerraform
            - notScanned
        unownedRoots:
          description: Roots that no entity's folder holds.
          type: number
        verdicts:
          $ref: "#/components/schemas/VerdictCounts"
        staleVerdicts:
          $ref: "#/components/schemas/VerdictCounts"
        findings:
          $ref: "#/components/schemas/SeverityCounts"
        wrongCluster:
          type: number
        waived:
          type: number
        contested:
          description: How many objects of the selected roots another state writes too, without a waiver. Absent for none.
          type: number
        ownedElsewhere:
          description: "Under an owner filter: findings of the selected entities whose root another team owns."
          type: number
        rules:
          type: array
          items:
            type: object
            properties:
              rule:
                type: string
                maxLength: 1000
                pattern: ^[^\x00]*$
              findings:
                type: number
            required:
              - rule
              - findings
        teams:
          description: Worst first. `entities` counts those with a root of the team's, and `failed` the team's own whose last scan failed.
          type: array
          items:
            type: object
            properties:
              owner:
                type: string
              entities:
                type: number
              failed:
                type: number
              findings:
                $ref: "#/components/schemas/SeverityCounts"
              wrongCluster:
                type: number
            required:
              - entities
              - findings
              - wrongCluster
        trend:
          description: Oldest day first. It follows the owner filter only, and is empty for a caller who may not see every entity.
          type: array
          items:
            type: object
            properties:
              day:
                type: string
              findings:
                $ref: "#/components/schemas/SeverityCounts"
              wrongCluster:
                type: number
            required:
              - day
              - findings
              - wrongCluster
        versions:
          type: array
          items:
            type: object
            properties:
              provider:
                $ref: "#/components/schemas/ProviderType"
              version:
                type: string
              count:
                type: number
            required:
              - provider
              - version
              - count
        authentication:
          type: array
          items:
            type: object
            properties:
              auth:
                $ref: "#/components/schemas/AuthMethod"
              command:
                type: string
              count:
                type: number
            required:
              - auth
              - count
        expiringWaivers:
          description: Waived findings whose waiver ends within 30 days, soonest first.
          type: array
          items:
            $ref: "#/components/schemas/FindingRow"
        facets:
          description: What the owner, system and version filters can be set to.
          type: object
          properties:
            owners:
              type: array
              items:
                type: string
            systems:
              type: array
              items:
                type: string
            versions:
              type: array
              items:
                type: string
          required:
            - owners
            - systems
            - versions
      required:
        - coverage
        - unownedRoots
        - verdicts
        - staleVerdicts
        - findings
        - wrongCluster
        - waived
        - ownedElsewhere
        - rules
        - teams
        - trend
        - versions
        - authentication
        - expiringWaivers
        - facets
    ExportFormat:
      description: "`GET /export?format=`"
      type: string
      enum:
        - csv
        - json
        - sarif
    ExplainRequest:
      description: The body of `POST /explain`, with either `symptoms` or `log`.
      type: object
      properties:
        symptoms:
          description: What `readLog` derives from a log. Kinds that the backend does not know are ignored.
          type: array
          items:
            type: object
            properties:
              kind:
                maxLength: 1000
                pattern: ^[^\x00]*$
                type: string
              address:
                maxLength: 1000
                pattern: ^[^\x00]*$
                description: The resource or provider configuration that the log blames, without instance keys.
                type: string
              name:
                maxLength: 1000
                pattern: ^[^\x00]*$
                description: "What the error is about: a command, path, context, argument, kind, object or service account."
                type: string
              run:
                $ref: "#/components/schemas/LoggedRun"
            required:
              - kind
          maxItems: 100
        log:
          description: An error or a whole CI log.
          type: string
          maxLength: 2000000
        filter:
          $ref: "#/components/schemas/ReportFilter"
      additionalProperties: false
      oneOf:
        - required:
            - symptoms
        - required:
            - log
    LoggedRun:
      description: What a log says of the run in which an error happened.
      type: object
      properties:
        phase:
          $ref: "#/components/schemas/Phase"
        folder:
          maxLength: 1000
          pattern: ^[^\x00]*$
          description: The end of the path in which Terraform ran.
          type: string
        environment:
          maxLength: 1000
          pattern: ^[^\x00]*$
          description: The workspace, or the name of a variable file.
          type: string
        host:
          maxLength: 1000
          pattern: ^[^\x00]*$
          description: The host that was dialled, without a port.
          type: string
        identity:
          maxLength: 1000
          pattern: ^[^\x00]*$
          description: The role or user that the cluster refused.
          type: string
        minutes:
          description: How long the slowest resource had taken by then.
          type: number
        fromCommand:
          description: "`kubectl` or `helm` printed the error, and no provider did."
          type: boolean
        providerType:
          $ref: "#/components/schemas/ProviderType"
    Phase:
      description: What Terraform was doing. An apply that deletes the object counts as `destroy`.
      type: string
      enum:
        - plan
        - apply
        - destroy
    Explanations:
      description: "`POST /explain`, best first."
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ExplanationRow"
        truncated:
          description: There is more, which a narrower filter would show.
          type: boolean
      required:
        - items
        - truncated
    ExplanationRow:
      description: What explains a symptom in one entity.
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        explanation:
          $ref: "#/components/schemas/Explanation"
        stale:
          description: It comes from an earlier scan than the last one.
          type: boolean
      required:
        - explanation
        - repository
    Explanation:
      description: One thing in a report that can account for an error.
      type: object
      properties:
        symptom:
          $ref: "#/components/schemas/Symptom"
        confidence:
          description: "`high`: the log's address or name leads to it. `medium`: it causes this error, and the log does not say where. `low`: it is possible, but nothing points to it."
          type: string
          enum:
            - high
            - medium
            - low
        score:
          description: Higher is likelier. Scores from different reports can be compared.
          type: number
        message:
          description: Plain text; names stand in backticks.
          type: string
        advice:
          type: string
        finding:
          $ref: "#/components/schemas/Finding"
        provider:
          $ref: "#/components/schemas/Provider"
      required:
        - symptom
        - confidence
        - score
        - message
        - advice
    Symptom:
      description: One error, reduced to what identifies it. It holds names and no other text of the log, so it may leave the machine on which the log was read.
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/SymptomKind"
        address:
          description: The resource or provider configuration that the log blames, without instance keys.
          type: string
        name:
          description: "What the error is about: a command, path, context, argument, kind, object or service account."
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        run:
          $ref: "#/components/schemas/LoggedRun"
      required:
        - kind
    SymptomKind:
      description: A kind of error.
      type: string
      enum:
        - localhost-refused
        - no-server
        - no-configuration
        - no-reason-given
        - no-client-config
        - kubeconfig-missing
        - context-missing
        - invalid-host
        - unreachable
        - kubectl-no-cluster
        - unauthorized
        - forbidden-service-account
        - forbidden-anonymous
        - forbidden
        - executable-not-found
        - exec-failed
        - exec-api-version
        - exec-bad-answer
        - interactive-login
        - certificate-not-pem
        - certificate-not-base64
        - unknown-authority
        - insecure-with-ca
        - already-exists
        - kind-not-found
        - namespace-not-found
        - object-not-found
        - patched-object-missing
        - provider-not-in-registry
        - cluster-not-found
        - cluster-name-missing
        - cluster-replaced
        - empty-credentials
        - read-during-apply
        - unknown-count
        - unsupported-argument
        - provider-in-module
        - provider-cycle
        - exec-unusable
        - provider-does-not-start
        - provider-crashed
        - document-as-value
        - wrong-type
        - key-mismatch
        - client-certificate-refused
        - conflicting-arguments
        - unknown-at-import
        - git-failed
        - registry-failed
        - chart-repository-failed
        - webhook-failed
        - backend-failed
        - kubernetes-backend-failed
    ClusterSort:
      description: "`priority`, the default, puts the worst finding first, and then the most users."
      type: string
      enum:
        - priority
        - name
        - kind
        - users
    PageOfClusterRow:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ClusterRow"
        total:
          type: number
      required:
        - items
        - total
    ClusterRow:
      description: "`GET /clusters`"
      type: object
      properties:
        id:
          description: Such as `eks.shop-prod`. Where several clusters have one name, a suffix tells them apart. It is safe in a URL, and holds no account's id.
          type: string
        cluster:
          type: object
          properties:
            name:
              type: string
              maxLength: 1000
              pattern: ^[^\x00]*$
            kind:
              description: "`eks`, `gke`, `aks`, `kind` and so on; `context` where only a kubeconfig names it; else `unknown`."
              type: string
            scope:
              description: What is known of `account`, `project`, `subscription`, `resourceGroup` and `region`; else of its `server`, or the `kubeconfig` of a context that many clusters have.
              type: object
              additionalProperties:
                type: string
          required:
            - kind
            - name
            - scope
        madeBy:
          description: The first 10 of the runs that make it.
          type: array
          items:
            $ref: "#/components/schemas/NamingRow"
        makers:
          description: How many runs make it.
          type: number
        users:
          description: How many runs call it.
          type: number
        teams:
          description: The owners of its makers and users, those with the most runs first.
          type: array
          items:
            type: string
        worst:
          $ref: "#/components/schemas/FindingRow"
        contested:
          description: How many objects two states write in it.
          type: number
        stale:
          description: Some of its runs are stale.
          type: boolean
      required:
        - cluster
        - contested
        - id
        - madeBy
        - makers
        - stale
        - teams
        - users
    NamingRow:
      description: A run that makes or calls a cluster.
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        workspace:
          type: string
        branch:
          description: The branch that is scanned, where the entity names one.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        source:
          description: The tool that runs it, such as "GitHub Actions".
          type: string
        stale:
          description: "It is from an earlier scan: the last one failed, or could not read this root."
          type: boolean
        namedWith:
          description: The other entities in whose code the run finds the cluster's name or scope.
          type: array
          items:
            type: string
      required:
        - repository
        - root
    ClusterDetail:
      description: "`GET /clusters/:id`. Its counts stay small enough to draw, however many runs call the cluster."
      type: object
      properties:
        id:
          description: Such as `eks.shop-prod`. Where several clusters have one name, a suffix tells them apart. It is safe in a URL, and holds no account's id.
          type: string
        cluster:
          type: object
          properties:
            name:
              type: string
              maxLength: 1000
              pattern: ^[^\x00]*$
            kind:
              description: "`eks`, `gke`, `aks`, `kind` and so on; `context` where only a kubeconfig names it; else `unknown`."
              type: string
            scope:
              description: What is known of `account`, `project`, `subscription`, `resourceGroup` and `region`; else of its `server`, or the `kubeconfig` of a context that many clusters have.
              type: object
              additionalProperties:
                type: string
          required:
            - kind
            - name
            - scope
        madeBy:
          description: The first 10 of the runs that make it.
          type: array
          items:
            $ref: "#/components/schemas/NamingRow"
        makers:
          description: How many runs make it.
          type: number
        users:
          description: How many runs call it.
          type: number
        teams:
          description: The owners of its makers and users, those with the most runs first.
          type: array
          items:
            type: string
        worst:
          $ref: "#/components/schemas/FindingRow"
        contested:
          description: How many objects two states write in it.
          type: number
        stale:
          description: Some of its runs are stale.
          type: boolean
        identities:
          description: "As whom it is called: the 50 identities with the most runs."
          type: array
          items:
            type: object
            properties:
              identity:
                $ref: "#/components/schemas/Identity"
              users:
                type: number
            required:
              - identity
              - users
        byOwner:
          description: Its users by owner, the most first.
          type: array
          items:
            type: object
            properties:
              owner:
                type: string
              users:
                type: number
              entities:
                type: number
            required:
              - users
              - entities
        byEntity:
          description: "Its users by entity: the 50 with the most runs."
          type: array
          items:
            type: object
            properties:
              entityRef:
                type: string
              owner:
                type: string
              users:
                type: number
            required:
              - users
        entities:
          description: How many entities call it.
          type: number
        moves:
          description: How many runs have moved to it or away from it.
          type: number
      required:
        - byEntity
        - byOwner
        - cluster
        - contested
        - entities
        - id
        - identities
        - madeBy
        - makers
        - moves
        - stale
        - teams
        - users
    PageOfUserRow:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/UserRow"
        total:
          type: number
      required:
        - items
        - total
    UserRow:
      description: "`GET /clusters/:id/users`"
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        workspace:
          type: string
        branch:
          description: The branch that is scanned, where the entity names one.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        source:
          description: The tool that runs it, such as "GitHub Actions".
          type: string
        stale:
          description: "It is from an earlier scan: the last one failed, or could not read this root."
          type: boolean
        namedWith:
          description: The other entities in whose code the run finds the cluster's name or scope.
          type: array
          items:
            type: string
        uses:
          type: array
          items:
            type: object
            properties:
              provider:
                type: string
              verdict:
                $ref: "#/components/schemas/Verdict"
              identity:
                $ref: "#/components/schemas/Identity"
            required:
              - provider
              - verdict
              - identity
        namedByOwnFiles:
          description: Its own entity's files name the cluster. Otherwise another entity's code or another root's state does.
          type: boolean
      required:
        - namedByOwnFiles
        - repository
        - root
        - uses
    Paging:
      description: Which page of a list.
      type: object
      properties:
        offset:
          type: integer
          minimum: 0
          maximum: 100000000
        limit:
          description: Default 25, at most 200.
          type: integer
          minimum: 1
          maximum: 200
    PageOfContestedRow:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ContestedRow"
        total:
          type: number
      required:
        - items
        - total
    ContestedRow:
      description: "`GET /clusters/:id/contested`: an object that two states write."
      type: object
      properties:
        kind:
          type: string
        namespace:
          type: string
        name:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        writers:
          description: The first 20.
          type: array
          items:
            type: object
            properties:
              address:
                type: string
              entityRef:
                description: Absent for a root that no entity's folder holds.
                type: string
              owner:
                type: string
              system:
                type: string
              repository:
                description: The repository's URL, or its folder's name where it is read from disk.
                type: string
              root:
                type: string
                maxLength: 1000
                pattern: ^[^\x00]*$
              environment:
                type: string
                maxLength: 1000
                pattern: ^[^\x00]*$
              workspace:
                type: string
              branch:
                description: The branch that is scanned, where the entity names one.
                type: string
                maxLength: 1000
                pattern: ^[^\x00]*$
              source:
                description: The tool that runs it, such as "GitHub Actions".
                type: string
              stale:
                description: "It is from an earlier scan: the last one failed, or could not read this root."
                type: boolean
            required:
              - repository
              - root
        writerCount:
          type: number
      required:
        - kind
        - name
        - writers
        - writerCount
    PageOfMoveRow:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/MoveRow"
        total:
          type: number
      required:
        - items
        - total
    MoveRow:
      description: "`GET /clusters/:id/moves`, newest first: a run that one scan found on another cluster than the scan before."
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        workspace:
          type: string
        branch:
          description: The branch that is scanned, where the entity names one.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        source:
          description: The tool that runs it, such as "GitHub Actions".
          type: string
        stale:
          description: "It is from an earlier scan: the last one failed, or could not read this root."
          type: boolean
        at:
          type: string
        commit:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        provider:
          type: string
        from:
          $ref: "#/components/schemas/MoveEnd"
        to:
          $ref: "#/components/schemas/MoveEnd"
      required:
        - at
        - from
        - provider
        - repository
        - root
        - to
    MoveEnd:
      description: One end of a move. Without `cluster`, the run is pinned to none, or the caller may not know to which.
      type: object
      properties:
        cluster:
          $ref: "#/components/schemas/Cluster"
        id:
          description: Absent where the map no longer has that cluster.
          type: string
    ImpactPage:
      description: "`GET /clusters/:id/impact`, in the order of applying."
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ImpactRow"
        total:
          type: number
        steps:
          description: How many runs each step has.
          type: array
          items:
            type: number
        cycles:
          description: "Runs that wait for each other in a circle: at most 20 circles, and of each its first 20 runs."
          type: array
          items:
            type: array
            items:
              $ref: "#/components/schemas/RunRow"
      required:
        - cycles
        - items
        - steps
        - total
    ImpactRow:
      description: A run to apply again if the cluster is replaced.
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        workspace:
          type: string
        branch:
          description: The branch that is scanned, where the entity names one.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        source:
          description: The tool that runs it, such as "GitHub Actions".
          type: string
        stale:
          description: "It is from an earlier scan: the last one failed, or could not read this root."
          type: boolean
        step:
          description: From 1. The runs of one step do not wait for each other.
          type: number
        after:
          description: The first 5 of the runs whose state it reads, or whose namespace it writes into.
          type: array
          items:
            $ref: "#/components/schemas/RunRow"
      required:
        - after
        - repository
        - root
        - step
    RunRow:
      description: One way in which a root is applied, and whose it is.
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        workspace:
          type: string
        branch:
          description: The branch that is scanned, where the entity names one.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        source:
          description: The tool that runs it, such as "GitHub Actions".
          type: string
        stale:
          description: "It is from an earlier scan: the last one failed, or could not read this root."
          type: boolean
      required:
        - repository
        - root
    PageOfUnpinnedRow:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/UnpinnedRow"
        total:
          type: number
      required:
        - items
        - total
    UnpinnedRow:
      description: "`GET /unpinned`: a run that reaches whichever cluster is at hand."
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        workspace:
          type: string
        branch:
          description: The branch that is scanned, where the entity names one.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        source:
          description: The tool that runs it, such as "GitHub Actions".
          type: string
        stale:
          description: "It is from an earlier scan: the last one failed, or could not read this root."
          type: boolean
        providers:
          type: array
          items:
            type: string
      required:
        - providers
        - repository
        - root
    PageOfUnplacedRow:
      description: One page of a list.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/UnplacedRow"
        total:
          type: number
      required:
        - items
        - total
    UnplacedRow:
      description: "`GET /unplaced`: a run that is pinned to a cluster, or makes one, and that the map cannot place."
      type: object
      properties:
        entityRef:
          description: Absent for a root that no entity's folder holds.
          type: string
        owner:
          type: string
        system:
          type: string
        repository:
          description: The repository's URL, or its folder's name where it is read from disk.
          type: string
        root:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        environment:
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        workspace:
          type: string
        branch:
          description: The branch that is scanned, where the entity names one.
          type: string
          maxLength: 1000
          pattern: ^[^\x00]*$
        source:
          description: The tool that runs it, such as "GitHub Actions".
          type: string
        stale:
          description: "It is from an earlier scan: the last one failed, or could not read this root."
          type: boolean
        provider:
          description: Absent where the run makes the cluster.
          type: string
        reason:
          description: In plain words. Names stand in backticks.
          type: string
        candidates:
          description: The ids of the clusters that fit, where there are several.
          type: array
          items:
            type: string
      required:
        - reason
        - repository
        - root
