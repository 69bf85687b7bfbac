# The demo. Put your own settings in app-config.local.yaml, which git ignores.
# Relative paths start at packages/backend, where the backend runs.

app:
  title: Kube provider audit
  baseUrl: http://localhost:3000
  listen:
    host: 127.0.0.1
  extensions:
    - page:catalog:
        config:
          path: /
    # Cards that are listed come first on their page.
    - entity-card:kube-provider-audit/audit
    - entity-card:kube-provider-audit/summary
    # The examples have no such relations, so these would be empty.
    - entity-card:catalog/depends-on-components: false
    - entity-card:catalog/has-subcomponents: false
    - entity-card:catalog/has-resources: false

organization:
  name: Example Shop

backend:
  baseUrl: http://localhost:7007
  listen:
    host: 127.0.0.1
    port: 7007
  cors:
    origin: [http://localhost:3000, http://127.0.0.1:3000]
    methods: [GET, HEAD, PATCH, POST, PUT, DELETE]
    credentials: true
  database:
    client: better-sqlite3
    connection: ':memory:'
  logger:
    overrides:
      - { matchers: { type: incomingRequest }, level: warn }
  actions:
    pluginSources: [catalog, search, kube-provider-audit]

auth:
  providers:
    guest:
      userEntityRef: user:default/guest
      ownershipEntityRefs: [user:default/guest, group:default/payments]

permission:
  enabled: true

integrations:
  github:
    - host: github.com
      # Optional: for private repositories, and for more than 60 requests an hour.
      token: ${GITHUB_TOKEN}

catalog:
  rules:
    - allow: [Component, Resource, System, Group, User, Location]
  locations:
    - type: file
      target: ../../examples/organisation.yaml

kubeProviderAudit:
  localRoots: [../../examples/*]
  schedule:
    # Any more often would spend the 60 requests an hour that GitHub allows without a token.
    frequency: 5m
    timeout: 5m
  catalog:
    # Everyone may see these, unless `demo.ownersOnlyLabel` is set.
    filter: [{ kind: [component, resource] }]
    schedule: { frequency: 1m, timeout: 5m, initialDelay: 30s }

# Search and Tech Insights run far more often than they need to, so that the demo is ready soon.
search:
  collators:
    catalog:
      schedule: { frequency: 1m, timeout: 5m, initialDelay: 15s }
    kubeProviderAudit:
      schedule: { frequency: 30s, timeout: 5m, initialDelay: 25s }

techInsights:
  factRetrievers:
    kubeProviderAuditFactRetriever:
      cadence: '* * * * *'
      initialDelay: { seconds: 25 }
      lifecycle: { timeToLive: { hours: 1 } }
  factChecker:
    checks:
      kubeProviderAuditClean:
        type: json-rules-engine
        name: Terraform reaches the intended cluster
        description: The Kubernetes providers were audited in full, no error is open, and no object is contested.
        factIds: [kubeProviderAuditFactRetriever]
        rule:
          conditions:
            all:
              - { fact: kubeProviderAuditComplete, operator: equal, value: true }
              - { fact: kubeProviderErrors, operator: equal, value: 0 }
              - { fact: kubeProviderWrongClusterRisks, operator: equal, value: 0 }
              - { fact: kubeProviderHasContestedObject, operator: equal, value: false }
